package catalogue

func nltk(name string) Origin {
	return Origin{
		Repository: "nltk/nltk_data",
		Commit:     "5db857e6f7df11eabb5e5665836db9ec8df07e28",
		Zip:        "packages/corpora/" + name + ".zip",
	}
}

var corpora = []Corpus{
	{
		Name:    "restrictiveness",
		Title:   "Non-restrictive modifiers in the Wall Street Journal",
		Licence: "labels CC BY; text licensed by the LDC",
		Terms: "Its sentences are Wall Street Journal text from the CoNLL-2009 shared task (LDC2012T04). " +
			"By accepting, you state that you hold the Linguistic Data Consortium's licence for that text.",
		Size:     2_251_602,
		Credit:   "Stanovsky and Dagan (2016)",
		Citation: stanovsky2016,
		Origin:   Origin{Repository: "mstfbl/Thesis", Commit: "7d9c98bd7845a315765ffbcb05d134a9023d926f", Folder: "Corpus"},
		Files:    []string{"train.txt", "dev.txt", "test.txt"},
		Digest:   "8525ce00c5f7e62f5c287ed64f9e62be00d77867ed0b5d51765dd449e276325b",
		Folders:  []string{"restrictiveness", "Thesis", "Thesis-*"},
	},
	{
		Name:     "conll2000",
		Title:    "CoNLL-2000 chunking",
		Licence:  "Wall Street Journal text, for research",
		Terms:    "Its sentences are Wall Street Journal text, released for research. By accepting, you state that you use it for research only.",
		Size:     3_481_560,
		Credit:   "Tjong Kim Sang and Buchholz (2000)",
		Citation: tjongKimSang2000,
		Origin:   nltk("conll2000"),
		Files:    []string{"train.txt", "test.txt"},
		Digest:   "4d6a7480dfd40876c6c701609502431820e34a457cc1f3fe39aba5da26d5e233",
		Folders:  []string{"conll2000"},
	},
	{
		Name:     "framenet-1.5",
		Title:    "FrameNet 1.5, frames and full text",
		Licence:  "ICSI, non-commercial use",
		Terms:    frameNet15Terms,
		Size:     49_360_332,
		Credit:   "Baker, Fillmore and Lowe (1998)",
		Citation: baker1998,
		Origin:   nltk("framenet_v15"),
		Files:    []string{"frame/*.xml", "fulltext/*.xml"},
		Digest:   "8208a513996dfc2c2742441ac9ad24ddf4cddda3f88f3e8330ad2f560ee66958",
		Folders:  []string{"framenet_v15", "fndata-1.5"},
	},
	{
		Name:     "framenet-1.5-parses",
		Title:    "Automatic parses of FrameNet 1.5's full text",
		Licence:  "ICSI, non-commercial use",
		Terms:    frameNet15Terms,
		Size:     2_829_231,
		Credit:   "Das and Smith (2012)",
		Citation: das2012,
		Origin: Origin{
			Repository: "abhiagwl/semafor_Framenet_v1.7",
			Commit:     "e5b352f1c4599eb3a49a5a18eb77ed822bbf7fbf",
			Folder:     "training/data/naacl2012",
		},
		Files: []string{
			"cv.train.sentences.all.lemma.tags",
			"cv.dev.sentences.all.lemma.tags",
			"cv.test.sentences.all.lemma.tags",
		},
		Digest:  "5366a126418effd3ee7af384a00ed4ad6eba73d1e184d3c12acf73593a2bd9e9",
		Folders: []string{"framenet-1.5-parses", "naacl2012", "semafor_Framenet_v1.7*"},
	},
	{
		Name:     "framenet-1.7",
		Title:    "FrameNet 1.7, frames and examples",
		Licence:  "CC BY 3.0",
		Size:     765_303_940,
		Credit:   "Baker, Fillmore and Lowe (1998)",
		Citation: baker1998,
		Origin:   nltk("framenet_v17"),
		Files:    []string{"frame/*.xml", "lu/*.xml"},
		Digest:   "8271cc0e2ab103625b5166cbf20920758b9a08925ecff6ad66aa7f7d26e1ef6c",
		Folders:  []string{"framenet_v17", "fndata-1.7"},
	},
	{
		Name:          "framenet-1.7-fulltext",
		Title:         "FrameNet 1.7, frames and full text",
		Licence:       "CC BY 3.0",
		Credit:        "Baker, Fillmore and Lowe (1998)",
		Citation:      baker1998,
		Origin:        nltk("framenet_v17"),
		Files:         []string{"frame/*.xml", "fulltext/*.xml"},
		Folders:       []string{"framenet_v17", "fndata-1.7"},
		SharesArchive: "framenet-1.7",
	},
	{
		Name:     "ud-ewt-2.7",
		Title:    "English Web Treebank, Universal Dependencies 2.7",
		Licence:  "CC BY-SA 4.0",
		Size:     16_893_922,
		Credit:   "Silveira et al. (2014)",
		Citation: silveira2014,
		Origin:   Origin{Repository: "UniversalDependencies/UD_English-EWT", Commit: "458b69f3824b6490322a8e2f8fd020dd8bd74be7"},
		Files:    []string{"en_ewt-ud-train.conllu", "en_ewt-ud-dev.conllu", "en_ewt-ud-test.conllu"},
		Digest:   "8efec62a1f4a55763b11ecdad445626c488d42670a15c41a427d3126b11699f3",
		Folders:  []string{"ud-ewt-2.7", "UD_English-EWT*"},
	},
	{
		Name:     "propbank-ewt",
		Title:    "PropBank annotation of the English Web Treebank",
		Licence:  "CC BY-SA 4.0",
		Size:     46_169_667,
		Credit:   "Palmer, Gildea and Kingsbury (2005)",
		Citation: palmer2005,
		Origin:   Origin{Repository: "propbank/propbank-release", Commit: "4abade0b53ce4a181e1d98b3518101c1a44d395a"},
		Files: []string{
			"data/google/ewt/*/*/*.gold_skel",
			"docs/evaluation/ewt.train.txt",
			"docs/evaluation/ewt.dev.txt",
			"docs/evaluation/ewt.test.txt",
		},
		Digest:  "6b8392d49190ad66e8a6c10913a476706f2082118c2feabb845db658ae4a08b7",
		Folders: []string{"propbank-release", "propbank-release-*"},
	},
	{
		Name:     "propbank-frames",
		Title:    "PropBank frame files 3.1",
		Licence:  "CC BY-SA 4.0",
		Size:     16_864_017,
		Credit:   "Palmer, Gildea and Kingsbury (2005)",
		Citation: palmer2005,
		Origin:   Origin{Repository: "propbank/propbank-frames", Commit: "ccafedadc65bbb73e8b0dfff47ade8bf4ae7db3e"},
		Files:    []string{"frames/*.xml"},
		Digest:   "894d51531a5a489f4e33d8234e0b549661f9c4e5826fbbc1f88855d3df87ec33",
		Folders:  []string{"propbank-frames-3.1", "propbank-frames*"},
	},
	{
		Name:     "ontonotes",
		Title:    "OntoNotes, Wall Street Journal, in the CoNLL-2012 layout",
		Licence:  "LDC",
		Terms:    "The Linguistic Data Consortium sells OntoNotes, so it cannot be fetched.",
		Credit:   "Palmer, Gildea and Kingsbury (2005)",
		Citation: palmer2005,
		Files:    []string{"nw/wsj/*/*gold_conll", "frames/*.xml"},
		Folders:  []string{"ontonotes"},
	},
	{
		Name:    Sample,
		Title:   "The built-in sample (model-labelled)",
		Licence: "that of reprise",
	},
}

