// Package ordered keeps distinct names in a fixed order, so that the same results
// always give the same report.
package ordered

import (
	"maps"
	"slices"
)

// A Set keeps distinct strings in the order in which they came. It ignores the
// empty string. The zero Set is empty and ready.
type Set struct {
	List []string
	seen map[string]bool
}

// Add appends the values that are new.
func (s *Set) Add(values ...string) {
	for _, value := range values {
		if value == "" || s.seen[value] {
			continue
		}
		if s.seen == nil {
			s.seen = map[string]bool{}
		}
		s.seen[value] = true
		s.List = append(s.List, value)
	}
}

// Has reports whether a value has been added.
func (s *Set) Has(value string) bool { return s.seen[value] }

// Union joins lists, without repeats and empty strings.
func Union(lists ...[]string) []string {
	var s Set
	for _, list := range lists {
		s.Add(list...)
	}
	return s.List
}

// Of returns the values without repeats and empty strings.
func Of(values ...string) []string { return Union(values) }

// Without returns a copy of a list that lacks some values.
func Without(list []string, values ...string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(value string) bool { return slices.Contains(values, value) })
}

// Keys returns a map's keys: those of a list in its order, and then the rest sorted.
func Keys[V any](m map[string]V, order ...string) []string {
	return slices.DeleteFunc(Union(order, slices.Sorted(maps.Keys(m))), func(key string) bool {
		_, ok := m[key]
		return !ok
	})
}

// Or returns the list, or the usual values if it is empty.
func Or(list []string, usual ...string) []string {
	if len(list) > 0 {
		return list
	}
	return usual
}
