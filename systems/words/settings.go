package words

import "reprise/data"

// The values of vectors.method.
const (
	SkipGram      = "skipgram"
	LanguageModel = "language_model"
	Random        = "random"
)

// TextSettings name the text that vectors or clusters are learnt from.
type TextSettings struct {
	Corpus    string    `toml:"corpus" oneof:"framenet-1.7,sample" help:"the corpus that supplies the unlabelled text"`
	Text      data.File `toml:"text" help:"your own text to learn from, instead of a corpus: a sentence or a paragraph a line"`
	Tokenised bool      `toml:"tokenised" help:"your text has one sentence a line and spaces between all tokens, so is not tokenised again"`
	Encoding  string    `toml:"encoding" help:"the encoding of your text or file, if it is not UTF-8"`
	MinCount  int       `toml:"min_count" min:"1" help:"a word is learnt only if it occurs at least this often in the text"`
}

// VectorSettings say where word vectors come from. Nest them as "vectors".
type VectorSettings struct {
	Method string    `toml:"method" oneof:"skipgram,language_model,random" help:"how word vectors are made"`
	File   data.File `toml:"file" help:"your own GloVe, word2vec or fastText vectors, instead of training any"`
	Keep   int       `toml:"keep" min:"1000" help:"how many of the file's first words are kept for new text, besides the corpus's words"`
	TextSettings
	Dimensions int  `toml:"dimensions" min:"1" max:"4096" help:"the length of a word vector, unless it is read from a file"`
	Normalise  bool `toml:"normalise" help:"centre the vectors and scale each to unit length"`
	Seed       int  `toml:"seed" min:"0" help:"the seed of the vectors; all seeds of the experiment use the same vectors"`

	SkipGram      SkipGramSettings      `toml:"skipgram"`
	LanguageModel LanguageModelSettings `toml:"language_model"`
}

// SkipGramSettings are those of skip-gram with negative sampling and subwords.
type SkipGramSettings struct {
	Epochs       int     `toml:"epochs" min:"1" help:"the number of passes over the text"`
	Window       int     `toml:"window" min:"1" max:"100" help:"the furthest context word on either side"`
	Negatives    int     `toml:"negatives" min:"1" max:"100" help:"the number of random words for each context word"`
	LearningRate float64 `toml:"learning_rate" above:"0" max:"1" help:"the learning rate at the start, which falls linearly to zero"`
	Subsample    float64 `toml:"subsample" min:"0" max:"1" help:"a word whose share of the text is above this is sometimes skipped; 0 skips no word"`
	MinSubword   int     `toml:"min_subword" min:"1" max:"20" help:"the minimum number of characters in a subword"`
	MaxSubword   int     `toml:"max_subword" min:"0" max:"20" help:"the maximum number of characters in a subword; 0 switches subwords off"`
}

// LanguageModelSettings are those of the feed-forward window language model.
type LanguageModelSettings struct {
	Hidden       []int   `toml:"hidden" min:"1" max:"8192" help:"the width of each hidden layer"`
	Before       int     `toml:"before" min:"0" max:"20" help:"the number of context words before the predicted one"`
	After        int     `toml:"after" min:"0" max:"20" help:"the number of context words after the predicted one"`
	Epochs       int     `toml:"epochs" min:"1" help:"the number of passes over the text"`
	Negatives    int     `toml:"negatives" min:"1" max:"100" help:"the number of random words that each correct word must outscore"`
	Batch        int     `toml:"batch" min:"1" max:"8192" help:"the number of windows in a minibatch"`
	LearningRate float64 `toml:"learning_rate" above:"0" max:"10" help:"the learning rate at the start, which falls linearly to zero"`
	Subsample    float64 `toml:"subsample" min:"0" max:"1" help:"words with a larger share of the text are predicted less often; 0 predicts all"`
}

// ClusterSettings say where word clusters come from. Nest them as "clusters".
type ClusterSettings struct {
	File data.File `toml:"file" help:"your own Brown-cluster paths file, instead of learning clusters"`
	TextSettings
	Count     int  `toml:"count" min:"2" max:"10000" help:"the number of word clusters"`
	Passes    int  `toml:"passes" min:"1" help:"the maximum number of passes of the exchange algorithm over the vocabulary"`
	BothSides bool `toml:"both_sides" help:"tell words apart by the word after them too, not only by the word before"`
}

// DefaultVectors returns the default settings.
func DefaultVectors() VectorSettings {
	return VectorSettings{
		Method: SkipGram, Keep: 30_000, Dimensions: 128, Normalise: true, Seed: 1,
		Corpus: "framenet-1.7", MinCount: 3,
		SkipGram: SkipGramSettings{
			Epochs: 15, Window: 5, Negatives: 5, LearningRate: 0.05, Subsample: 1e-4, MinSubword: 3, MaxSubword: 6,
		},
		LanguageModel: LanguageModelSettings{
			Hidden: []int{128}, Before: 2, After: 2, Epochs: 7, Negatives: 5, Batch: 256, LearningRate: 0.7, Subsample: 1e-4,
		},
	}
}

// DefaultClusters returns the default settings.
func DefaultClusters() ClusterSettings {
	return ClusterSettings{Corpus: "framenet-1.7", MinCount: 2, Count: 256, Passes: 10, BothSides: true}
}

// StepName implements [task.Optional].
func (VectorSettings) StepName() string { return "word vectors" }

// StepName implements [task.Optional].
func (SkipGramSettings) StepName() string { return "skip-gram word vectors" }

// StepName implements [task.Optional].
func (LanguageModelSettings) StepName() string { return "language-model word vectors" }

// StepName implements [task.Optional].
func (ClusterSettings) StepName() string { return "word clusters" }
