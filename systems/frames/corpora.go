package frames

import (
	"slices"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/systems/frames/reading"
	"reprise/systems/step"
	"reprise/systems/syntax"
	"reprise/systems/task"
)

// The values of the setting corpus, besides the sample's frames.
const (
	FrameNet15     = "framenet-1.5"
	FrameNet17     = "framenet-1.7"
	WebTreebank    = "propbank-ewt"
	OntoNotes      = "ontonotes"
	SamplePropBank = "sample-propbank"
)

// A release is a corpus with the entries of the catalogue that it is read from.
type release struct {
	name     string
	sources  []string
	propBank bool
	unparsed bool
	read     func(s []data.Source) step.Computer[*data.Corpus]
}

var releases = []release{
	{name: FrameNet15, sources: []string{FrameNet15, "framenet-1.5-parses"}, read: func(s []data.Source) step.Computer[*data.Corpus] {
		return reading.FrameNet15{Release: s[0], Parses: s[1]}
	}},
	{name: FrameNet17, sources: []string{"framenet-1.7-fulltext"}, unparsed: true, read: func(s []data.Source) step.Computer[*data.Corpus] {
		return reading.FrameNet17{Release: s[0]}
	}},
	{name: WebTreebank, sources: []string{WebTreebank, "ud-ewt-2.7", "propbank-frames"}, propBank: true, read: func(s []data.Source) step.Computer[*data.Corpus] {
		return reading.WebTreebank{Skeletons: s[0], Treebank: s[1], Rolesets: s[2]}
	}},
	{name: OntoNotes, sources: []string{OntoNotes}, propBank: true, unparsed: true, read: func(s []data.Source) step.Computer[*data.Corpus] {
		return reading.OntoNotes{Release: s[0], Rolesets: s[0]}
	}},
	{name: catalogue.Sample, sources: []string{catalogue.Sample}, read: sampleFolder("frames")},
	{name: SamplePropBank, sources: []string{catalogue.Sample}, propBank: true, read: sampleFolder("propbank")},
}

func sampleFolder(folder string) func([]data.Source) step.Computer[*data.Corpus] {
	return func(s []data.Source) step.Computer[*data.Corpus] {
		file := func(name string) data.File { return s[0].File(folder + "/" + name + ".txt") }
		return reading.Plain{
			Splits:  task.Splits{Train: file(data.Train), Dev: file(data.Dev), Test: file(data.Test), Source: s[0]},
			Lexicon: file("lexicon"),
		}
	}
}

// release returns the named corpus, and nil if none is named or known.
func (t Task) release() *release {
	if i := slices.IndexFunc(releases, func(r release) bool { return r.name == t.CorpusName }); i >= 0 {
		return &releases[i]
	}
	return nil
}

// IsPropBank reports whether the named corpus is annotated with PropBank's
// rolesets. It is false for the user's own files, which do not say.
func (t Task) IsPropBank() bool { return t.release() != nil && t.release().propBank }

// Corpus implements [task.Task].
func (t Task) Corpus(p *step.Planner) (task.Corpus, error) {
	declare := t.declareOwn
	if t.release() != nil && !t.IsOwn() {
		declare = t.declareRelease
	}
	c, err := declare(p)
	if err != nil {
		return c, err
	}
	if c, err = t.Apply(p, c); err != nil {
		return c, err
	}
	if t.CorpusName == OntoNotes {
		c = nameUnits(p, c)
	}
	train := c.Train().Read
	c.WithinFold = func(training, sentences step.Step[*data.Dataset]) step.Step[*data.Dataset] {
		categorise := reading.Categorise{Sentences: sentences, Training: training, Lexicon: train, PropBank: t.IsPropBank()}
		return step.New(p, step.Transient, "categories within the fold", categorise)
	}
	if t.Units.IsSet() {
		t.Units.Encoding = t.Encoding
		c = restrictUnits(p, c, t.Units)
	}
	return c, nil
}

// restrictUnits drops the targets of unlisted units from what is trained on, and marks
// them as unseen in what is scored.
func restrictUnits(p *step.Planner, whole task.Corpus, list data.File) task.Corpus {
	units := step.New(p, step.Reading, "read the list of units", reading.UnitList{File: list, Train: whole.Train().Read})
	restrict := func(sentences step.Step[*data.Dataset], isTrain bool) step.Step[*data.Dataset] {
		return step.New(p, step.Transient, "restrict the lexicon", reading.Restrict{Split: sentences, IsTrain: isTrain, Units: units})
	}
	c := whole.Then(func(split task.Split) step.Step[*data.Dataset] {
		return restrict(split.Ready, split.Name == data.Train)
	})
	c.TrainForFolds = restrict(whole.Train().Ready, false)
	c.WithinFold = func(training, sentences step.Step[*data.Dataset]) step.Step[*data.Dataset] {
		listed := restrict(training, true)
		if sentences == training {
			sentences = listed
		}
		return whole.WithinFold(listed, sentences)
	}
	return c
}

// nameUnits completes OntoNotes, whose targets have no lexical units until they have lemmas.
func nameUnits(p *step.Planner, parsed task.Corpus) task.Corpus {
	named := parsed.Then(func(split task.Split) step.Step[*data.Dataset] {
		return step.New(p, step.Transient, "lexical units", reading.NameUnits{Parsed: split.Ready})
	})
	train := named.Train().Ready
	dev, _ := named.Split(data.Dev)
	return named.Then(func(split task.Split) step.Step[*data.Dataset] {
		categorise := reading.Categorise{Sentences: split.Ready, Training: train, Lexicon: train, PropBank: true}
		if data.IsTest(split.Name) {
			categorise.Dev = dev.Ready
		}
		return step.New(p, step.Transient, "categories", categorise)
	})
}

func (t Task) declareRelease(p *step.Planner) (task.Corpus, error) {
	r, c := t.release(), task.Corpus{}
	switch {
	case t.LexiconFile.IsSet():
		return c, task.Errorf("lexicon_file", "%s has its own lexicon; to keep only some of its units, list them in a file named by units", r.name)
	case r.propBank && t.Lexicon == Semafor:
		return c, task.Errorf("lexicon", "the SEMAFOR lexicon is FrameNet's; for %s, list the units to keep in a file named by units", r.name)
	case r.unparsed && t.Syntax == syntax.FromCorpus:
		return c, task.Errorf("syntax", `%s has no dependency trees; set syntax = "pipeline", or "file" with your own parses`, r.name)
	}
	sources, open := make([]data.Source, len(r.sources)), true
	for i, name := range r.sources {
		var err error
		if sources[i], err = task.FindCorpus(p, "corpus", name); err != nil {
			return c, err
		}
		open = open && sources[i].Open
	}
	read := step.New(p, step.Reading, "read "+r.name, r.read(sources))
	c = task.NewCategorisedCorpus(p, read, t.SentenceCategories, data.Train, data.Dev, data.Test)
	c.Open = open
	return c, nil
}

// declareOwn also reports a corpus that is unknown, missing or named beside files.
func (t Task) declareOwn(p *step.Planner) (task.Corpus, error) {
	layouts := make([]task.Layout, len(releases))
	for i, r := range releases {
		layouts[i].Corpus = r.name
	}
	splits, err := t.Locate(p, layouts...)
	if err != nil {
		return task.Corpus{}, err
	}
	if t.LexiconFile.IsSet() {
		t.LexiconFile.Encoding = t.Encoding
	}
	read := step.New(p, step.Reading, "read frames", reading.Plain{Splits: splits, Lexicon: t.LexiconFile})
	return splits.Corpus(p, read), nil
}
