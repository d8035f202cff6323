package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"reprise/reports/mistakes"
	"reprise/reports/ordered"
	"reprise/reports/results"
	"reprise/reports/table"
)

func settingsTable(groups [2]*results.Group) *table.Table {
	t := &table.Table{Name: "settings", Caption: "Settings that differ.", Stubs: []string{"Setting"}, Columns: table.Titles("A", "B")}
	a, b := describe(groups[0]), describe(groups[1])
	for _, key := range slices.Sorted(slices.Values(ordered.Union(ordered.Keys(a), ordered.Keys(b)))) {
		ofA, ofB := strings.Join(a[key], ", "), strings.Join(b[key], ", ")
		if ofA != ofB {
			cells := []table.Cell{{Word: contrast(ofA, ofB)}, {Word: contrast(ofB, ofA)}}
			t.Rows = append(t.Rows, table.Row{Heads: table.Heads(key), Cells: cells})
		}
	}
	if t.Rows == nil {
		t.Caption = "The settings, data and code are the same."
	}
	return t
}

// describe returns what makes a group what it is: each key with the values that its runs have.
func describe(g *results.Group) map[string][]string {
	values := map[string][]string{}
	add := func(key, value string) { values[key] = ordered.Union(values[key], []string{value}) }
	for _, run := range g.Runs {
		for _, s := range run.Settings {
			add(s.Key, s.Value)
		}
		for _, s := range run.Sources {
			kind := "(data) "
			if s.Program {
				kind = "(code) "
			}
			add(kind+s.Name, fmt.Sprintf("%.12s", s.Digest))
		}
		if run.Seeded {
			add("(seeds)", strconv.Itoa(run.Seed))
		}
		add("(code)", fmt.Sprintf("%.12s", run.Code))
		add("(fitted on)", run.Training)
	}
	return values
}

// contrast shortens a list to the elements that another lacks. Any other value, and
// a list that differs only in its order, stays as it is.
func contrast(value, other string) string {
	list, others := elements(value), elements(other)
	own := ordered.Without(list, others...)
	if list == nil || len(own)+len(ordered.Without(others, list...)) == 0 {
		return cmp.Or(value, mistakes.NoLabel)
	}
	if shared := len(list) - len(own); shared > 0 {
		own = slices.Insert(own, 0, fmt.Sprintf("(%d shared)", shared))
	}
	return strings.Join(own, ", ")
}

// elements returns those of a setting that is a list of strings, and otherwise nil.
func elements(value string) (list []string) {
	if json.Unmarshal([]byte(value), &list) != nil {
		return nil
	}
	return list
}
