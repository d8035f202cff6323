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
	Seed   int            `toml:"seed" min:"0" help:"the seed of the parser, which the experiment's seeds share"`
}

func defaultPipeline() Pipeline {
	return Pipeline{Treebank: webTreebank, TagSettings: defaultTags(), Parser: defaultParser(), Seed: 1}
}

// under puts a setting's fault beneath the key of the struct that holds it.
func under(key string, err error) error {
	var fault *task.SettingError
	if errors.As(err, &fault) {
		fault.Key = key + "." + fault.Key
	}
	return err
}

// models are the steps of a trained pipeline.
type models struct {
	treebank   step.Step[*data.Corpus]
	clusters   clusters
	tagger     step.Step[*template.Labeller]
	lemmatiser step.Step[*lemmatise.Lemmatiser]
	parser     step.Step[*arceager.Parser]
}

// A trained pipeline is declared for one corpus.
type trained struct {
	models
	folds []parseFold
	// ofTreebank says that the corpus takes its words from the treebank, as
	// PropBank does. Then no step depends on the corpus, and experiments share them.
	ofTreebank bool
}

func (pl Pipeline) locate(p *step.Planner) (task.Splits, error) {
	if pl.TreebankFile.IsSet() {
		return task.Splits{Train: pl.TreebankFile}, nil
	}
	splits, err := task.Files{CorpusName: pl.Treebank}.Locate(p, treebanks...)
	var fault *task.SettingError
	if errors.As(err, &fault) {
		fault.Key = "treebank"
	}
	return splits, err
}

func (pl Pipeline) declare(p *step.Planner, corpus step.Step[*data.Corpus]) (trained, error) {
	splits, err := pl.locate(p)
	if err != nil {
		return trained{}, under("pipeline", err)
	}
	treebank := readTreebank(p, splits, true)
	// The sample is one source of many unrelated texts.
	t := trained{ofTreebank: slices.ContainsFunc(corpus.Node().Sources, func(s data.Source) bool {
		return s.Digest == splits.Source.Digest && !s.Sample
	})}
	unseen := task.Text(p, treebank)
	if !t.ofTreebank {
		unseen = step.New(p, step.Transient, "text", bothTexts{unseen, task.Text(p, corpus)})
	}
	tags, err := pl.TagSettings.declare(p, treebank, unseen)
	if err != nil {
		return trained{}, under("pipeline", err)
	}
	parser := trainParser{pl.Parser, uint64(pl.Seed), tags.jackknifed}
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

func (pl Pipeline) apply(p *step.Planner, read step.Step[*data.Corpus]) (step.Step[*data.Corpus], error) {
	t, err := pl.declare(p, read)
	if err != nil {
		return read, err
	}
	a := analyseCorpus{corpus: read, models: t.models, folds: t.folds}
	if t.ofTreebank {
		for k, f := range t.folds {
			a.shared = append(a.shared, step.New(p, step.Cached, fmt.Sprintf("parses of fold %d of %d", k+1, pl.Folds), f))
		}
	}
	return step.New(p, step.Cached, "tag and parse the corpus", a), nil
}

// analyseCorpus replaces a corpus's syntax with the pipeline's. A sentence on
// which the pipeline was trained gets that of its fold.
type analyseCorpus struct {
	corpus step.Step[*data.Corpus]
	models models
	folds  []parseFold                  // computed here, and only those that turn out to be needed,
	shared []step.Step[[]data.Sentence] // unless they are known to be, and so are steps
}

// chanceLength is the most tokens that two corpora's sentences share by chance,
// as in "Thank you very much .". That is no reason to train a fold's parser.
const chanceLength = 5

func (a analyseCorpus) Compute(env *step.Env) (*data.Corpus, error) {
	corpus, err := a.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	treebank, err := a.models.treebank.Get(env)
	if err != nil {
		return nil, err
	}
	parsed, sentences := copyCorpus(corpus)
	parsed.Convention = treebank.Convention
	jackknifed, err := a.jackknife(env, treebank.Train, sentences)
	if err != nil {
		return nil, err
	}

	var fresh []*data.Sentence
	for _, s := range sentences {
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
	env.Record = step.Record{} // that of the folds' parsers says nothing of this step
	env.Notef("Tags, lemmas and trees were predicted by a pipeline trained on %d sentences.", len(treebank.Train))
	if n := len(sentences) - len(fresh); n > 0 {
		env.Notef("%d of the corpus's %d sentences are among the pipeline's training sentences, and were jack-knifed in %d folds.", n, len(sentences), len(a.folds))
	}
	return parsed, nil
}

// jackknife returns, by their words, the sentences of each fold that the corpus draws on.
func (a analyseCorpus) jackknife(env *step.Env, training []data.Sentence, sentences []*data.Sentence) (map[string]*data.Sentence, error) {
	inCorpus := map[string]bool{}
	for _, s := range sentences {
		inCorpus[wordsKey(s.Forms)] = len(s.Forms) > chanceLength
	}
	jackknifed := map[string]*data.Sentence{}
	for k, f := range a.folds {
		_, heldOut := f.fold.split(training)
		var err error
		switch {
		case a.shared != nil:
			heldOut, err = a.shared[k].Get(env)
		case slices.ContainsFunc(heldOut, func(s data.Sentence) bool { return inCorpus[wordsKey(s.Forms)] }):
			heldOut, err = f.Compute(env)
		default:
			continue
		}
		if err != nil {
			return nil, err
		}
		for i := range heldOut {
			jackknifed[wordsKey(heldOut[i].Forms)] = &heldOut[i]
		}
	}
	return jackknifed, nil
}

func copySyntax(to, from *data.Sentence) {
	to.Tags, to.Lemmas, to.Heads, to.Relations = from.Tags, from.Lemmas, from.Heads, from.Relations
}
