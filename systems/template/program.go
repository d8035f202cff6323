package template

import (
	"slices"

	"reprise/data"
	"reprise/systems/learn/crf"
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
	lone  bool   // edges by itself, which fires twice for a token that is first and last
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
		r := rule{template: t, kind: crf.Binary, lone: i < len(features) && len(t.terms) == 1 && t.terms[0].String() == edges}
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
		i, p.inputs = len(p.inputs), append(p.inputs, input{column: t.column, fixed: t.fixed})
	}
	in := &p.inputs[i]
	if k := slices.IndexFunc(in.functions, func(f []string) bool { return slices.Equal(f, t.functions) }); k >= 0 {
		return in.views[k]
	}
	in.views, in.functions = append(in.views, p.views), append(in.functions, t.functions)
	p.views++
	return p.views - 1
}
