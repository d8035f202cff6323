package runner

import (
	"strings"

	"reprise/data"
	"reprise/runner/cache"
	"reprise/systems/step"
)

// LocalWords returns a function for store.Results.LocalWords that finds sentences in
// the cache, where the text of a licensed corpus stays.
func LocalWords(c cache.Cache) func(sentenceSteps, sentenceID string) []string {
	words := map[string]map[string][]string{}
	return func(sentenceSteps, sentenceID string) []string {
		if words[sentenceSteps] == nil {
			words[sentenceSteps] = loadWords(c, strings.Fields(sentenceSteps))
		}
		return words[sentenceSteps][sentenceID]
	}
}

// loadWords returns the words of the sentences in some cached splits, by sentence ID.
func loadWords(c cache.Cache, keys []string) map[string][]string {
	words := map[string][]string{}
	for _, key := range keys {
		split, _, err := c.Load(key, step.Decode[*data.Dataset])
		if err != nil {
			continue // a split that has been pruned leaves its sentences without words
		}
		for _, s := range split.(*data.Dataset).Sentences {
			words[s.ID] = s.Forms
		}
	}
	return words
}
