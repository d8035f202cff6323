// Package metrics turns answers into outcome rows, and outcome rows into scores.
//
// Every task's scorer yields [Outcome] rows that carry [Counts]. A [Metric] is a
// function of the counts summed over the rows of a category, so category breakdowns,
// intervals, significance tests and error listings work alike for all tasks.
// Everything here is a pure function.
package metrics

import (
	"embed"
	"slices"

	"reprise/data"
)

// Code is the source of this package, from which the runner derives the keys
// of the steps that use it.
//
//go:embed *.go
var Code embed.FS

// All is the category that holds every row.
const All = "all"

// A Kind says what an outcome row is about.
type Kind string

// The kinds of row.
const (
	Token Kind = "token" // a tag, an attachment or a modifier
	Span  Kind = "span"  // a chunk, an entity or a whole text
	Frame Kind = "frame"
	Role  Kind = "role"

	// Where a text may have several labels:
	LabelSet Kind = "text"  // all the labels of a text together
	Label    Kind = "label" // one of them
)

// An Outcome is one judged answer.
//
// Where categories are labels, a wrong label gives two rows: a miss in the gold
// label's category and a false alarm in the predicted label's. Both rows name
// both labels; see [Outcome.Echo].
type Outcome struct {
	Kind       Kind
	Sentence   int // the index of the sentence in the scored dataset
	Item       int // the index of the item in the sentence; for a chunk, its first token's
	Span       data.Span
	Categories []string // without All; see [Outcome.HasClass]
	Gold       string   // empty if nothing is annotated here
	Predicted  string   // empty if nothing was predicted here
	Confidence float64  // the probability of Predicted; zero if the system has none
	Counts     Counts
}

// Counts are the terms of the metrics. They are real-valued because SemEval
// gives half a point for a role that is not core.
type Counts struct {
	Matched   float64 // precision is Matched/Predicted
	Predicted float64
	Gold      float64 // recall is Matched/Gold
	Correct   float64 // accuracy is Correct/Items
	Items     float64
	Located   float64 // items whose place was found, whatever the label: the head, or a candidate span
}

// Add adds o to c.
func (c *Counts) Add(o Counts) {
	c.Matched += o.Matched
	c.Predicted += o.Predicted
	c.Gold += o.Gold
	c.Correct += o.Correct
	c.Items += o.Items
	c.Located += o.Located
}

// HasClass reports whether the row's first category is a class, such as its label.
func (o *Outcome) HasClass() bool {
	return len(o.Categories) > 0 && o.Counts.Gold+o.Counts.Predicted > 0
}

// Echo reports whether the row is the false alarm that accompanies a miss.
// Listings and confusion matrices skip it, so that a mistake shows once.
func (o *Outcome) Echo() bool {
	return o.Gold != "" && o.Counts.Gold == 0 && o.Counts.Items == 0
}

// In reports whether the row is in a category. Every row is in All, and in "".
func (o *Outcome) In(category string) bool {
	return category == "" || category == All || slices.Contains(o.Categories, category)
}

// Wrong reports whether the row lowers any score.
func (o *Outcome) Wrong() bool {
	c := o.Counts
	return c.Correct < c.Items || c.Matched < c.Predicted || c.Matched < c.Gold
}
