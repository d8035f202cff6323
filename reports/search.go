package reports

import (
	"cmp"
	"fmt"
	"slices"

	"reprise/metrics"
	"reprise/reports/table"
	"reprise/runner/store"
)

// A search is the points from which one system's settings were chosen.
type search struct {
	place     place
	outerFold int // the fold that it chose for, if any
	points    []*group
}

func (r *Report) indexSearches(runs []*store.Run) {
	type key struct {
		place     place
		outerFold int
	}
	var keys []key
	names, byPoint := map[key]*set{}, map[key]map[string][]*store.Run{}
	for _, run := range runs {
		k := key{placeOf(run), run.OuterFold}
		if names[k] == nil {
			keys, names[k], byPoint[k] = append(keys, k), &set{}, map[string][]*store.Run{}
		}
		names[k].add(run.Point)
		byPoint[k][run.Point] = append(byPoint[k][run.Point], run)
	}
	for _, k := range keys {
		s := &search{place: k.place, outerFold: k.outerFold}
		for _, name := range names[k].list {
			s.points = append(s.points, newGroup(k.place, byPoint[k][name], 0))
		}
		r.searches = append(r.searches, s)
	}
}

// chosen returns the point that the search chose, or nil if it is unfinished.
func (s *search) chosen() *group {
	if i := slices.IndexFunc(s.points, func(g *group) bool { return g.runs[0].Chosen }); i >= 0 {
		return s.points[i]
	}
	return nil
}

// searchFailed reports whether a system has no runs because its search is unfinished.
func (r *Report) searchFailed(a address) bool {
	return slices.ContainsFunc(r.searches, func(s *search) bool {
		return s.place[bySystem] == a[bySystem] && s.place[bySetup] == a[bySetup] && s.chosen() == nil
	})
}

// criterion is the address by which a search chooses.
func (r *Report) criterion(s *search) address {
	return s.place.at(cmp.Or(r.Select.Category, metrics.All), cmp.Or(r.Select.Metric, r.Metrics[0].Name))
}

func (r *Report) searchName(s *search) string {
	return "search" + r.suffix(s.place.at("", ""), bySystem, byVariant, bySetup)
}

// searchTable lists the points, the best first.
func (r *Report) searchTable(s *search) *table.Table {
	a, u := r.criterion(s), newUnit(nil, nil)
	t := &table.Table{
		Name:    r.searchName(s),
		Caption: sentence("The search's points. " + r.quantity(a, true) + r.context(a)),
		Stubs:   r.searchedKeys(s),
		Columns: [][]table.Head{r.heads(a, []dimension{byMetric}), table.Heads("Chosen")},
	}
	scores := map[*group]score{}
	for _, g := range s.points {
		scores[g] = g.score(a[byCategory], r.metric(a[byMetric]))
	}
	for _, g := range slices.SortedStableFunc(slices.Values(s.points), func(a, b *group) int { return cmp.Compare(scores[b].mean, scores[a].mean) }) {
		run, score := g.runs[0], scores[g]
		row := table.Row{Cells: []table.Cell{{Figure: u.figure(score.mean), Word: score.word(), Notes: score.cautions, Bold: run.Chosen}, {}}}
		for _, key := range t.Stubs {
			row.Heads = append(row.Heads, table.Head{Key: run.Point, Text: run.Setting(key)})
		}
		if run.Chosen {
			row.Cells[1].Word = "yes"
		}
		t.Rows = append(t.Rows, row)
	}
	if run := s.points[0].runs[0]; run.Seeded {
		t.Notes = append(t.Notes, fmt.Sprintf("Each point was fitted with seed %d.", run.Seed))
	}
	return t
}

func (r *Report) searchedKeys(s *search) []string {
	if system := r.system(s.place[bySystem]); system != nil {
		return system.Searched
	}
	return nil
}
