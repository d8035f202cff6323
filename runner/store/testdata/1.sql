-- The sample's sentences are model-labelled.
PRAGMA application_id = 1380995667; PRAGMA user_version = 1;
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE experiment (
    name        TEXT PRIMARY KEY,
    declaration TEXT NOT NULL -- JSON
);
INSERT INTO experiment VALUES('first','{"Name":"first","Title":"first","Description":"","Task":"restrictiveness","Metrics":["f1","precision","recall","accuracy"],"Categories":["prepositional","adjectival","appositive","non_finite","verbal","relative"],"Positive":"non-restrictive","Citations":["@mastersthesis{bal-2019,\n  author = {Mustafa Bal},\n  title  = {Predicting Non-Restrictive Noun Phrase Modifications Through Deep Semantic Analysis},\n  type   = {Bachelor''s thesis},\n  school = {Harvard College},\n  year   = {2019}\n}","@inproceedings{honnibal-2010,\n  author    = {Matthew Honnibal and James R. Curran and Johan Bos},\n  title     = {Rebanking {CCGbank} for Improved {NP} Interpretation},\n  booktitle = {Proceedings of ACL},\n  year      = {2010}\n}"],"Systems":[{"Name":"comma_rule","Label":"comma_rule","Model":"comma_rule","Help":"non-restrictive if a comma precedes the modifier","Searched":null}],"Setups":[{"Name":"default","Label":"default"}],"Studies":null,"Seeds":[1],"Splits":["dev"],"Select":{"Category":"all","Metric":"f1","On":"","Refit":true},"CrossValidation":{"Folds":5,"By":"document","Seed":1},"Report":{"Tables":{"f1":{"Study":"","System":null,"Variant":null,"Setup":null,"Split":null,"Category":null,"Metric":null,"Caption":"F1","Of":"","Rows":null,"Columns":null,"Digits":null,"Percent":null,"Counts":false,"Bold":null,"Spread":"","Baseline":"","Effects":null,"Published":"","Notes":null}},"Plots":null,"Published":null,"Labels":{"Category":null,"Metric":null,"Variant":null,"Quoted":null},"TableOrder":["f1"],"PlotOrder":null,"PublishedOrder":null},"File":"../first.toml","Overrides":null,"Split":"","Command":"reprise run first.toml"}');
CREATE TABLE statistic (
    experiment TEXT NOT NULL REFERENCES experiment,
    setup      TEXT NOT NULL,
    split      TEXT NOT NULL,
    category   TEXT NOT NULL,
    metric     TEXT NOT NULL,
    value      REAL,
    n          REAL NOT NULL
);
INSERT INTO statistic VALUES('first','default','train','all','sentences',224.0,224.0);
INSERT INTO statistic VALUES('first','default','train','all','tokens',2411.0,2411.0);
INSERT INTO statistic VALUES('first','default','train','all','items',273.0,273.0);
INSERT INTO statistic VALUES('first','default','train','adjectival','items',96.0,96.0);
INSERT INTO statistic VALUES('first','default','train','appositive','items',24.0,24.0);
INSERT INTO statistic VALUES('first','default','train','non_finite','items',30.0,30.0);
INSERT INTO statistic VALUES('first','default','train','prepositional','items',39.0,39.0);
INSERT INTO statistic VALUES('first','default','train','relative','items',42.0,42.0);
INSERT INTO statistic VALUES('first','default','train','verbal','items',42.0,42.0);
INSERT INTO statistic VALUES('first','default','train','all','count',275.0,275.0);
INSERT INTO statistic VALUES('first','default','train','all','nonrestrictive',130.0,275.0);
INSERT INTO statistic VALUES('first','default','train','all','nonrestrictive_share',0.47272727272727271818,275.0);
INSERT INTO statistic VALUES('first','default','train','prepositional','count',39.0,39.0);
INSERT INTO statistic VALUES('first','default','train','prepositional','nonrestrictive',6.0,39.0);
INSERT INTO statistic VALUES('first','default','train','prepositional','nonrestrictive_share',0.15384615384615385469,39.0);
INSERT INTO statistic VALUES('first','default','train','adjectival','count',98.0,98.0);
INSERT INTO statistic VALUES('first','default','train','adjectival','nonrestrictive',48.0,96.0);
INSERT INTO statistic VALUES('first','default','train','adjectival','nonrestrictive_share',0.5,96.0);
INSERT INTO statistic VALUES('first','default','train','appositive','count',24.0,24.0);
INSERT INTO statistic VALUES('first','default','train','appositive','nonrestrictive',19.0,24.0);
INSERT INTO statistic VALUES('first','default','train','appositive','nonrestrictive_share',0.79166666666666662965,24.0);
INSERT INTO statistic VALUES('first','default','train','non_finite','count',30.0,30.0);
INSERT INTO statistic VALUES('first','default','train','non_finite','nonrestrictive',9.0,30.0);
INSERT INTO statistic VALUES('first','default','train','non_finite','nonrestrictive_share',0.29999999999999998889,30.0);
INSERT INTO statistic VALUES('first','default','train','verbal','count',42.0,42.0);
INSERT INTO statistic VALUES('first','default','train','verbal','nonrestrictive',27.0,42.0);
INSERT INTO statistic VALUES('first','default','train','verbal','nonrestrictive_share',0.64285714285714290472,42.0);
INSERT INTO statistic VALUES('first','default','train','relative','count',42.0,42.0);
INSERT INTO statistic VALUES('first','default','train','relative','nonrestrictive',21.0,42.0);
INSERT INTO statistic VALUES('first','default','train','relative','nonrestrictive_share',0.5,42.0);
INSERT INTO statistic VALUES('first','default','dev','all','sentences',64.0,64.0);
INSERT INTO statistic VALUES('first','default','dev','all','tokens',698.0,698.0);
INSERT INTO statistic VALUES('first','default','dev','all','items',79.0,79.0);
INSERT INTO statistic VALUES('first','default','dev','adjectival','items',28.0,28.0);
INSERT INTO statistic VALUES('first','default','dev','appositive','items',7.0,7.0);
INSERT INTO statistic VALUES('first','default','dev','non_finite','items',8.0,8.0);
INSERT INTO statistic VALUES('first','default','dev','prepositional','items',11.0,11.0);
INSERT INTO statistic VALUES('first','default','dev','relative','items',14.0,14.0);
INSERT INTO statistic VALUES('first','default','dev','verbal','items',11.0,11.0);
INSERT INTO statistic VALUES('first','default','dev','all','count',79.0,79.0);
INSERT INTO statistic VALUES('first','default','dev','all','nonrestrictive',37.0,79.0);
INSERT INTO statistic VALUES('first','default','dev','all','nonrestrictive_share',0.46835443037974683333,79.0);
INSERT INTO statistic VALUES('first','default','dev','prepositional','count',11.0,11.0);
INSERT INTO statistic VALUES('first','default','dev','prepositional','nonrestrictive',2.0,11.0);
INSERT INTO statistic VALUES('first','default','dev','prepositional','nonrestrictive_share',0.18181818181818182322,11.0);
INSERT INTO statistic VALUES('first','default','dev','adjectival','count',28.0,28.0);
INSERT INTO statistic VALUES('first','default','dev','adjectival','nonrestrictive',13.0,28.0);
INSERT INTO statistic VALUES('first','default','dev','adjectival','nonrestrictive_share',0.46428571428571430157,28.0);
INSERT INTO statistic VALUES('first','default','dev','appositive','count',7.0,7.0);
INSERT INTO statistic VALUES('first','default','dev','appositive','nonrestrictive',6.0,7.0);
INSERT INTO statistic VALUES('first','default','dev','appositive','nonrestrictive_share',0.85714285714285709527,7.0);
INSERT INTO statistic VALUES('first','default','dev','non_finite','count',8.0,8.0);
INSERT INTO statistic VALUES('first','default','dev','non_finite','nonrestrictive',2.0,8.0);
INSERT INTO statistic VALUES('first','default','dev','non_finite','nonrestrictive_share',0.25,8.0);
INSERT INTO statistic VALUES('first','default','dev','verbal','count',11.0,11.0);
INSERT INTO statistic VALUES('first','default','dev','verbal','nonrestrictive',8.0,11.0);
INSERT INTO statistic VALUES('first','default','dev','verbal','nonrestrictive_share',0.72727272727272729291,11.0);
INSERT INTO statistic VALUES('first','default','dev','relative','count',14.0,14.0);
INSERT INTO statistic VALUES('first','default','dev','relative','nonrestrictive',6.0,14.0);
INSERT INTO statistic VALUES('first','default','dev','relative','nonrestrictive_share',0.42857142857142854763,14.0);
INSERT INTO statistic VALUES('first','default','dev','all','in_training',0.0,0.0);
INSERT INTO statistic VALUES('first','default','test','all','sentences',64.0,64.0);
INSERT INTO statistic VALUES('first','default','test','all','tokens',649.0,649.0);
INSERT INTO statistic VALUES('first','default','test','all','items',85.0,85.0);
INSERT INTO statistic VALUES('first','default','test','adjectival','items',28.0,28.0);
INSERT INTO statistic VALUES('first','default','test','appositive','items',7.0,7.0);
INSERT INTO statistic VALUES('first','default','test','non_finite','items',12.0,12.0);
INSERT INTO statistic VALUES('first','default','test','prepositional','items',17.0,17.0);
INSERT INTO statistic VALUES('first','default','test','relative','items',11.0,11.0);
INSERT INTO statistic VALUES('first','default','test','verbal','items',10.0,10.0);
INSERT INTO statistic VALUES('first','default','test','all','count',85.0,85.0);
INSERT INTO statistic VALUES('first','default','test','all','nonrestrictive',40.0,85.0);
INSERT INTO statistic VALUES('first','default','test','all','nonrestrictive_share',0.47058823529411764052,85.0);
INSERT INTO statistic VALUES('first','default','test','prepositional','count',17.0,17.0);
INSERT INTO statistic VALUES('first','default','test','prepositional','nonrestrictive',5.0,17.0);
INSERT INTO statistic VALUES('first','default','test','prepositional','nonrestrictive_share',0.2941176470588235392,17.0);
INSERT INTO statistic VALUES('first','default','test','adjectival','count',28.0,28.0);
INSERT INTO statistic VALUES('first','default','test','adjectival','nonrestrictive',14.0,28.0);
INSERT INTO statistic VALUES('first','default','test','adjectival','nonrestrictive_share',0.5,28.0);
INSERT INTO statistic VALUES('first','default','test','appositive','count',7.0,7.0);
INSERT INTO statistic VALUES('first','default','test','appositive','nonrestrictive',4.0,7.0);
INSERT INTO statistic VALUES('first','default','test','appositive','nonrestrictive_share',0.57142857142857139685,7.0);
INSERT INTO statistic VALUES('first','default','test','non_finite','count',12.0,12.0);
INSERT INTO statistic VALUES('first','default','test','non_finite','nonrestrictive',4.0,12.0);
INSERT INTO statistic VALUES('first','default','test','non_finite','nonrestrictive_share',0.33333333333333331482,12.0);
INSERT INTO statistic VALUES('first','default','test','verbal','count',10.0,10.0);
INSERT INTO statistic VALUES('first','default','test','verbal','nonrestrictive',8.0,10.0);
INSERT INTO statistic VALUES('first','default','test','verbal','nonrestrictive_share',0.8000000000000000444,10.0);
INSERT INTO statistic VALUES('first','default','test','relative','count',11.0,11.0);
INSERT INTO statistic VALUES('first','default','test','relative','nonrestrictive',5.0,11.0);
INSERT INTO statistic VALUES('first','default','test','relative','nonrestrictive_share',0.45454545454545453031,11.0);
INSERT INTO statistic VALUES('first','default','test','all','in_training',0.0,0.0);
INSERT INTO statistic VALUES('first','default','all','all','sentences',352.0,352.0);
INSERT INTO statistic VALUES('first','default','all','all','tokens',3758.0,3758.0);
INSERT INTO statistic VALUES('first','default','all','all','items',437.0,437.0);
INSERT INTO statistic VALUES('first','default','all','adjectival','items',152.0,152.0);
INSERT INTO statistic VALUES('first','default','all','appositive','items',38.0,38.0);
INSERT INTO statistic VALUES('first','default','all','non_finite','items',50.0,50.0);
INSERT INTO statistic VALUES('first','default','all','prepositional','items',67.0,67.0);
INSERT INTO statistic VALUES('first','default','all','relative','items',67.0,67.0);
INSERT INTO statistic VALUES('first','default','all','verbal','items',63.0,63.0);
INSERT INTO statistic VALUES('first','default','all','all','count',439.0,439.0);
INSERT INTO statistic VALUES('first','default','all','all','nonrestrictive',207.0,439.0);
INSERT INTO statistic VALUES('first','default','all','all','nonrestrictive_share',0.4715261958997721825,439.0);
INSERT INTO statistic VALUES('first','default','all','prepositional','count',67.0,67.0);
INSERT INTO statistic VALUES('first','default','all','prepositional','nonrestrictive',13.0,67.0);
INSERT INTO statistic VALUES('first','default','all','prepositional','nonrestrictive_share',0.19402985074626866168,67.0);
INSERT INTO statistic VALUES('first','default','all','adjectival','count',154.0,154.0);
INSERT INTO statistic VALUES('first','default','all','adjectival','nonrestrictive',75.0,152.0);
INSERT INTO statistic VALUES('first','default','all','adjectival','nonrestrictive_share',0.49342105263157892691,152.0);
INSERT INTO statistic VALUES('first','default','all','appositive','count',38.0,38.0);
INSERT INTO statistic VALUES('first','default','all','appositive','nonrestrictive',29.0,38.0);
INSERT INTO statistic VALUES('first','default','all','appositive','nonrestrictive_share',0.76315789473684214616,38.0);
INSERT INTO statistic VALUES('first','default','all','non_finite','count',50.0,50.0);
INSERT INTO statistic VALUES('first','default','all','non_finite','nonrestrictive',15.0,50.0);
INSERT INTO statistic VALUES('first','default','all','non_finite','nonrestrictive_share',0.29999999999999998889,50.0);
INSERT INTO statistic VALUES('first','default','all','verbal','count',63.0,63.0);
INSERT INTO statistic VALUES('first','default','all','verbal','nonrestrictive',43.0,63.0);
INSERT INTO statistic VALUES('first','default','all','verbal','nonrestrictive_share',0.6825396825396825573,63.0);
INSERT INTO statistic VALUES('first','default','all','relative','count',67.0,67.0);
INSERT INTO statistic VALUES('first','default','all','relative','nonrestrictive',32.0,67.0);
INSERT INTO statistic VALUES('first','default','all','relative','nonrestrictive_share',0.47761194029850745357,67.0);
CREATE TABLE fit (
    key        TEXT PRIMARY KEY,
    features   INTEGER NOT NULL,
    iterations INTEGER NOT NULL,
    objective  REAL,
    seconds    REAL NOT NULL
) WITHOUT ROWID;
INSERT INTO fit VALUES('d0355f49a98a19abaa9355c99d493270',0,0,NULL,2.6649999999999998952e-06);
CREATE TABLE curve (
    fit       TEXT NOT NULL REFERENCES fit,
    iteration INTEGER NOT NULL,
    objective REAL NOT NULL,
    PRIMARY KEY (fit, iteration)
) WITHOUT ROWID;
CREATE TABLE weight (
    fit     TEXT NOT NULL REFERENCES fit,
    ordinal INTEGER NOT NULL,
    label   TEXT NOT NULL,
    feature TEXT NOT NULL,
    value   REAL NOT NULL,
    PRIMARY KEY (fit, ordinal)
) WITHOUT ROWID;
CREATE TABLE sentence (
    gold     TEXT NOT NULL,
    ordinal  INTEGER NOT NULL,
    id       TEXT NOT NULL,
    document TEXT NOT NULL,
    words    TEXT, -- a JSON array; NULL unless the corpus is open
    PRIMARY KEY (gold, ordinal)
) WITHOUT ROWID;
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',0,'dev-1','','["Police","have","charged","a","former","guard","with","the","theft","of","two","paintings","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',1,'dev-2','','["Officers","found","the","stolen","works","in","a","garage","near","Eastby","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',2,'dev-3','','["The","Corran","Gallery",",","which","owns","both","pictures",",","announced","a","review","of","its","security","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',3,'dev-4','','["The","thief","had","unlocked","a","side","door","and","carried","the","frames","to","a","waiting","van","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',4,'dev-5','','["A","neighbour","who","heard","the","engine","called","the","police","at","midnight","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',5,'dev-6','','["The","gallery","''s","director",",","Lena","Varga",",","said","that","visits","had","doubled","since","the","robbery","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',6,'dev-7','','["The","larger","painting",",","valued","at","two","million","pounds",",","will","be","hung","in","the","main","hall","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',7,'dev-8','','["The","suspect","denies","any","plan","to","sell","them","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',8,'dev-9','','["Skarra","Air","will","launch","a","daily","service","to","Oslo","in","April","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',9,'dev-10','','["The","first","plane","took","off","from","the","rebuilt","runway","on","Monday","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',10,'dev-11','','["The","flight","takes","fifty","minutes",",","and","each","aircraft","seats","thirty","passengers","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',11,'dev-12','','["Erik","Dahl",",","who","founded","the","airline",",","ran","a","flying","school","for","ten","years","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',12,'dev-13','','["The","airport","charges","a","fee","of","eight","pounds","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',13,'dev-14','','["Residents","living","under","the","flight","path","have","accused","officials","of","secrecy","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',14,'dev-15','','["Tourism",",","the","island","''s","main","industry",",","grew","slowly","last","year","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',15,'dev-16','','["Two","hotels","on","the","west","coast","closed","their","restaurants","in","the","autumn","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',16,'dev-17','','["We","arrived","at","the","Anchor","Inn","after","a","long","drive","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',17,'dev-18','','["The","owner",",","Mrs","Adeyemi",",","took","our","heavy","bags","to","the","room","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',18,'dev-19','','["The","rooms","facing","the","street","are","very","noisy","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',19,'dev-20','','["I","could","n''t","open","the","painted","window","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',20,'dev-21','','["Breakfast",",","which","costs","nine","pounds",",","is","served","in","a","gloomy","cellar","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',21,'dev-22','','["My","wife","found","the","bed","too","soft","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',22,'dev-23','','["They","billed","us","for","a","dinner","we","never","ordered","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',23,'dev-24','','["I","would","not","stay","here","again","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',24,'dev-25','','["I","purchased","a","refurbished","phone","from","Kestrel",",","and","I","regret","it","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',25,'dev-26','','["The","battery","level","drops","to","zero","by","lunch","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',26,'dev-27','','["I","must","recharge","the","wretched","thing","every","afternoon","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',27,'dev-28','','["The","apps","that","I","need","run","very","slowly","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',28,'dev-29','','["The","camera",",","its","one","good","feature",",","is","really","excellent","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',29,'dev-30','','["The","man","at","the","help","desk","promised","a","new","battery","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',30,'dev-31','','["My","last","call","to","them","lasted","an","hour","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',31,'dev-32','','["I","would","rate","their","dreadful","service","one","star","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',32,'dev-33','','["I","have","left","my","job","at","Voltmart",",","and","I","feel","wonderful","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',33,'dev-34','','["My","dear","friend","Priya","told","me","about","a","post","in","Skarra","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',34,'dev-35','','["I","will","work","as","a","cook","for","the","Seabird","Trust","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',35,'dev-36','','["The","boat","that","carries","the","mail","departs","at","six","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',36,'dev-37','','["I","will","make","less","money",",","but","you","know","me","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',37,'dev-38','','["Mother",",","worried","about","the","winters",",","says","I","am","mad","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',38,'dev-39','','["Could","you","store","my","remaining","books","in","your","attic","?"]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',39,'dev-40','','["I","will","ring","you","on","my","first","free","evening","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',40,'dev-41','','["Your","new","niece",",","Isla",",","was","born","on","Tuesday","!"]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',41,'dev-42','','["Rob","took","me","to","Eastby","Hospital","in","a","borrowed","car","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',42,'dev-43','','["We","got","there","with","ten","minutes","to","spare","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',43,'dev-44','','["The","midwife","who","helped","us","said","she","is","perfect","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',44,'dev-45','','["I","held","her","tiny","hand","all","night","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',45,'dev-46','','["We","named","her","after","my","grandmother",",","who","raised","geese","on","Skarra","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',46,'dev-47','','["Mum","has","made","enough","stew","for","the","whole","street","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',47,'dev-48','','["I","have","hung","the","picture","you","sent","above","her","cot","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',48,'dev-49','','["Charge","the","lamp","fully","before","its","first","use","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',49,'dev-50','','["Lift","the","flap","on","the","left","side","to","see","the","socket","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',50,'dev-51','','["Use","only","cables","approved","by","Kestrel","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',51,'dev-52','','["Hold","the","red","button","until","the","flashing","light","turns","green","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',52,'dev-53','','["The","lamp","will","run","for","ten","hours","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',53,'dev-54','','["Never","place","the","battery",",","which","contains","lithium",",","near","a","fire","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',54,'dev-55','','["Replace","any","part","that","looks","damaged","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',55,'dev-56','','["Call","your","local","dealer","if","the","fault","continues","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',56,'dev-57','','["Raise","the","car","with","the","jack",",","which","lies","under","the","seat","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',57,'dev-58','','["Remove","the","nuts","securing","the","flat","tyre","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',58,'dev-59','','["Leave","them","in","the","upturned","hubcap","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',59,'dev-60','','["Grip","the","spare","wheel","with","both","hands","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',60,'dev-61','','["The","whole","job","should","take","fifteen","minutes","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',61,'dev-62','','["Reduce","your","speed","to","fifty","until","you","reach","a","garage","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',62,'dev-63','','["Drivers","who","lack","tools","can","ring","Road","Rescue",",","a","national","service","."]');
INSERT INTO sentence VALUES('dd6f028485a7fa35936b67c72bf65502',63,'dev-64','','["Take","the","damaged","tyre","to","a","specialist","."]');
CREATE TABLE evaluation (
    id          INTEGER PRIMARY KEY,
    key         TEXT NOT NULL UNIQUE,
    fit         TEXT NOT NULL REFERENCES fit,
    gold        TEXT NOT NULL,
    predictions TEXT NOT NULL,
    corpus_step TEXT NOT NULL,
    open        INTEGER NOT NULL,
    trained_on  INTEGER NOT NULL,
    notes       TEXT NOT NULL, -- a JSON array
    log         TEXT NOT NULL,
    version     TEXT NOT NULL,
    platform    TEXT NOT NULL,
    finished    TEXT NOT NULL
);
INSERT INTO evaluation VALUES(1,'67b8b7e397f98a602a123e49865520ad','d0355f49a98a19abaa9355c99d493270','dd6f028485a7fa35936b67c72bf65502','56b823ff4e213e36c89b08a5b9f946a4','3091d6a194bf753705fda1e88be3b2fc',1,224,'[]','','unknown (built without version-control information)','linux/amd64 go1.26.8','2027-01-02T10:57:14Z');
CREATE TABLE tally (
    evaluation      INTEGER NOT NULL REFERENCES evaluation,
    ordinal         INTEGER NOT NULL,
    category        TEXT NOT NULL,
    class           INTEGER NOT NULL,
    matched_count   REAL NOT NULL,
    predicted_count REAL NOT NULL,
    gold_count      REAL NOT NULL,
    correct_count   REAL NOT NULL,
    item_count      REAL NOT NULL,
    located_count   REAL NOT NULL,
    PRIMARY KEY (evaluation, ordinal)
) WITHOUT ROWID;
INSERT INTO tally VALUES(1,0,'all',0,14.0,14.0,37.0,56.0,79.0,0.0);
INSERT INTO tally VALUES(1,1,'adjectival',1,0.0,0.0,13.0,15.0,28.0,0.0);
INSERT INTO tally VALUES(1,2,'appositive',1,6.0,6.0,6.0,7.0,7.0,0.0);
INSERT INTO tally VALUES(1,3,'non_finite',1,2.0,2.0,2.0,8.0,8.0,0.0);
INSERT INTO tally VALUES(1,4,'prepositional',1,0.0,0.0,2.0,9.0,11.0,0.0);
INSERT INTO tally VALUES(1,5,'relative',1,6.0,6.0,6.0,14.0,14.0,0.0);
INSERT INTO tally VALUES(1,6,'verbal',1,0.0,0.0,8.0,3.0,11.0,0.0);
CREATE TABLE score (
    evaluation INTEGER NOT NULL REFERENCES evaluation,
    category   TEXT NOT NULL,
    metric     TEXT NOT NULL,
    value      REAL,
    n          REAL NOT NULL,
    PRIMARY KEY (evaluation, category, metric)
) WITHOUT ROWID;
INSERT INTO score VALUES(1,'adjectival','accuracy',0.53571428571428569842,28.0);
INSERT INTO score VALUES(1,'adjectival','f1',0.0,13.0);
INSERT INTO score VALUES(1,'adjectival','precision',NULL,13.0);
INSERT INTO score VALUES(1,'adjectival','recall',0.0,13.0);
INSERT INTO score VALUES(1,'all','accuracy',0.70886075949367088888,79.0);
INSERT INTO score VALUES(1,'all','f1',0.54901960784313730279,37.0);
INSERT INTO score VALUES(1,'all','precision',1.0,37.0);
INSERT INTO score VALUES(1,'all','recall',0.37837837837837839938,37.0);
INSERT INTO score VALUES(1,'appositive','accuracy',1.0,7.0);
INSERT INTO score VALUES(1,'appositive','f1',1.0,6.0);
INSERT INTO score VALUES(1,'appositive','precision',1.0,6.0);
INSERT INTO score VALUES(1,'appositive','recall',1.0,6.0);
INSERT INTO score VALUES(1,'non_finite','accuracy',1.0,8.0);
INSERT INTO score VALUES(1,'non_finite','f1',1.0,2.0);
INSERT INTO score VALUES(1,'non_finite','precision',1.0,2.0);
INSERT INTO score VALUES(1,'non_finite','recall',1.0,2.0);
INSERT INTO score VALUES(1,'prepositional','accuracy',0.81818181818181823228,11.0);
INSERT INTO score VALUES(1,'prepositional','f1',0.0,2.0);
INSERT INTO score VALUES(1,'prepositional','precision',NULL,2.0);
INSERT INTO score VALUES(1,'prepositional','recall',0.0,2.0);
INSERT INTO score VALUES(1,'relative','accuracy',1.0,14.0);
INSERT INTO score VALUES(1,'relative','f1',1.0,6.0);
INSERT INTO score VALUES(1,'relative','precision',1.0,6.0);
INSERT INTO score VALUES(1,'relative','recall',1.0,6.0);
INSERT INTO score VALUES(1,'verbal','accuracy',0.27272727272727270708,11.0);
INSERT INTO score VALUES(1,'verbal','f1',0.0,8.0);
INSERT INTO score VALUES(1,'verbal','precision',NULL,8.0);
INSERT INTO score VALUES(1,'verbal','recall',0.0,8.0);
CREATE TABLE outcome (
    evaluation      INTEGER NOT NULL REFERENCES evaluation,
    ordinal         INTEGER NOT NULL,
    kind            TEXT NOT NULL,
    sentence        INTEGER NOT NULL,
    item            INTEGER NOT NULL,
    span            TEXT NOT NULL,
    categories      TEXT NOT NULL, -- a JSON array
    gold            TEXT NOT NULL,
    predicted       TEXT NOT NULL,
    confidence      REAL NOT NULL,
    matched_count   REAL NOT NULL,
    predicted_count REAL NOT NULL,
    gold_count      REAL NOT NULL,
    correct_count   REAL NOT NULL,
    item_count      REAL NOT NULL,
    located_count   REAL NOT NULL,
    PRIMARY KEY (evaluation, ordinal)
) WITHOUT ROWID;
INSERT INTO outcome VALUES(1,0,'token',0,0,'5','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,1,'token',0,1,'10','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,2,'token',1,0,'4','["verbal"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,3,'token',1,1,'9','["prepositional"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,4,'token',2,0,'6','["relative"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,5,'token',2,1,'13','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,6,'token',3,0,'14','["verbal"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,7,'token',4,0,'4','["relative"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,8,'token',5,0,'6','["appositive"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,9,'token',6,0,'2','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,10,'token',6,1,'5','["non_finite"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,11,'token',6,2,'16','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,12,'token',7,0,'6','["non_finite"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,13,'token',8,0,'6','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,14,'token',8,1,'8','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,15,'token',9,0,'2','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,16,'token',9,1,'8','["verbal"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,17,'token',11,0,'5','["relative"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,18,'token',11,1,'11','["verbal"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,19,'token',12,0,'6','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,20,'token',13,0,'2','["non_finite"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,21,'token',14,0,'6','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,22,'token',14,1,'7','["appositive"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,23,'token',15,0,'3','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,24,'token',16,0,'9','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,25,'token',17,0,'4','["appositive"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,26,'token',17,1,'9','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,27,'token',18,0,'3','["non_finite"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,28,'token',19,0,'6','["verbal"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,29,'token',20,0,'4','["relative"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,30,'token',20,1,'12','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,31,'token',22,0,'9','["relative"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,32,'token',24,0,'4','["verbal"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,33,'token',26,0,'5','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,34,'token',27,0,'5','["relative"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,35,'token',28,0,'6','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,36,'token',28,1,'7','["appositive"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,37,'token',29,0,'3','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,38,'token',29,1,'9','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,39,'token',30,0,'2','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,40,'token',30,1,'4','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,41,'token',31,0,'5','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,42,'token',32,0,'6','["prepositional"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,43,'token',33,0,'2','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,44,'token',33,1,'4','["appositive"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,45,'token',33,2,'10','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,46,'token',35,0,'4','["relative"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,47,'token',37,0,'3','["non_finite"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,48,'token',38,0,'5','["verbal"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,49,'token',39,0,'7','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,50,'token',39,1,'8','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,51,'token',40,0,'2','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,52,'token',40,1,'5','["appositive"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,53,'token',41,0,'9','["verbal"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,54,'token',42,0,'7','["non_finite"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,55,'token',43,0,'4','["relative"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,56,'token',44,0,'4','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,57,'token',45,0,'9','["relative"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,58,'token',46,0,'8','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,59,'token',47,0,'7','["relative"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,60,'token',48,0,'7','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,61,'token',49,0,'4','["prepositional"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,62,'token',49,1,'6','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,63,'token',50,0,'4','["non_finite"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,64,'token',51,0,'3','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,65,'token',51,1,'7','["verbal"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,66,'token',53,0,'7','["relative"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,67,'token',54,0,'5','["relative"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,68,'token',55,0,'3','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,69,'token',56,0,'9','["relative"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,70,'token',57,0,'4','["non_finite"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,71,'token',57,1,'6','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,72,'token',58,0,'5','["verbal"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,73,'token',59,0,'3','["adjectival"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,74,'token',60,0,'2','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,75,'token',62,0,'3','["relative"]','restrictive','restrictive',0.0,0.0,0.0,0.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,76,'token',62,1,'11','["adjectival"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
INSERT INTO outcome VALUES(1,77,'token',62,2,'12','["appositive"]','non-restrictive','non-restrictive',0.0,1.0,1.0,1.0,1.0,1.0,0.0);
INSERT INTO outcome VALUES(1,78,'token',63,0,'3','["verbal"]','non-restrictive','restrictive',0.0,0.0,0.0,1.0,0.0,1.0,0.0);
CREATE TABLE run (
    id         INTEGER PRIMARY KEY,
    key        TEXT NOT NULL UNIQUE,
    experiment TEXT NOT NULL REFERENCES experiment,
    system     TEXT NOT NULL,
    variant    TEXT NOT NULL,
    setup      TEXT NOT NULL,
    seed       INTEGER NOT NULL,
    fold       INTEGER,
    point      TEXT,    -- NULL unless this is a point of a search
    outer_fold INTEGER, -- the fold for which the search chooses
    seeded     INTEGER NOT NULL,
    training   TEXT NOT NULL,
    fit        TEXT NOT NULL,
    basis      TEXT NOT NULL,
    code       TEXT NOT NULL,
    cautions   TEXT NOT NULL, -- a JSON array
    overrides  TEXT NOT NULL  -- a JSON array
);
INSERT INTO run VALUES(1,'5be12e2717dd2f4f52b4c3463cbd58cc','first','comma_rule','base','default',1,NULL,NULL,NULL,0,'train','d0355f49a98a19abaa9355c99d493270','4288c546c67494581840939bb1ffca64','ee09f8d2d365b32983cd8f4b06b5fb8e','[]','[]');
CREATE TABLE run_split (
    run        INTEGER NOT NULL REFERENCES run,
    split      TEXT NOT NULL,
    evaluation TEXT NOT NULL, -- its key; it may not have been computed yet
    current    INTEGER NOT NULL,
    ordinal    INTEGER NOT NULL, -- the place in the experiment's plan
    chosen     INTEGER NOT NULL, -- a search chose this point
    PRIMARY KEY (run, split)
) WITHOUT ROWID;
INSERT INTO run_split VALUES(1,'dev','67b8b7e397f98a602a123e49865520ad',1,0,0);
CREATE TABLE failure (
    evaluation TEXT PRIMARY KEY,
    message    TEXT NOT NULL,
    log        TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE setting (
    run   INTEGER NOT NULL REFERENCES run,
    key   TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run, key)
) WITHOUT ROWID;
INSERT INTO setting VALUES(1,'corpus','sample');
INSERT INTO setting VALUES(1,'dev','');
INSERT INTO setting VALUES(1,'encoding','');
INSERT INTO setting VALUES(1,'heads','predicted');
INSERT INTO setting VALUES(1,'model','comma_rule');
INSERT INTO setting VALUES(1,'open','false');
INSERT INTO setting VALUES(1,'pipeline.clusters.both_sides','true');
INSERT INTO setting VALUES(1,'pipeline.clusters.corpus','framenet-1.7');
INSERT INTO setting VALUES(1,'pipeline.clusters.count','256');
INSERT INTO setting VALUES(1,'pipeline.clusters.encoding','');
INSERT INTO setting VALUES(1,'pipeline.clusters.file','');
INSERT INTO setting VALUES(1,'pipeline.clusters.min_count','2');
INSERT INTO setting VALUES(1,'pipeline.clusters.passes','10');
INSERT INTO setting VALUES(1,'pipeline.clusters.text','');
INSERT INTO setting VALUES(1,'pipeline.clusters.tokenised','false');
INSERT INTO setting VALUES(1,'pipeline.folds','3');
INSERT INTO setting VALUES(1,'pipeline.parser.beam','8');
INSERT INTO setting VALUES(1,'pipeline.parser.epochs','8');
INSERT INTO setting VALUES(1,'pipeline.parser.margin','60.0');
INSERT INTO setting VALUES(1,'pipeline.parser.prune','0.5');
INSERT INTO setting VALUES(1,'pipeline.parser.resume','true');
INSERT INTO setting VALUES(1,'pipeline.parser.templates','extended');
INSERT INTO setting VALUES(1,'pipeline.seed','1');
INSERT INTO setting VALUES(1,'pipeline.tagger.features','["bias", "form[0]", "cluster[0]", "suffix1(lower(form[0]))", "suffix2(lower(form[0]))", "suffix3(lower(form[0]))", "capitalisation(form[0])", "has_hyphen(form[0])", "has_digit(form[0])", "has_punctuation(form[0])", "lower(form[-2])", "lower(form[-1])", "lower(form[0])", "lower(form[1])", "lower(form[2])", "lower(form[-1])|lower(form[0])", "lower(form[0])|lower(form[1])", "cluster[-1]", "cluster[1]", "shape(form[0])", "prefix3(lower(form[0]))", "suffix4(lower(form[0]))", "edges|capitalisation(form[0])", "capitalisation(form[-1])|capitalisation(form[0])|capitalisation(form[1])"]');
INSERT INTO setting VALUES(1,'pipeline.tagger.l1','0.0');
INSERT INTO setting VALUES(1,'pipeline.tagger.l2','0.1');
INSERT INTO setting VALUES(1,'pipeline.tagger.max_iterations','30');
INSERT INTO setting VALUES(1,'pipeline.tagger.precondition','true');
INSERT INTO setting VALUES(1,'pipeline.tagger.transitions','["cluster[-1]", "cluster[0]"]');
INSERT INTO setting VALUES(1,'pipeline.treebank','ud-ewt-2.7');
INSERT INTO setting VALUES(1,'pipeline.treebank_file','');
INSERT INTO setting VALUES(1,'pipeline.use_clusters','true');
INSERT INTO setting VALUES(1,'scorer','correct');
INSERT INTO setting VALUES(1,'syntax','corpus');
INSERT INTO setting VALUES(1,'syntax_files','[]');
INSERT INTO setting VALUES(1,'tags','predicted');
INSERT INTO setting VALUES(1,'test','');
INSERT INTO setting VALUES(1,'train','');
CREATE TABLE source (
    digest   TEXT NOT NULL,
    name     TEXT NOT NULL,
    title    TEXT NOT NULL,
    licence  TEXT NOT NULL,
    citation TEXT NOT NULL,
    corpus   INTEGER NOT NULL,
    sample   INTEGER NOT NULL,
    known    INTEGER NOT NULL,
    PRIMARY KEY (digest, name)
) WITHOUT ROWID;
INSERT INTO source VALUES('9ad662295a59bb65a56a349379182da34630433f43a5dc1db62c8e7870576711','sample','The built-in sample (model-labelled)','that of reprise','',1,1,1);
CREATE TABLE run_source (
    run    INTEGER NOT NULL REFERENCES run,
    digest TEXT NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (run, name, digest)
) WITHOUT ROWID;
INSERT INTO run_source VALUES(1,'9ad662295a59bb65a56a349379182da34630433f43a5dc1db62c8e7870576711','sample');
CREATE INDEX statistic_by_experiment ON statistic (experiment);
CREATE INDEX run_by_place ON run (experiment, system, variant, setup, point, seed);
CREATE VIEW current_evaluation AS
SELECT r.id AS run, r.experiment, r.system, r.variant, r.setup, r.seed, r.fold, r.point, r.outer_fold,
       rs.split, rs.chosen, e.id AS evaluation, e.gold
FROM run r
JOIN run_split rs ON rs.run = r.id AND rs.current
JOIN evaluation e ON e.key = rs.evaluation;
CREATE VIEW scores AS
SELECT run, experiment, system, variant, setup, seed, fold, split, category, metric, value, n
FROM current_evaluation JOIN score USING (evaluation)
WHERE point IS NULL;
CREATE VIEW counts AS
SELECT run, experiment, system, variant, setup, seed, fold, split, category,
       matched_count, predicted_count, gold_count, correct_count, item_count, located_count
FROM current_evaluation JOIN tally USING (evaluation)
WHERE point IS NULL;
CREATE VIEW search_scores AS
SELECT run, experiment, system, variant, setup, point, chosen, seed, outer_fold, fold, split, category, metric, value, n
FROM current_evaluation JOIN score USING (evaluation)
WHERE point IS NOT NULL;
CREATE VIEW rejected AS
SELECT run, experiment, system, variant, setup, point, seed, outer_fold, fold, split, category, metric, value, n
FROM search_scores
WHERE NOT chosen;
CREATE VIEW fits AS
SELECT r.id AS run, experiment, system, variant, setup, seed, fold, features, iterations, objective, seconds
FROM run r JOIN fit f ON f.key = r.fit
WHERE point IS NULL AND EXISTS (SELECT 1 FROM run_split WHERE run = r.id AND current);
CREATE VIEW curves AS
SELECT r.id AS run, iteration, objective
FROM run r JOIN curve USING (fit)
WHERE EXISTS (SELECT 1 FROM run_split WHERE run = r.id AND current);
CREATE VIEW settings AS
SELECT run, key, value
FROM setting s
WHERE EXISTS (SELECT 1 FROM run_split WHERE run = s.run AND current);
CREATE VIEW outcomes AS
SELECT c.run, c.split, o.kind, s.document, s.id AS sentence, s.id || '#' || (o.item + 1) AS item, o.span,
       o.categories, o.gold, o.predicted, nullif(o.confidence, 0) AS confidence,
       matched_count, predicted_count, gold_count, correct_count, item_count, located_count
FROM current_evaluation c
JOIN outcome o USING (evaluation)
JOIN sentence s ON s.gold = c.gold AND s.ordinal = o.sentence
WHERE c.point IS NULL;
CREATE VIEW runs AS
SELECT r.id AS run, experiment, system, variant, setup, seed, fold, point, split, training,
       CASE WHEN NOT current THEN 'superseded'
            WHEN e.id IS NOT NULL THEN 'done'
            WHEN f.message IS NOT NULL THEN 'failed'
            ELSE 'missing' END AS status,
       f.message AS error, coalesce(e.log, f.log) AS log, cautions, overrides,
       code, version, platform, finished, gold, predictions
FROM run r
JOIN run_split rs ON rs.run = r.id
LEFT JOIN evaluation e ON e.key = rs.evaluation
LEFT JOIN failure f ON f.evaluation = rs.evaluation;
CREATE VIEW sources AS
SELECT run, name, digest, licence, sample, known
FROM run_source JOIN source USING (digest, name);
CREATE VIEW statistics AS
SELECT experiment, setup, split, category, metric, value, n FROM statistic;
CREATE VIEW test_uses AS
SELECT experiment, system, count(DISTINCT basis) AS configurations, count(DISTINCT e.id) AS evaluations
FROM run r
JOIN run_split rs ON rs.run = r.id AND rs.split = 'test'
JOIN evaluation e ON e.key = rs.evaluation
GROUP BY experiment, system;
COMMIT;
