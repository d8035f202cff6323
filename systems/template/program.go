package template

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/systems/learn/crf"
	"reprise/systems/learn/feature"
)

// Columns are those that a model works out itself, by name. They hide a
// sentence's own columns of the same name. A function returns a value for each
// token, or nil if the sentence has none; an empty value does not fire. It is
// called only if a template reads its column, and for several sentences at once.
type Columns struct {
	Text map[string]func(s *data.Sentence) []string
	// The vectors of a column are equally long. A real value is a vector of one.
	Vectors map[string]func(s *data.Sentence) [][]float32
}

// A program is templates compiled so that each column is read once, and each
// function is applied once to each distinct value.
type program struct {
	columns Columns
	inputs  []input
	views   int
	reals   []term // the columns of numbers and vectors, at offset 0
	rules   []rule
}

// An input is a column of text with the views of it that are used.
type input struct {
	term      // at offset 0 and without functions
	views     []int
	functions [][]string
}

// A rule is a compiled template.
type rule struct {
	template
	kind  crf.Kind
	reads []read // of views
	real  read   // of reals, if the kind is crf.Real
}

type read struct{ source, offset int }

func (s Settings) compile(columns Columns) (*program, error) {
	features, transitions, err := s.parse()
	if err != nil {
		return nil, err
	}
	p := &program{columns: columns}
	for i, t := range slices.Concat(features, transitions) {
		r := rule{template: t, kind: crf.Binary}
		if i >= len(features) {
			r.kind = crf.Transition
		}
		for _, term := range t.terms {
			if p.isReal(term) {
				r.kind, r.real = crf.Real, read{p.real(term), term.offset}
			} else {
				r.reads = append(r.reads, read{p.view(term), term.offset})
			}
		}
		p.rules = append(p.rules, r)
	}
	return p, nil
}

func (p *program) isReal(t term) bool {
	return t.number || !t.fixed && p.columns.Vectors[t.column] != nil
}

func (p *program) real(t term) int {
	t.offset = 0
	i := slices.IndexFunc(p.reals, func(known term) bool { return known.String() == t.String() })
	if i < 0 {
		i, p.reals = len(p.reals), append(p.reals, t)
	}
	return i
}

func (p *program) view(t term) int {
	i := slices.IndexFunc(p.inputs, func(in input) bool { return in.column == t.column && in.fixed == t.fixed })
	if i < 0 {
		i, p.inputs = len(p.inputs), append(p.inputs, input{term: term{view: view{column: t.column}, fixed: t.fixed}})
	}
	in := &p.inputs[i]
	if k := slices.IndexFunc(in.functions, func(f []string) bool { return slices.Equal(f, t.functions) }); k >= 0 {
		return in.views[k]
	}
	in.views, in.functions = append(in.views, p.views), append(in.functions, t.functions)
	p.views++
	return p.views - 1
}

// A Dictionary numbers what training saw.
type Dictionary struct {
	Values []feature.Index // of each view
	// The attributes of each kind. A key is the number of the rule and of the
	// value of each of its terms, four bytes each.
	Keys [crf.Plain]feature.Index
	// Real key k stands for the attributes from Ends[k-1], or 0, up to Ends[k].
	Ends []int32
}

func (d *Dictionary) realAttributes(key int32) (start, end int32) {
	if key > 0 {
		start = d.Ends[key-1]
	}
	return start, d.Ends[key]
}

// name writes an attribute for people, as in "form[-1]=of|tag[0]=DT".
func (p *program) name(d *Dictionary, kind crf.Kind, attribute int32) string {
	id, dimension := attribute, ""
	if kind == crf.Real {
		i, _ := slices.BinarySearch(d.Ends, attribute+1)
		id = int32(i)
		if start, end := d.realAttributes(id); end-start > 1 {
			dimension = fmt.Sprintf("#%d", attribute-start+1)
		}
	}
	key := []byte(d.Keys[kind].Name(id))
	r := p.rules[binary.LittleEndian.Uint32(key)]
	var parts []string
	for _, term := range r.terms {
		if p.isReal(term) {
			parts = append(parts, term.String()+dimension)
			continue
		}
		key = key[4:]
		part, value := term.String(), d.Values[r.reads[0].source].Name(int32(binary.LittleEndian.Uint32(key)))
		if value != part || !term.fixed {
			part += "=" + value
		}
		parts, r.reads = append(parts, part), r.reads[1:]
	}
	return strings.Join(parts, "|")
}
