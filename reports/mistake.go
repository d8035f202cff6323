package reports

import (
	"cmp"
	"strings"

	"reprise/metrics"
	"reprise/reports/table"
	"reprise/runner/store"
)

// A passage is an item in its sentence.
type passage struct {
	ID     string
	Span   string
	Pieces []piece // nil if the words are not to be had
}

type piece struct {
	Text   string
	Marked bool
}

// contextWords is how much of a long sentence shows on each side of a span.
const contextWords = 25

func newPassage(o *metrics.Outcome, sentences []store.Sentence, withWords bool) passage {
	var s store.Sentence
	if o.Sentence < len(sentences) {
		s = sentences[o.Sentence]
	}
	p := passage{ID: s.ItemID(o.Item), Span: o.Span.String()}
	if !withWords || s.Words == nil {
		return p
	}
	from, to := 0, min(len(s.Words), 8*contextWords)
	if len(o.Span) > 0 {
		from = max(0, o.Span[0].Start-contextWords)
		to = min(len(s.Words), o.Span[len(o.Span)-1].End+contextWords, from+8*contextWords)
	}
	if from > 0 {
		p.Pieces = append(p.Pieces, piece{Text: "…"})
	}
	for start := from; start < to; {
		end, marked := start+1, o.Span.Contains(start)
		for end < to && o.Span.Contains(end) == marked {
			end++
		}
		p.Pieces, start = append(p.Pieces, piece{table.OneLine(strings.Join(s.Words[start:end], " ")), marked}), end
	}
	if to < len(s.Words) {
		p.Pieces = append(p.Pieces, piece{Text: "…"})
	}
	return p
}

// text puts the span in double brackets.
func (p passage) text() string {
	var parts []string
	for _, piece := range p.Pieces {
		if piece.Marked {
			piece.Text = "[[" + piece.Text + "]]"
		}
		parts = append(parts, piece.Text)
	}
	return strings.Join(parts, " ")
}

func goldLabel(o *metrics.Outcome) string { return cmp.Or(o.Gold, noLabel) }

// predictedLabel says so where the label is right and something else is not,
// such as a dependent's head or a role's frame.
func predictedLabel(gold, predicted string, wrong bool) string {
	if wrong && predicted == gold {
		return predicted + " (wrongly attached)"
	}
	return cmp.Or(predicted, noLabel)
}

// A mistake is a wrong row, in the run that it came from.
type mistake struct {
	*metrics.Outcome
	run *store.Run
}

// mistakes returns the wrong answers of a group's first seed that pass a filter,
// each once. A wrong label is in the category of the gold and of the predicted one.
func (r *Report) mistakes(g *group, category string, keep func(*metrics.Outcome) bool) []mistake {
	var found []mistake
	for _, run := range g.seeds[0] {
		rows := r.rows(run)
		for i := range rows {
			o := &rows[i]
			echoed := i+1 < len(rows) && rows[i+1].Echo() && inCategory(&rows[i+1], category)
			if o.Wrong() && !o.Echo() && (inCategory(o, category) || echoed) && keep(o) {
				found = append(found, mistake{o, run})
			}
		}
	}
	return found
}

// A locator finds the sentences of rows, reading each dataset once.
type locator struct {
	*Report
	byGold map[string][]store.Sentence
}

func (r *Report) locator() locator { return locator{r, map[string][]store.Sentence{}} }

// passage shows a licensed corpus's words only if local is set.
func (l locator) passage(m mistake, local bool) passage {
	e := m.run.Evaluation
	sentences, ok := l.byGold[e.Gold]
	if !ok {
		var err error
		sentences, err = l.results.Sentences(e)
		l.fail(err)
		l.byGold[e.Gold] = sentences
	}
	return newPassage(m.Outcome, sentences, local || e.Open)
}
