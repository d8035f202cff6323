package task

import (
	"slices"

	"reprise/data"
	"reprise/systems/step"
)

// A Corpus is a task's data as steps. Each split is a step of its own, which is keyed
// by its sentences. So a model depends on nothing but the splits that it is fitted on.
type Corpus struct {
	Read   step.Step[*data.Corpus] // all the splits, as the files have them
	Splits []Split                 // train, then dev and the test sets if there are any
	Open   bool                    // the sentences may be stored with the results and shown in reports

	Categories SentenceCategories // which the splits have, and Read lacks

	// TrainForFolds is set if the training split leaves out items that a held-out split would
	// keep. Cross-validation cuts this in its place, and WithinFold leaves them out of training.
	TrainForFolds step.Step[*data.Dataset]

	// WithinFold is set if items carry marks that derive from the training labels, such
	// as "rare". It declares some sentences with the marks that a fold's training data
	// gives them.
	WithinFold func(training, sentences step.Step[*data.Dataset]) step.Step[*data.Dataset]
}

// A Split is one part of a corpus.
type Split struct {
	Name  string
	Read  step.Step[*data.Dataset] // as the files have it
	Ready step.Step[*data.Dataset] // with the syntax that the settings ask for; may be Read
}

// NewCorpus declares the named splits of what a step reads. The first is train.
func NewCorpus(p *step.Planner, read step.Step[*data.Corpus], names ...string) Corpus {
	return NewCategorisedCorpus(p, read, nil, names...)
}

// NewCategorisedCorpus is [NewCorpus] for sentences that get categories.
func NewCategorisedCorpus(p *step.Planner, read step.Step[*data.Corpus], categories SentenceCategories, names ...string) Corpus {
	c := Corpus{Read: read, Categories: categories}
	for _, name := range names {
		split := step.New(p, step.Reading, "split "+name, splitOf{read, name, categories})
		c.Splits = append(c.Splits, Split{Name: name, Read: split, Ready: split})
	}
	return c
}

// splitOf takes one split from a corpus, with its labels in NFC and its categories.
type splitOf struct {
	corpus     step.Step[*data.Corpus]
	name       string
	categories SentenceCategories
}

func (s splitOf) Compute(env *step.Env) (*data.Dataset, error) {
	c, err := s.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	sentences := c.Split(s.name)
	changes := func(s data.Sentence) bool { return s.Comments != nil || slices.ContainsFunc(s.Answers, isNotNormal) }
	if len(s.categories) == 0 && !slices.ContainsFunc(sentences, changes) {
		return c.With(sentences), nil
	}
	sentences = slices.Clone(sentences)
	for i := range sentences {
		sentences[i].Answers = NormalAnswers(sentences[i].Answers)
	}
	return c.With(sentences), s.categories.apply(s.name, sentences)
}

// Train returns the training split.
func (c Corpus) Train() Split { return c.Splits[0] }

// Split returns the split of that name, if the corpus has it.
func (c Corpus) Split(name string) (Split, bool) {
	i := slices.IndexFunc(c.Splits, func(s Split) bool { return s.Name == name })
	if i < 0 {
		return Split{}, false
	}
	return c.Splits[i], true
}

// HasDev reports whether there is a dev split.
func (c Corpus) HasDev() bool {
	_, ok := c.Split(data.Dev)
	return ok
}

// Tests returns the names of the test sets.
func (c Corpus) Tests() []string {
	var names []string
	for _, split := range c.Splits {
		if data.IsTest(split.Name) {
			names = append(names, split.Name)
		}
	}
	return names
}

// Then returns the corpus in which a further step makes each split ready.
func (c Corpus) Then(next func(Split) step.Step[*data.Dataset]) Corpus {
	c.Splits = slices.Clone(c.Splits)
	for i, split := range c.Splits {
		c.Splits[i].Ready = next(split)
	}
	return c
}

// Ready declares all the splits together, as systems are given them.
func (c Corpus) Ready(p *step.Planner) step.Step[*data.Corpus] {
	return step.New(p, step.Transient, "join the splits", joinSplits{c.Splits})
}

type joinSplits struct{ splits []Split }

func (j joinSplits) Compute(env *step.Env) (*data.Corpus, error) {
	c := &data.Corpus{}
	for _, split := range j.splits {
		ready, err := split.Ready.Get(env)
		if err != nil {
			return nil, err
		}
		c.Set(split.Name, ready.Sentences)
		c.Lexicon, c.Convention = ready.Lexicon, ready.Convention
	}
	return c, nil
}

// Text declares the words of every sentence of a corpus. Steps that must know
// the text, and nothing of the annotation, take it as their input.
func Text(p *step.Planner, corpus step.Step[*data.Corpus]) step.Step[[][]string] {
	return step.New(p, step.Transient, "text", text{corpus})
}

type text struct{ corpus step.Step[*data.Corpus] }

func (t text) Compute(env *step.Env) ([][]string, error) {
	c, err := t.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	var words [][]string
	for _, split := range c.Splits() {
		for i := range split.Sentences {
			words = append(words, split.Sentences[i].Forms)
		}
	}
	return words, nil
}
