package template

import (
	"fmt"
	"math"
	"slices"

	"reprise/data"
	"reprise/systems/learn/crf"
	"reprise/systems/learn/feature"
)

// absent stands for a value that is empty, and for what training never saw.
const absent = -1

// An encoder turns sentences into chains, for one goroutine.
type encoder struct {
	*program
	*Dictionary
	learn bool // whether what is new enters the dictionary

	raw    []feature.Index // by input: the values met so far
	viewed [][]int32       // by view and raw value: the view's value

	// What each learnt attribute is: its rule, then the values of the rule's reads.
	origins  []int32
	originOf [crf.Plain][]int32

	tokens  [][]int32     // by view and token of the sentence
	vectors [][][]float32 // by real column and token
	found   []int32       // by rule and item: the attribute
	places  []int         // by item: its token
	left    []int32       // by item: the number of a conjunction so far
	fetched int32
	ids     []int32
	fixed   []string
}

func newEncoder(p *program, d *Dictionary, learn bool) *encoder {
	return &encoder{
		program: p, Dictionary: d, learn: learn,
		raw: make([]feature.Index, len(p.inputs)), viewed: make([][]int32, p.views),
		tokens: make([][]int32, p.views), vectors: make([][][]float32, len(p.reals)),
	}
}

// encode adds the chain of a sentence's items.
func (e *encoder) encode(chains *crf.Chains, s *data.Sentence) error {
	if len(s.Items) == 0 {
		return nil
	}
	if err := e.read(s); err != nil {
		return err
	}
	e.places = e.places[:0]
	for k := range s.Items {
		e.places = append(e.places, s.Items[k].Span[0].Start)
	}
	n := len(e.places)
	e.found, e.left = slices.Grow(e.found[:0], n*len(e.rules))[:n*len(e.rules)], slices.Grow(e.left[:0], n)[:n]
	for i := range e.rules {
		if !e.rules[i].lone || len(s.Forms) > 1 {
			e.lookUp(i, e.found[i*n:][:n])
		}
	}
	for k, token := range e.places {
		for i := range e.rules {
			switch r, attribute := &e.rules[i], e.found[i*n+k]; {
			case r.lone && len(s.Forms) == 1:
				e.addBothEdges(chains, i)
			case attribute == absent:
			case r.kind == crf.Binary:
				chains.Add(attribute)
			case r.kind == crf.Transition:
				chains.AddTransition(attribute)
			default:
				if err := e.addReal(chains, r, attribute, token); err != nil {
					return fmt.Errorf("sentence %s: %w", s.ID, err)
				}
			}
		}
		chains.EndPosition()
	}
	chains.EndChain()
	return nil
}

func (e *encoder) addBothEdges(chains *crf.Chains, rule int) {
	view := e.rules[rule].reads[0].source
	both := e.tokens[view][0]
	for _, edge := range [...]string{"first", "last"} {
		e.tokens[view][0] = e.value(view, edge)
		found := e.found[rule*len(e.places):][:len(e.places)]
		if e.lookUp(rule, found); found[0] != absent {
			chains.Add(found[0])
		}
	}
	e.tokens[view][0] = both
}

// vector returns a real rule's values at a token, if it has any.
func (e *encoder) vector(r *rule, token int) []float32 {
	if column, at := e.vectors[r.real.source], token+r.real.offset; uint(at) < uint(len(column)) {
		return column[at]
	}
	return nil
}

func (e *encoder) addReal(chains *crf.Chains, r *rule, number int32, token int) error {
	vector, start := e.vector(r, token), e.Starts[number]
	if n := int(e.Starts[number+1] - start); n != len(vector) {
		return fmt.Errorf("%s has %d dimensions at token %d, but had %d", r.text, len(vector), token+1, n)
	}
	for d, value := range vector {
		if !(math.Abs(float64(value)) <= math.MaxFloat32) {
			return fmt.Errorf("%s is %v at token %d; values must be finite", r.text, value, token+1)
		}
		chains.AddReal(start+int32(d), value)
	}
	return nil
}

