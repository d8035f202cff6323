package template

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/systems/learn/crf"
	"reprise/systems/step"
)

// heaviest returns the greatest positive weights of each label's attributes.
func (l *Labeller) heaviest(e *encoder) []step.Weight {
	const perLabel = 10
	type entry struct {
		kind      crf.Kind
		attribute int32
		weight    float64
	}
	tops := make([][]entry, l.Labels.Len())
	for _, kind := range []crf.Kind{crf.Binary, crf.Real} {
		l.Model.Each(kind, func(attribute int32, key crf.Key, weight float64) {
			top := tops[key.Label()]
			i := len(top)
			for i > 0 && weight > top[i-1].weight {
				i--
			}
			if weight > 0 && i < perLabel {
				tops[key.Label()] = slices.Insert(top[:min(len(top), perLabel-1)], i, entry{kind, attribute, weight})
			}
		})
	}
	var weights []step.Weight
	for label, top := range tops {
		for _, t := range top {
			weights = append(weights, step.Weight{Label: l.Labels.Name(int32(label)), Feature: e.name(t.kind, t.attribute), Value: t.weight})
		}
	}
	slices.SortStableFunc(weights, func(a, b step.Weight) int { return cmp.Compare(a.Label, b.Label) })
	return weights
}

// name writes an attribute that e has learnt, as in "form[-1]=of|tag[0]=DT".
func (e *encoder) name(kind crf.Kind, attribute int32) string {
	number, dimension := int(attribute), ""
	if kind == crf.Real {
		next, _ := slices.BinarySearch(e.Starts, attribute+1)
		if number = next - 1; e.Starts[next]-e.Starts[number] > 1 {
			dimension = fmt.Sprintf("#%d", attribute-e.Starts[number]+1)
		}
	}
	origin := e.origins[e.originOf[kind][number]:]
	r, values := e.rules[origin[0]], origin[1:]
	var parts []string
	for _, term := range r.terms {
		if e.isReal(term) {
			parts = append(parts, term.String()+dimension)
			continue
		}
		part, value := term.String(), e.Values[r.reads[0].source].Name(values[0])
		if value != part || !term.fixed {
			part += "=" + value
		}
		parts, r.reads, values = append(parts, part), r.reads[1:], values[1:]
	}
	return strings.Join(parts, "|")
}
