package syntax

import (
	"errors"
	"fmt"
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/syntax/arceager"
	"reprise/systems/syntax/lemmatise"
	"reprise/systems/task"
	"reprise/systems/template"
)

// A Pipeline is the settings of the tagger, the lemmatiser and the parser.
type Pipeline struct {
	Treebank     string    `toml:"treebank" oneof:"ud-ewt-2.7,sample" help:"the corpus that the pipeline is trained on"`
	TreebankFile data.File `toml:"treebank_file" help:"your own UTF-8 CoNLL-U training file, instead of treebank"`
	TagSettings
	Parser ParserSettings `toml:"parser"`
	Seed   int            `toml:"seed" min:"0" help:"the seed of the parser; all seeds of the experiment use the same parser"`
}

// StepName implements [task.Optional].
func (Pipeline) StepName() string { return "parser" }

func defaultPipeline() Pipeline {
	return Pipeline{Treebank: webTreebank, TagSettings: defaultTags(), Parser: defaultParser(), Seed: 1}
}

// under puts a setting's fault beneath the key of the struct that holds it.
func under(key string, err error) error {
	if fault, ok := errors.AsType[*task.SettingError](err); ok {
		fault.Key = key + "." + fault.Key
	}
	return err
}

// models are the steps of a trained pipeline.
type models struct {
	treebank   step.Step[*data.Dataset] // its training split
	clusters   clusters
	tagger     step.Step[*template.Labeller]
	lemmatiser step.Step[*lemmatise.Lemmatiser]
	parser     step.Step[*arceager.Parser]
}

// A trained pipeline is declared for one corpus.
type trained struct {
	models
	folds []parseFold
}

func (pl Pipeline) locate(p *step.Planner) (task.Splits, error) {
	if pl.TreebankFile.IsSet() {
		return task.Splits{Train: pl.TreebankFile}, nil
	}
	splits, err := task.Files{CorpusName: pl.Treebank}.Locate(p, treebanks...)
	if fault, ok := errors.AsType[*task.SettingError](err); ok {
		fault.Key = "treebank"
	}
	return splits, err
}

func (pl Pipeline) declare(p *step.Planner, corpus step.Step[*data.Corpus]) (trained, error) {
	splits, err := pl.locate(p)
	if err != nil {
		return trained{}, under("pipeline", err)
	}
	whole := readTreebank(p, splits, pl.TagSet, true)
	treebank := task.NewCorpus(p, whole, data.Train).Train().Read
	unseen := task.Text(p, whole)
	// If the corpus takes its words from the treebank, as PropBank does, no step depends on
	// the corpus, and experiments share them. The sample is one source of unrelated texts.
	isTreebank := func(s data.Source) bool { return s.Digest == splits.Source.Digest && !s.Sample }
	if !slices.ContainsFunc(corpus.Node().Sources, isTreebank) {
		unseen = step.New(p, step.Transient, "text", bothTexts{unseen, task.Text(p, corpus)})
	}
	tags, err := pl.TagSettings.declare(p, treebank, unseen)
	if err != nil {
		return trained{}, under("pipeline", err)
	}
	parser := trainParser{pl.Parser, uint64(pl.Seed), tags.jackknifed}
	var t trained
	t.models = models{
		treebank: treebank, clusters: tags.clusters, tagger: tags.tagger,
		lemmatiser: step.New(p, step.Cached, "lemmatiser", trainLemmatiser{treebank}),
		parser:     step.New(p, step.Cached, "parser", parser),
	}
	for k := range pl.Folds {
		t.folds = append(t.folds, parseFold{parser, treebank, fold{k, pl.Folds}})
	}
	return t, nil
}

// analyse returns the sentences' words with predicted tags, lemmas and trees.
func (m models) analyse(env *step.Env, sentences []*data.Sentence) ([]data.Sentence, error) {
	bare := make([]data.Sentence, len(sentences))
	for i, s := range sentences {
		bare[i].Forms = s.Forms
	}
	analysed, err := tag(env, m.clusters, m.tagger, bare)
	if err != nil {
		return nil, err
	}
	lemmatiser, err := m.lemmatiser.Get(env)
	if err != nil {
		return nil, err
	}
	lemmatiseAll(lemmatiser, analysed)
	parser, err := m.parser.Get(env)
	if err != nil {
		return nil, err
	}
	return analysed, parseAll(env, parser, analysed)
}

