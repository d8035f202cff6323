package syntax

import (
	"slices"
	"strings"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/words"
)

// clusterColumn is the column in which the tagger and the parser find clusters.
const clusterColumn = "cluster"

// WordClusters are the settings of the clusters that the tagger and the parser read.
type WordClusters struct {
	UseClusters bool                  `toml:"use_clusters" help:"false puts all words into one cluster, so that no further text is needed; a treebank that is not English has clusters only from clusters.text or clusters.file"`
	Clusters    words.ClusterSettings `toml:"clusters"`
}

func defaultClusters() WordClusters { return WordClusters{true, words.DefaultClusters()} }

// declare gives no clusters if they would be learnt from the catalogue's text, which is
// English, for sentences that are not.
func (c WordClusters) declare(p *step.Planner, unseen step.Step[[][]string]) (clusters, error) {
	if !c.UseClusters {
		return clusters{}, nil
	}
	if !c.Clusters.Text.IsSet() && !c.Clusters.File.IsSet() {
		if english, _ := step.New(p, step.Reading, "language", isEnglish{unseen}).Known(p); !english {
			return clusters{}, nil
		}
	}
	learnt, err := c.Clusters.Declare(p, unseen)
	return clusters{learnt}, err
}

// isEnglish reports whether one token in fifty is among a few of the commonest English
// words, which other languages hardly use. In English text, about one token in ten is.
type isEnglish struct{ text step.Step[[][]string] }

var englishWords = []string{"the", "and", "of", "that", "with", "you", "it", "this", "have"}

func (e isEnglish) Compute(env *step.Env) (bool, error) {
	text, err := e.text.Get(env)
	tokens, english := 0, 0
	for _, sentence := range text {
		tokens += len(sentence)
		for _, word := range sentence {
			if slices.Contains(englishWords, strings.ToLower(word)) {
				english++
			}
		}
	}
	return 50*english >= tokens, err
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
