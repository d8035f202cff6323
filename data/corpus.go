package data

// The splits of a corpus.
const (
	Train = "train"
	Dev   = "dev"
	Test  = "test"
)

// A Convention is the scheme by which dependency trees are drawn and labelled.
type Convention string

// The conventions that the corpora use.
const (
	Stanford  Convention = "stanford"
	CoNLL2009 Convention = "conll2009"
	UD        Convention = "ud"
)

// A Corpus is a task's data in its three splits. Dev and Test may be empty.
type Corpus struct {
	Train, Dev, Test []Sentence

	Lexicon    *Lexicon   // nil unless the task has frames
	Convention Convention // empty unless the sentences have trees
	Notes      []string   // what a reader of the results should know, such as a missing document
}

// Split returns the sentences of Train, Dev or Test.
func (c *Corpus) Split(name string) []Sentence {
	switch name {
	case Train:
		return c.Train
	case Dev:
		return c.Dev
	case Test:
		return c.Test
	}
	return nil
}

// With returns the given sentences together with what the splits share.
func (c *Corpus) With(sentences []Sentence) *Dataset {
	return &Dataset{Sentences: sentences, Lexicon: c.Lexicon, Convention: c.Convention}
}

// A Dataset is what a system is fitted on or asked about.
type Dataset struct {
	Sentences  []Sentence
	Lexicon    *Lexicon
	Convention Convention
}

// Answers returns the answers of each sentence.
func (d *Dataset) Answers() [][]Answer {
	answers := make([][]Answer, len(d.Sentences))
	for i := range d.Sentences {
		answers[i] = d.Sentences[i].Answers
	}
	return answers
}

// Blind returns a copy without the answers.
func (d *Dataset) Blind() *Dataset {
	blind := *d
	blind.Sentences = make([]Sentence, len(d.Sentences))
	for i, s := range d.Sentences {
		s.Answers = nil
		blind.Sentences[i] = s
	}
	return &blind
}