func (pl Pipeline) apply(p *step.Planner, corpus task.Corpus) (task.Corpus, error) {
	t, err := pl.declare(p, corpus.Read)
	if err != nil {
		return corpus, err
	}
	return corpus.Then(func(split task.Split) step.Step[*data.Dataset] {
		overlap := sharedFolds{corpus.Train().Read, split.Read, t.treebank, pl.Folds}
		// If a file cannot be read, the run stops before these folds matter.
		folds, _ := step.New(p, step.Reading, "folds shared with the treebank", overlap).Known(p)
		a := analyseSplit{split: split.Read, models: t.models, of: pl.Folds}
		for _, k := range folds {
			a.folds = append(a.folds, step.New(p, step.Cached, fmt.Sprintf("parses of fold %d of %d", k+1, pl.Folds), t.folds[k]))
		}
		return step.New(p, step.Cached, "tag and parse "+split.Name, a)
	}), nil
}

// sharedFolds lists the folds of the treebank that have a sentence of a corpus's training
// split or of another of its splits.
type sharedFolds struct {
	train, split, treebank step.Step[*data.Dataset]
	of                     int
}

// chanceLength is the most tokens that two corpora's sentences share by chance,
// as in "Thank you very much .". That is no reason to train a fold's parser.
const chanceLength = 5

func (f sharedFolds) Compute(env *step.Env) ([]int, error) {
	inCorpus := map[string]bool{}
	for _, part := range []step.Step[*data.Dataset]{f.train, f.split} {
		d, err := part.Get(env)
		if err != nil {
			return nil, err
		}
		for _, s := range d.Sentences {
			inCorpus[wordsKey(s.Forms)] = len(s.Forms) > chanceLength
		}
	}
	treebank, err := f.treebank.Get(env)
	if err != nil {
		return nil, err
	}
	var folds []int
	for i, k := range assignFolds(treebank.Sentences, f.of) {
		if inCorpus[wordsKey(treebank.Sentences[i].Forms)] && !slices.Contains(folds, k) {
			folds = append(folds, k)
		}
	}
	slices.Sort(folds)
	return folds, nil
}

// analyseSplit replaces a split's syntax with the pipeline's. A sentence on
// which the pipeline was trained gets that of its fold.
type analyseSplit struct {
	split  step.Step[*data.Dataset]
	models models
	folds  []step.Step[[]data.Sentence] // those that the corpus draws on
	of     int
}

func (a analyseSplit) Compute(env *step.Env) (*data.Dataset, error) {
	split, err := a.split.Get(env)
	if err != nil {
		return nil, err
	}
	treebank, err := a.models.treebank.Get(env)
	if err != nil {
		return nil, err
	}
	jackknifed := map[string]*data.Sentence{} // by their words
	for _, fold := range a.folds {
		heldOut, err := fold.Get(env)
		if err != nil {
			return nil, err
		}
		for i := range heldOut {
			jackknifed[wordsKey(heldOut[i].Forms)] = &heldOut[i]
		}
	}

	parsed := split.With(slices.Clone(split.Sentences))
	parsed.Convention = treebank.Convention
	var fresh []*data.Sentence
	for _, s := range pointers(parsed.Sentences) {
		if known := jackknifed[wordsKey(s.Forms)]; known != nil {
			copySyntax(s, known)
		} else {
			fresh = append(fresh, s)
		}
	}
	analysed, err := a.models.analyse(env, fresh)
	if err != nil {
		return nil, err
	}
	for i, s := range fresh {
		copySyntax(s, &analysed[i])
	}
	env.Notef("Tags, lemmas and trees were predicted by a pipeline trained on %d sentences.", len(treebank.Sentences))
	if n := len(parsed.Sentences) - len(fresh); n > 0 {
		env.Notef("%d of a split's %d sentences are among the pipeline's training sentences, and were jack-knifed in %d folds.", n, len(parsed.Sentences), a.of)
	}
	return parsed, nil
}

func copySyntax(to, from *data.Sentence) {
	to.Tags, to.Lemmas, to.Heads, to.Relations = from.Tags, from.Lemmas, from.Heads, from.Relations
}
