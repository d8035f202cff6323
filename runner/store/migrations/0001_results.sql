-- An evaluation is named by content and never changes. A run gives evaluations
-- their place in an experiment, so two experiments can share one.

CREATE TABLE experiment (
    name        TEXT PRIMARY KEY,
    declaration TEXT NOT NULL -- JSON
);

CREATE TABLE statistic (
    experiment TEXT NOT NULL REFERENCES experiment,
    setup      TEXT NOT NULL,
    split      TEXT NOT NULL,
    category   TEXT NOT NULL,
    metric     TEXT NOT NULL,
    value      REAL,
    n          REAL NOT NULL
);
CREATE INDEX statistic_by_experiment ON statistic (experiment);

CREATE TABLE fit (
    key        TEXT PRIMARY KEY,
    features   INTEGER NOT NULL,
    iterations INTEGER NOT NULL,
    objective  REAL,
    seconds    REAL NOT NULL
) WITHOUT ROWID;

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

CREATE TABLE score (
    evaluation INTEGER NOT NULL REFERENCES evaluation,
    category   TEXT NOT NULL,
    metric     TEXT NOT NULL,
    value      REAL,
    n          REAL NOT NULL,
    PRIMARY KEY (evaluation, category, metric)
) WITHOUT ROWID;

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
CREATE INDEX run_by_place ON run (experiment, system, variant, setup, point, seed);

CREATE TABLE run_split (
    run        INTEGER NOT NULL REFERENCES run,
    split      TEXT NOT NULL,
    evaluation TEXT NOT NULL, -- its key; it may not have been computed yet
    current    INTEGER NOT NULL,
    ordinal    INTEGER NOT NULL, -- the place in the experiment's plan
    chosen     INTEGER NOT NULL, -- a search chose this point
    PRIMARY KEY (run, split)
) WITHOUT ROWID;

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

CREATE TABLE run_source (
    run    INTEGER NOT NULL REFERENCES run,
    digest TEXT NOT NULL,
    name   TEXT NOT NULL,
    PRIMARY KEY (run, name, digest)
) WITHOUT ROWID;

-- The views are the documented interface; see docs/database.md.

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