const frameNet15Terms = "The International Computer Science Institute releases FrameNet 1.5 for non-commercial use. " +
	"By accepting, you state that your use is non-commercial."

const (
	stanovsky2016 = `@inproceedings{stanovsky-dagan-2016,
  author    = {Gabriel Stanovsky and Ido Dagan},
  title     = {Annotating and Predicting Non-Restrictive Noun Phrase Modifications},
  booktitle = {Proceedings of ACL},
  year      = {2016}
}`
	tjongKimSang2000 = `@inproceedings{tjong-kim-sang-buchholz-2000,
  author    = {Tjong Kim Sang, Erik F. and Buchholz, Sabine},
  title     = {Introduction to the {CoNLL}-2000 Shared Task: Chunking},
  booktitle = {Proceedings of CoNLL-2000 and LLL-2000},
  year      = {2000}
}`
	baker1998 = `@inproceedings{baker-1998,
  author    = {Collin F. Baker and Charles J. Fillmore and John B. Lowe},
  title     = {The {Berkeley} {FrameNet} Project},
  booktitle = {Proceedings of COLING-ACL},
  year      = {1998}
}`
	das2012 = `@inproceedings{das-smith-2012,
  author    = {Dipanjan Das and Noah A. Smith},
  title     = {Graph-Based Lexicon Expansion with Sparsity-Inducing Penalties},
  booktitle = {Proceedings of NAACL-HLT},
  year      = {2012}
}`
	silveira2014 = `@inproceedings{silveira-2014,
  author    = {Natalia Silveira and Timothy Dozat and Marie-Catherine de Marneffe and Samuel R. Bowman and Miriam Connor and John Bauer and Christopher D. Manning},
  title     = {A Gold Standard Dependency Corpus for {English}},
  booktitle = {Proceedings of LREC},
  year      = {2014}
}`
	palmer2005 = `@article{palmer-2005,
  author  = {Martha Palmer and Daniel Gildea and Paul Kingsbury},
  title   = {The {Proposition Bank}: An Annotated Corpus of Semantic Roles},
  journal = {Computational Linguistics},
  volume  = {31},
  number  = {1},
  year    = {2005}
}`
)
