package reports

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"reprise/experiments"
	"reprise/metrics"
	"reprise/metrics/stats"
	"reprise/reports/table"
)

// Errors writes where the first seed of some runs goes wrong: the confusions by
// frequency, the wrong items in their sentences and, for a linear model, the
// heaviest features. Unless the query names a split, it takes test only if
// nothing else was scored.
func Errors(w io.Writer, runs *Runs, q Query) error {
	r, split := runs.report, cmp.Or(q.Split, runs.splits()[0])
	g, err := runs.on(split)
	if err != nil {
		return err
	}
	if _, err := r.categoriesOf(q.Category, g); err != nil {
		return err
	}
	if err := r.checkLabels(g, q); err != nil {
		return err
	}
	wrong := r.mistakes(g, q.Category, q.passes)
	confusions := confusionTable(wrong, q)
	confusions.Notes = slices.Concat(confusions.Notes, g.cautions)
	if len(g.seeds) > 1 {
		confusions.Notes = append(confusions.Notes, fmt.Sprintf("Seed %d only, of %d.", g.runs[0].Seed, len(g.seeds)))
	}
	tables := []*table.Table{confusions, r.listing("errors", "Wrong answers", wrong, q)}
	if t := r.heaviest(g, q); t != nil {
		tables = append(tables, t)
	}
	if r.err != nil {
		return r.err
	}
	if q.Format = cmp.Or(q.Format, "text"); q.Format == "text" {
		fmt.Fprintf(w, "%s,%s\n\n", table.OneLine(runs.name), r.on(split))
	}
	return printListing(w, q.Format, r.Name, tables)
}

func (q Query) passes(o *metrics.Outcome) bool {
	gold, predicted := goldLabel(o), cmp.Or(o.Predicted, noLabel)
	return cmp.Or(q.Gold, gold) == gold && cmp.Or(q.Predicted, predicted) == predicted && (q.Label == "" || q.Label == gold || q.Label == predicted)
}

// checkLabels refuses a misspelt label, which would look like one without errors.
func (r *Report) checkLabels(g *group, q Query) error {
	if q.Gold+q.Predicted+q.Label == "" {
		return nil
	}
	labels := set{}
	labels.add(noLabel)
	for _, o := range r.pooled(g.seeds[0]) {
		labels.add(o.Gold, o.Predicted)
	}
	for _, label := range distinct([]string{q.Gold, q.Predicted, q.Label}) {
		if !labels.seen[label] {
			return fmt.Errorf("no item has the label %q%s", label, experiments.Suggest(label, labels.list))
		}
	}
	return nil
}

func confusionTable(wrong []mistake, q Query) *table.Table {
	rows := make([]metrics.Outcome, len(wrong))
	for i, m := range wrong {
		rows[i] = *m.Outcome
	}
	confusions := stats.Confusions(rows)
	t := &table.Table{
		Name: "confusions", Caption: counted("Confusions by frequency", q.limited(len(confusions)), len(confusions)),
		Stubs: []string{"Kind"}, Columns: titles("Gold", "Predicted", "Count", "Share (%)"),
	}
	for _, c := range confusions[:q.limited(len(confusions))] {
		t.Rows = append(t.Rows, table.Row{Heads: table.Heads(string(c.Kind)), Cells: []table.Cell{
			{Word: cmp.Or(c.Gold, noLabel)}, {Word: predictedLabel(c.Gold, c.Predicted, true)},
			whole(c.Count), {Figure: table.Round(100*float64(c.Count)/float64(len(wrong)), 1)},
		}})
	}
	return t
}

func counted(caption string, shown, all int) string {
	if shown < all {
		return fmt.Sprintf("%s (the first %d of %d; --limit 0 lists all).", caption, shown, all)
	}
	return fmt.Sprintf("%s (%d).", caption, all)
}

// The columns of a listing.
var listingTitles = []string{"Tokens", "Category", "Gold", "Predicted", "Confidence", "Sentence"}

