package syntax

import (
	"cmp"
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/words"
)

// clusterColumn is the column in which the tagger and the parser find clusters.
const clusterColumn = "cluster"

// WordClusters are the settings of the clusters that the tagger and the parser read.
type WordClusters struct {
	UseClusters bool                  `toml:"use_clusters" help:"false puts all words into one cluster; so does true on your own treebank, unless clusters.text, clusters.file or clusters.corpus is set"`
	Clusters    words.ClusterSettings `toml:"clusters"`
}

// defaultClusters names no corpus, because the default one depends on the treebank.
func defaultClusters() WordClusters {
	c := WordClusters{true, words.DefaultClusters()}
	c.Clusters.Corpus = ""
	return c
}

// declare learns from the default corpus, which is English, only for a treebank of the
// catalogue. The user's own treebank may be in any language.
func (c WordClusters) declare(p *step.Planner, unseen step.Step[[][]string], catalogued bool) (clusters, error) {
	hasSource := c.Clusters.Corpus != "" || c.Clusters.Text.IsSet() || c.Clusters.File.IsSet()
	if !c.UseClusters || !hasSource && !catalogued {
		return clusters{}, nil
	}
	c.Clusters.Corpus = cmp.Or(c.Clusters.Corpus, words.DefaultClusters().Corpus)
	learnt, err := c.Clusters.Declare(p, unseen)
	return clusters{learnt}, err
}

// clusters are the step that learns them, if they are used.
type clusters struct{ learnt step.Step[*words.Clusters] }

// add returns copies of the sentences with a column of clusters.
func (c clusters) add(env *step.Env, sentences []data.Sentence) ([]data.Sentence, error) {
	lookup := func(string) string { return words.Unclustered }
	if c.learnt.IsSet() {
		learnt, err := c.learnt.Get(env)
		if err != nil {
			return nil, err
		}
		lookup = learnt.Lookup
	}
	sentences = slices.Clone(sentences)
	for i := range sentences {
		s := &sentences[i]
		s.Columns = []data.Column{{Name: clusterColumn, Values: mapped(s.Forms, lookup)}}
	}
	return sentences, nil
}

// bothTexts joins the texts that clusters must not be learnt from.
type bothTexts struct{ first, second step.Step[[][]string] }

func (b bothTexts) Compute(env *step.Env) ([][]string, error) {
	first, err := b.first.Get(env)
	if err != nil {
		return nil, err
	}
	second, err := b.second.Get(env)
	return slices.Concat(first, second), err
}
