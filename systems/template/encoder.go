package template

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"

	"reprise/data"
	"reprise/systems/learn/crf"
	"reprise/systems/learn/feature"
)

// The numbers that stand for no value and no attribute.
const (
	absent  = -1 // empty, or never seen in training
	unknown = -2 // not looked up yet
)

// An encoder turns sentences into chains, for one goroutine.
type encoder struct {
	*program
	*Dictionary
	learn bool // whether what is new enters the dictionary

	raw      []feature.Index // by input: the values met so far
	viewed   [][]int32       // by view and raw value: the view's value
	unigrams [][]int32       // by rule of one term and value: the attribute

	tokens  [][]int32     // by view and token of the sentence
	vectors [][][]float32 // by real column and token
	ids     []int32
	fixed   []string
	key     []byte
}

func newEncoder(p *program, d *Dictionary, learn bool) *encoder {
	return &encoder{
		program: p, Dictionary: d, learn: learn,
		raw: make([]feature.Index, len(p.inputs)), viewed: make([][]int32, p.views), unigrams: make([][]int32, len(p.rules)),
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
	for k := range s.Items {
		token := s.Items[k].Span[0].Start
		for i := range e.rules {
			if err := e.fire(chains, i, token, len(s.Forms)); err != nil {
				return fmt.Errorf("sentence %s: %w", s.ID, err)
			}
		}
		chains.EndPosition()
	}
	chains.EndChain()
	return nil
}

// fire adds the attributes that rule i gives a token of a sentence of n.
func (e *encoder) fire(chains *crf.Chains, i, token, n int) error {
	r := &e.rules[i]
	e.ids = e.ids[:0]
	for _, read := range r.reads {
		tokens, at := e.tokens[read.source], token+read.offset
		if uint(at) >= uint(len(tokens)) || tokens[at] == absent {
			return nil
		}
		e.ids = append(e.ids, tokens[at])
	}
	if r.kind == crf.Real {
		return e.fireReal(chains, i, token+r.real.offset)
	}
	if n == 1 && len(r.terms) == 1 && r.terms[0].fixed && r.terms[0].column == edges {
		// A lone token is both the first and the last.
		e.ids[0] = e.value(r.reads[0].source, "first")
		e.add(chains, i)
		e.ids[0] = e.value(r.reads[0].source, "last")
	}
	e.add(chains, i)
	return nil
}

func (e *encoder) add(chains *crf.Chains, i int) {
	var attribute int32
	if value := e.ids[0]; len(e.ids) == 1 && value != absent {
		for int(value) >= len(e.unigrams[i]) {
			e.unigrams[i] = append(e.unigrams[i], unknown)
		}
		if attribute = e.unigrams[i][value]; attribute == unknown {
			attribute = e.lookUp(i)
			e.unigrams[i][value] = attribute
		}
	} else {
		attribute = e.lookUp(i)
	}
	switch {
	case attribute == absent:
	case e.rules[i].kind == crf.Binary:
		chains.Add(attribute)
	default:
		chains.AddTransition(attribute)
	}
}

func (e *encoder) fireReal(chains *crf.Chains, i, at int) error {
	r := &e.rules[i]
	column := e.vectors[r.real.source]
	if at < 0 || at >= len(column) || len(column[at]) == 0 {
		return nil
	}
	vector, key := column[at], e.lookUp(i)
	if key == absent {
		return nil
	}
	if int(key) == len(e.Ends) {
		end := int32(len(vector))
		if key > 0 {
			end += e.Ends[key-1]
		}
		e.Ends = append(e.Ends, end)
	}
	start, end := e.realAttributes(key)
	if int(end-start) != len(vector) {
		return fmt.Errorf("%s has %d dimensions at token %d, but had %d", r.text, len(vector), at+1, end-start)
	}
	for d, value := range vector {
		if !(math.Abs(float64(value)) <= math.MaxFloat32) {
			return fmt.Errorf("%s is %v at token %d; values must be finite", r.text, value, at+1)
		}
		chains.AddReal(start+int32(d), value)
	}
	return nil
}

// lookUp numbers the key of rule i with the values in e.ids.
func (e *encoder) lookUp(i int) int32 {
	e.key = binary.LittleEndian.AppendUint32(e.key[:0], uint32(i))
	for _, id := range e.ids {
		e.key = binary.LittleEndian.AppendUint32(e.key, uint32(id))
	}
	if e.learn {
		return e.Keys[e.rules[i].kind].Add(e.key)
	}
	return e.Keys[e.rules[i].kind].Find(e.key)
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

// numbers reads a column as real values, of which "_" is a missing one.
func numbers(s *data.Sentence, t term, values []string) ([][]float32, error) {
	vectors, flat := make([][]float32, len(values)), make([]float32, len(values))
	for i, text := range values {
		if text == "" || text == "_" {
			continue
		}
		value, err := strconv.ParseFloat(apply(t.functions, text), 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, fmt.Errorf("sentence %s: token %d has %q in the column %s, which %s reads; write a finite number with a decimal point, or _ for none",
				s.ID, i+1, text, t.column, number)
		}
		flat[i], vectors[i] = float32(value), flat[i:i+1]
	}
	return vectors, nil
}
