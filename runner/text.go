package runner

import (
	"encoding/gob"
	"io"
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
		var split data.Dataset
		// A split that has been pruned leaves its sentences without words.
		_, _, _ = c.Load(key, func(r io.Reader) (step.Value, error) { return nil, gob.NewDecoder(r).Decode(&split) })
		for _, s := range split.Sentences {
			words[s.ID] = s.Forms
		}
	}
	return words
}
