package words

import (
	"reprise/data"
	"reprise/systems/learn/vec"
	"reprise/systems/step"
)

// A Source gives tokens their vectors: from a [Table], or from an encoder that reads the
// whole sentence. A model keeps one in a field.
type Source interface {
	// For returns vectors that serve these sentences.
	For(env *step.Env, text [][]string) (TokenVectors, error)
}

// TokenVectors are what a [Source] gives. They are safe for concurrent use.
type TokenVectors interface {
	// Dimensions returns the length of every vector.
	Dimensions() int
	// Of returns a vector for each token of a sentence, which the caller must not change.
	Of(forms []string) [][]float32
}

// A Table gives a word the same vector in every sentence.
type Table struct{ Vectors step.Step[*Vectors] }

// For implements [Source].
func (t Table) For(env *step.Env, _ [][]string) (TokenVectors, error) { return t.Vectors.Get(env) }

// Of implements [TokenVectors]. A word that the table cannot serve gets zeros.
func (v *Vectors) Of(forms []string) [][]float32 {
	vectors := make([][]float32, len(forms))
	for i, word := range forms {
		vectors[i], _ = v.Lookup(word)
	}
	return vectors
}

// WithItems returns the words of the sentences that have items.
func WithItems(sentences []data.Sentence) [][]string {
	var text [][]string
	for i := range sentences {
		if len(sentences[i].Items) > 0 {
			text = append(text, sentences[i].Forms)
		}
	}
	return text
}

// Mean returns the mean of a span's vectors, and nil if it is empty.
func Mean(vectors [][]float32, span data.Span) []float32 {
	var within [][]float32
	for _, r := range span {
		within = append(within, vectors[r.Start:r.End]...)
	}
	if len(within) == 0 {
		return nil
	}
	mean := make([]float32, len(within[0]))
	for _, vector := range within {
		vec.Axpy32(1/float32(len(within)), vector, mean)
	}
	return mean
}

// Plain returns a sentence without the Penn Treebank's spellings of brackets and quotes, on
// which no encoder has been trained.
func Plain(forms []string) []string {
	tokens := make([]string, len(forms))
	for i, form := range forms {
		tokens[i] = plain(form)
	}
	return tokens
}