// lookUp finds what a rule gives each item, or absent.
func (e *encoder) lookUp(rule int, found []int32) {
	r, left := &e.rules[rule], e.left
	for i, token := range e.places {
		if found[i] = 0; r.kind == crf.Real && len(e.vector(r, token)) == 0 {
			found[i] = absent
		}
	}
	for k, read := range r.reads {
		tokens := e.tokens[read.source]
		for i, token := range e.places {
			at := token + read.offset
			if left[i], found[i] = found[i], absent; left[i] != absent && uint(at) < uint(len(tokens)) {
				found[i] = tokens[at]
			}
		}
		if k > 0 {
			e.conjoin(rule, k, found)
		}
	}
	if len(r.reads) > 1 {
		return
	}
	direct := e.Direct[rule]
	for i, value := range found {
		if value == absent {
			continue
		}
		if e.learn && (int(value) >= len(direct) || direct[value] == 0) {
			direct = append(direct, make([]int32, max(0, int(value)+1-len(direct)))...)
			direct[value], e.Direct[rule] = e.note(rule, e.places[i])+1, direct
		}
		if found[i] = absent; int(value) < len(direct) {
			found[i] = direct[value] - 1
		}
	}
}

// conjoin replaces the values of a rule's read k with the numbers of their
// conjunctions with the reads before.
func (e *encoder) conjoin(rule, k int, found []int32) {
	table := &e.Tables[rule][k-1]
	e.fetched += table.fetch(e.left, found)
	for i, value := range found {
		if value == absent {
			continue
		}
		if found[i] = table.find(e.left[i], value); found[i] == absent && e.learn {
			if found[i] = table.Len; k == len(e.Tables[rule]) {
				found[i] = e.note(rule, e.places[i])
			}
			table.add(e.left[i], value, found[i])
		}
	}
}

// note numbers a new attribute.
func (e *encoder) note(rule, token int) int32 {
	r := &e.rules[rule]
	e.originOf[r.kind] = append(e.originOf[r.kind], int32(len(e.origins)))
	e.origins = append(e.origins, int32(rule))
	for _, read := range r.reads {
		e.origins = append(e.origins, e.tokens[read.source][token+read.offset])
	}
	if r.kind == crf.Real {
		e.Starts = append(e.Starts, e.Starts[len(e.Starts)-1]+int32(len(e.vector(r, token))))
	}
	return int32(len(e.originOf[r.kind]) - 1)
}

func (e *encoder) value(view int, text string) int32 {
	switch {
	case text == "":
		return absent
	case e.learn:
		return e.Values[view].AddString(text)
	}
	return e.Values[view].FindString(text)
}

// read fills tokens and vectors from a sentence.
func (e *encoder) read(s *data.Sentence) error {
	for i, in := range e.inputs {
		values, err := e.text(s, in.term)
		if err != nil {
			return err
		}
		if view := in.views[0]; len(in.views) == 1 && in.functions[0] == nil {
			e.tokens[view] = e.tokens[view][:0]
			for _, text := range values {
				e.tokens[view] = append(e.tokens[view], e.value(view, text))
			}
			continue
		}
		e.ids = e.ids[:0]
		for _, text := range values {
			id := e.raw[i].AddString(text)
			if int(id) == len(e.viewed[in.views[0]]) {
				for k, view := range in.views {
					e.viewed[view] = append(e.viewed[view], e.value(view, apply(in.functions[k], text)))
				}
			}
			e.ids = append(e.ids, id)
		}
		for _, view := range in.views {
			tokens := e.tokens[view][:0]
			for _, id := range e.ids {
				tokens = append(tokens, e.viewed[view][id])
			}
			e.tokens[view] = tokens
		}
	}
	for i, t := range e.reals {
		if !t.number {
			e.vectors[i] = e.columns.Vectors[t.column](s)
			continue
		}
		values, err := e.text(s, t)
		if err == nil {
			e.vectors[i], err = numbers(s, t, values)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// text returns the column that a term reads.
func (e *encoder) text(s *data.Sentence, t term) ([]string, error) {
	n := len(s.Forms)
	if t.fixed {
		e.fixed = slices.Grow(e.fixed[:0], n)[:n]
		clear(e.fixed)
		switch {
		case t.column == bias:
			for i := range e.fixed {
				e.fixed[i] = bias
			}
		case n == 1:
			e.fixed[0] = "both"
		default:
			e.fixed[0], e.fixed[n-1] = "first", "last"
		}
		return e.fixed, nil
	}
	if column := e.columns.Text[t.column]; column != nil {
		return column(s), nil
	}
	if values := s.Column(t.column); values != nil {
		return values, nil
	}
	return nil, fmt.Errorf("sentence %s has no column %q, which the features read", s.ID, t.column)
}

func apply(functions []string, text string) string {
	for _, name := range functions {
		if text != "" {
			text = function(name)(text)
		}
	}
	return text
}