// listing shows wrong rows in their sentences, also those of a licensed corpus
// if its words are at hand.
func (r *Report) listing(name, caption string, wrong []mistake, q Query) *table.Table {
	n := q.limited(len(wrong))
	t := &table.Table{Name: name, Caption: counted(caption, n, len(wrong)), Stubs: []string{"Item"}, Columns: titles(listingTitles...)}
	locator := r.locator()
	for _, m := range wrong[:n] {
		p := locator.passage(m, true)
		cells := []table.Cell{
			{Word: p.Span}, {Word: strings.Join(m.Categories, ", ")},
			{Word: goldLabel(m.Outcome)}, {Word: predictedLabel(m.Gold, m.Predicted, true)}, {}, {Word: p.text()},
		}
		if m.Confidence > 0 {
			cells[4].Figure = table.Round(m.Confidence, 3)
		}
		if p.Pieces == nil {
			t.Notes = []string{"The database holds no text of this corpus, and nor does the cache; run the experiment again to see the sentences."}
		}
		t.Rows = append(t.Rows, table.Row{Heads: table.Heads(p.ID), Cells: cells})
	}
	if r.sample && n > 0 {
		t.Notes = append(t.Notes, sampleNote)
	}
	return t
}

// heaviest lists the weights that the model reported, for each label that the
// query names, and nil if there are none.
func (r *Report) heaviest(g *group, q Query) *table.Table {
	weights, err := r.results.Heaviest(g.runs[0].Evaluation)
	r.fail(err)
	t := &table.Table{Name: "features", Caption: "The heaviest features of each label.", Stubs: []string{"Label", "Feature"}, Columns: titles("Weight")}
	asked, perLabel := distinct([]string{q.Gold, q.Predicted, q.Label}), map[string]int{}
	var labels set
	for _, w := range weights {
		// A span's label is the end of its tokens' labels, as NP is of B-NP.
		if asked != nil && !slices.ContainsFunc(asked, func(l string) bool { return w.Label == l || strings.HasSuffix(w.Label, "-"+l) }) {
			continue
		}
		labels.add(w.Label)
		if perLabel[w.Label]++; q.Limit == 0 || perLabel[w.Label] <= min(q.Limit, 10) && slices.Contains(labels.list[:q.limited(len(labels.list))], w.Label) {
			t.Rows = append(t.Rows, table.Row{Heads: table.Heads(w.Label, w.Feature), Cells: []table.Cell{table.Number(table.Signed(w.Value, 3))}})
		}
	}
	if len(t.Rows) == 0 {
		return nil
	}
	if shown := q.limited(len(labels.list)); shown < len(labels.list) {
		t.Notes = append(t.Notes, fmt.Sprintf("The first %d of %d labels; --label picks one.", shown, len(labels.list)))
	}
	if g.runs[0].Fold > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("Of the model of fold %d.", g.runs[0].Fold))
	}
	return t
}

// printListing is like printTables, but as text it gives each item of a listing a
// paragraph, since a sentence is too long for a column.
func printListing(w io.Writer, format, experiment string, tables []*table.Table) error {
	for _, t := range tables {
		t.Label = "tab:" + t.Name
	}
	if format != "text" {
		return printTables(w, format, experiment, tables)
	}
	var b strings.Builder
	for _, t := range tables {
		if len(t.Rows) > 0 && t.Stubs[0] != "Item" {
			b.WriteString(t.Text() + "\n")
			continue
		}
		b.WriteString(t.Caption + "\n")
		for _, row := range t.Rows {
			c := row.Cells
			line := fmt.Sprintf("%s  gold %s, predicted %s", row.Heads[0].Text, c[2].Word, c[3].Word)
			if c[4].Figure != "" {
				line += " (" + c[4].Figure + ")"
			}
			if c[1].Word != "" && c[1].Word != c[2].Word && c[1].Word != c[3].Word {
				line += "  in " + c[1].Word
			}
			fmt.Fprintf(&b, "  %s\n      %s\n", table.OneLine(line), cmp.Or(c[5].Word, "tokens "+c[0].Word))
		}
		for _, note := range t.Notes {
			b.WriteString(table.OneLine(note) + "\n")
		}
		b.WriteString("\n")
	}
	_, err := io.WriteString(w, b.String())
	return err
}
