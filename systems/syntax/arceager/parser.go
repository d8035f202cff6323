// Package arceager is the dependency parser of Zhang and Nivre (2011),
// "Transition-based dependency parsing with rich non-local features".
//
// It reads a sentence from left to right with a stack. Four kinds of action
// shift the next token, pop the top one, or draw a labelled arc between the two
// (Nivre 2003). A linear model scores each action, a beam keeps the best
// sequences, and an averaged perceptron with early update learns the weights.
//
// A feature is a 64-bit hash, so there is no vocabulary, and scoring builds no
// string. The same sentences, options and seed give the same parser everywhere.
package arceager

import "sync"

// A Sentence is the parser's input. Clusters may be nil, and only training reads
// the heads, which must form a tree, and the relations.
type Sentence struct {
	Forms, Tags, Clusters []string
	Heads                 []int
	Relations             []string
}

// A Parser is a trained model. It is safe for concurrent use.
type Parser struct {
	Arcs     Arcs
	Rows     Rows
	Beam     int
	Extended bool

	indexed  sync.Once `cache:"-"`
	weights  *weights  `cache:"-"`
	searches sync.Pool `cache:"-"`
}

// Parse returns a projective tree with one root.
func (p *Parser) Parse(sentence *Sentence) (heads []int, relations []string) {
	p.indexed.Do(func() { p.weights = p.Rows.index(p.Arcs.actions()) })
	s, ok := p.searches.Get().(*search)
	if !ok {
		s = newSearch(&p.Arcs, p.weights, p.Beam, p.Extended)
	}
	defer p.searches.Put(s)

	s.start(encode(s.tokens, sentence))
	for range s.steps() {
		s.advance()
	}
	return s.tree(s.beam[0])
}
