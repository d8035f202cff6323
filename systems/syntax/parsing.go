package syntax

import (
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/tree"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/syntax/arceager"
	"reprise/systems/task"
	"reprise/systems/template"
)

const zhang2011 = `@inproceedings{zhang2011,
  author = {Zhang, Yue and Nivre, Joakim},
  title = {Transition-based Dependency Parsing with Rich Non-local Features},
  booktitle = {Proceedings of ACL-HLT},
  year = {2011}
}`

// ParsingType returns the task "parsing".
func ParsingType() task.Type {
	return task.Type{
		Name:     "parsing",
		Help:     "give each word of a CoNLL-U treebank its head and relation; accuracy is labelled attachment",
		Defaults: Parsing{TagSettings: defaultTags(), Punctuation: true, Subtypes: true},
		Metrics:  []metrics.Metric{metrics.Accuracy, metrics.F1, metrics.Precision, metrics.Recall, metrics.Unlabelled},
		Models: []task.ModelType{
			task.NewModel[*arceager.Parser]("arc_eager", "a beam-search arc-eager parser, trained by the averaged perceptron",
				ArcEager{ParserSettings: defaultParser()}, zhang2011),
		},
	}
}

// Parsing is the settings of the task "parsing". Its sentences hold their words,
// clusters and predicted tags, which are jack-knifed in the training split.
type Parsing struct {
	task.Files
	TagSettings
	Punctuation bool `toml:"punctuation" help:"score the attachment of punctuation"`
	Subtypes    bool `toml:"subtypes" help:"a relation must be right after its colon too, as in nsubj:pass; false scores as the CoNLL 2018 shared task did"`
}

// declare gives the task's sentences as they are read, and the steps that tag them.
func (t Parsing) declare(p *step.Planner) (task.Splits, step.Step[*data.Corpus], tagSteps, error) {
	splits, err := t.Locate(p, treebanks...)
	if err != nil {
		return splits, step.Step[*data.Corpus]{}, tagSteps{}, err
	}
	treebank := readTreebank(p, splits, t.TagSet, true)
	train := task.NewCorpus(p, treebank, data.Train).Train().Read
	tags, err := t.TagSettings.declare(p, train, task.Text(p, treebank))
	return splits, step.New(p, step.Transient, "ask for trees", askTokens{treebank, true}), tags, err
}

// Corpus implements [task.Task].
func (t Parsing) Corpus(p *step.Planner) (task.Corpus, error) {
	splits, read, tags, err := t.declare(p)
	if err != nil {
		return task.Corpus{}, err
	}
	return splits.Corpus(p, read).Then(func(split task.Split) step.Step[*data.Dataset] {
		t := tagSplit{split.Read, tags, split.Name == data.Train}
		return step.New(p, step.Cached, "tag "+split.Name, t)
	}), nil
}

type tagSplit struct {
	read    step.Step[*data.Dataset]
	tags    tagSteps
	isTrain bool
}

func (t tagSplit) Compute(env *step.Env) (*data.Dataset, error) {
	read, err := t.read.Get(env)
	if err != nil {
		return nil, err
	}
	var tagged []data.Sentence
	if t.isTrain {
		tagged, err = t.tags.jackknifed.Get(env)
	} else {
		tagged, err = tag(env, t.tags.clusters, t.tags.tagger, read.Sentences)
	}
	if err != nil {
		return nil, err
	}
	sentences := slices.Clone(read.Sentences)
	for i := range tagged {
		sentences[i].Tags, sentences[i].Columns = tagged[i].Tags, tagged[i].Columns
	}
	return read.With(sentences), nil
}

// wrongHead follows a predicted relation whose head is wrong, so that listings and
// confusion matrices do not show the mistake as a match.
const wrongHead = " (wrong head)"

// Score implements [task.Task].
func (t Parsing) Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error) {
	var outcomes []metrics.Outcome
	for k := range gold.Sentences {
		s := &gold.Sentences[k]
		goldTree := tree.New(withTree(*s), gold.Convention)
		for i, answer := range answers[k] {
			if !t.Punctuation && goldTree.IsPunctuation(i) {
				continue
			}
			row := tokenOutcome(k, s, i, answer)
			row.Gold, row.Predicted = t.scored(row.Gold), t.scored(row.Predicted)
			attached, first := answer.Head == s.Answers[i].Head, len(outcomes)
			if attached {
				row.Counts.Located = 1
			}
			outcomes = metrics.AppendLabelled(outcomes, row, attached && row.Gold == row.Predicted)
			for j := first; !attached && j < len(outcomes); j++ {
				outcomes[j].Predicted += wrongHead
			}
		}
	}
	return outcomes, nil
}

// Classes implements [task.ClassFinder].
func (t Parsing) Classes(_ *data.Item, answer data.Answer) []task.Class {
	return []task.Class{{Kind: "relation", Name: t.scored(answer.Label)}}
}

// scored returns the part of a relation that must be right.
func (t Parsing) scored(relation string) string {
	if !t.Subtypes {
		relation, _, _ = strings.Cut(relation, ":")
	}
	return relation
}

// withTree returns a copy of a sentence with the tree that its answers spell.
func withTree(s data.Sentence) *data.Sentence {
	s.Heads, s.Relations = make([]int, len(s.Answers)), labels(s.Answers)
	for i := range s.Answers {
		s.Heads[i] = s.Answers[i].Head
	}
	return &s
}

// Items implements [task.ItemFinder]. The text is tagged anew, as the treebank was.
func (t Parsing) Items(p *step.Planner, _ task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	_, _, tags, err := t.declare(p)
	if err != nil {
		return text, err
	}
	return step.New(p, step.Transient, "tag the text", tagText{tokenItems{text}, tags.clusters, tags.tagger}), nil
}

type tagText struct {
	items    tokenItems
	clusters clusters
	tagger   step.Step[*template.Labeller]
}

func (t tagText) Compute(env *step.Env) (*data.Dataset, error) {
	text, err := t.items.Compute(env)
	if err != nil {
		return nil, err
	}
	text.Sentences, err = tag(env, t.clusters, t.tagger, text.Sentences)
	return text, err
}

// ArcEager is the parser as a model of the task "parsing".
type ArcEager struct {
	ParserSettings

	seed uint64
}

// Prepare implements [task.Preparer].
func (m *ArcEager) Prepare(plan *task.Plan) error {
	m.seed = plan.Seed()
	return nil
}

// Fit implements [task.Model].
func (m *ArcEager) Fit(env *step.Env, train *data.Dataset) (*arceager.Parser, error) {
	sentences := make([]data.Sentence, len(train.Sentences))
	for i, s := range train.Sentences {
		sentences[i] = *withTree(s)
	}
	return m.train(env, sentences, m.seed)
}

// Predict implements [task.Model].
func (m *ArcEager) Predict(env *step.Env, fitted *arceager.Parser, blind *data.Dataset) ([][]data.Answer, error) {
	parsed := &data.Dataset{Sentences: slices.Clone(blind.Sentences)}
	if err := parseAll(env, fitted, parsed.Sentences); err != nil {
		return nil, err
	}
	return task.AnswerEach(parsed, func(s *data.Sentence, item *data.Item) data.Answer {
		i := item.Span[0].Start
		return data.Answer{Label: s.Relations[i], Head: s.Heads[i]}
	}), nil
}
