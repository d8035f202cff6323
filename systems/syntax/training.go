package syntax

import (
	"fmt"
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/syntax/arceager"
	"reprise/systems/syntax/lemmatise"
	"reprise/systems/template"
)

// TagSettings say how the tags are predicted from which a parser learns and parses.
type TagSettings struct {
	TagSet
	WordClusters
	Tagger TaggerSettings `toml:"tagger"`
	Folds  int            `toml:"folds" min:"2" max:"20" help:"the parts into which the treebank is cut to jack-knife its training sentences"`
}

func defaultTags() TagSettings {
	return TagSettings{TagSet: TagSet{autoTags}, WordClusters: defaultClusters(), Tagger: defaultTagger(), Folds: 3}
}

// tagSteps are the steps that predict tags.
type tagSteps struct {
	clusters   clusters
	tagger     step.Step[*template.Labeller]
	jackknifed step.Step[[]data.Sentence] // the training sentences, with clusters and predicted tags
}

// declare trains on a treebank's training split. Clusters do not learn from
// the unseen text.
func (t TagSettings) declare(p *step.Planner, treebank step.Step[*data.Dataset], unseen step.Step[[][]string]) (tagSteps, error) {
	if err := t.Tagger.check(); err != nil {
		return tagSteps{}, under("tagger", err)
	}
	clusters, err := t.WordClusters.declare(p, unseen)
	if err != nil {
		return tagSteps{}, err
	}
	whole := trainTagger{t.Tagger, treebank, clusters}
	join := joinTags{treebank: treebank, clusters: clusters}
	for k := range t.Folds {
		name := fmt.Sprintf("tags of fold %d of %d", k+1, t.Folds)
		join.folds = append(join.folds, step.New(p, step.Cached, name, tagFold{whole, fold{k, t.Folds}}))
	}
	return tagSteps{clusters, step.New(p, step.Cached, "tagger", whole), step.New(p, step.Transient, "jack-knifed tags", join)}, nil
}

type trainTagger struct {
	settings TaggerSettings
	treebank step.Step[*data.Dataset]
	clusters clusters
}

func (t trainTagger) Compute(env *step.Env) (*template.Labeller, error) {
	sentences, err := trainingSentences(env, t.treebank, t.clusters)
	if err != nil {
		return nil, err
	}
	return t.settings.train(env, sentences)
}

func trainingSentences(env *step.Env, treebank step.Step[*data.Dataset], clusters clusters) ([]data.Sentence, error) {
	c, err := treebank.Get(env)
	if err != nil {
		return nil, err
	}
	return clusters.add(env, c.Sentences)
}

// tagFold tags a fold with a tagger trained on the others.
type tagFold struct {
	trainTagger
	fold fold
}

func (t tagFold) Compute(env *step.Env) ([][]string, error) {
	sentences, err := trainingSentences(env, t.treebank, t.clusters)
	if err != nil {
		return nil, err
	}
	rest, heldOut := t.fold.split(sentences)
	tagger, err := t.settings.train(env, rest)
	if err != nil {
		return nil, err
	}
	if err := retag(env, tagger, heldOut); err != nil {
		return nil, err
	}
	tags := make([][]string, len(heldOut))
	for i := range heldOut {
		tags[i] = heldOut[i].Tags
	}
	return tags, nil
}

type joinTags struct {
	treebank step.Step[*data.Dataset]
	clusters clusters
	folds    []step.Step[[][]string]
}

func (j joinTags) Compute(env *step.Env) ([]data.Sentence, error) {
	sentences, err := trainingSentences(env, j.treebank, j.clusters)
	if err != nil {
		return nil, err
	}
	tags := make([][][]string, len(j.folds))
	for k := range tags {
		if tags[k], err = j.folds[k].Get(env); err != nil {
			return nil, err
		}
	}
	for i, k := range assignFolds(sentences, len(j.folds)) {
		sentences[i].Tags, tags[k] = tags[k][0], tags[k][1:]
	}
	return sentences, nil
}

// tag returns copies of new sentences, with clusters and predicted tags.
func tag(env *step.Env, clusters clusters, trained step.Step[*template.Labeller], sentences []data.Sentence) ([]data.Sentence, error) {
	sentences, err := clusters.add(env, sentences)
	if err != nil {
		return nil, err
	}
	tagger, err := trained.Get(env)
	if err != nil {
		return nil, err
	}
	return sentences, retag(env, tagger, sentences)
}

type trainLemmatiser struct{ treebank step.Step[*data.Dataset] }

func (t trainLemmatiser) Compute(env *step.Env) (*lemmatise.Lemmatiser, error) {
	c, err := t.treebank.Get(env)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(c.Sentences, func(s data.Sentence) bool { return s.Lemmas != nil }) {
		env.Notef("The pipeline's treebank has no lemmas, so a word's lemma is its form in lower case.")
	}
	return lemmatise.Train(c.Sentences), nil
}

func lemmatiseAll(lemmatiser *lemmatise.Lemmatiser, sentences []data.Sentence) {
	for i := range sentences {
		s := &sentences[i]
		s.Lemmas = lemmatiser.Lemmas(plainWords(s.Forms), s.Tags)
	}
}

type trainParser struct {
	settings   ParserSettings
	seed       uint64
	jackknifed step.Step[[]data.Sentence]
}

func (t trainParser) Compute(env *step.Env) (*arceager.Parser, error) {
	sentences, err := t.jackknifed.Get(env)
	if err != nil {
		return nil, err
	}
	return t.settings.train(env, sentences, t.seed)
}

// parseFold gives a fold, which has its predicted tags, the lemmas and trees of
// models trained on the others.
type parseFold struct {
	trainParser
	treebank step.Step[*data.Dataset]
	fold     fold
}

func (p parseFold) Compute(env *step.Env) ([]data.Sentence, error) {
	c, err := p.treebank.Get(env)
	if err != nil {
		return nil, err
	}
	sentences, err := p.jackknifed.Get(env)
	if err != nil {
		return nil, err
	}
	rest, heldOut := p.fold.split(sentences)
	parser, err := p.settings.train(env, rest, p.seed)
	if err != nil {
		return nil, err
	}
	gold, _ := p.fold.split(c.Sentences)
	lemmatiseAll(lemmatise.Train(gold), heldOut)
	return heldOut, parseAll(env, parser, heldOut)
}
