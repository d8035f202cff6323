package runner

import (
	"bytes"
	"encoding/gob"
	"io"
	"slices"

	"reprise/data"
	"reprise/runner/cache"
	"reprise/systems/step"
)

// LocalWords returns a function for store.Results.LocalWords that finds sentences in
// the cache, where the text of a licensed corpus stays.
func LocalWords(c cache.Cache) func(corpusStep, sentenceID string) []string {
	corpora := map[string]map[string][]string{}
	return func(corpusStep, sentenceID string) []string {
		if corpora[corpusStep] == nil {
			var corpus data.Corpus
			// A corpus that has been pruned leaves its sentences without words.
			_, _, _ = c.Load(corpusStep, func(r io.Reader) (step.Value, error) { return nil, decodeCorpus(r, &corpus) })
			corpora[corpusStep] = map[string][]string{}
			for _, s := range slices.Concat(corpus.Train, corpus.Dev, corpus.Test) {
				corpora[corpusStep][s.ID] = s.Forms
			}
		}
		return corpora[corpusStep][sentenceID]
	}
}

// decodeCorpus also reads a corpus field by field, as it was cached for the results that
// the first release stored. They have their words from nowhere else.
func decodeCorpus(r io.Reader, corpus *data.Corpus) error {
	stored, err := io.ReadAll(r)
	if err != nil || gob.NewDecoder(bytes.NewReader(stored)).Decode(corpus) == nil {
		return err
	}
	type fields data.Corpus
	return gob.NewDecoder(bytes.NewReader(stored)).Decode((*fields)(corpus))
}
