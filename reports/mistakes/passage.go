package mistakes

import (
	"strings"

	"reprise/metrics"
	"reprise/reports/results"
	"reprise/reports/table"
	"reprise/runner/store"
)

// A Passage is an item in its sentence.
type Passage struct {
	ID     string
	Span   string
	Pieces []Piece // nil if the words are not to be had
}

// A Piece is some words of a passage, which are all inside the span or all outside it.
type Piece struct {
	Text   string
	Marked bool
}

// contextWords is how much of a long sentence shows on each side of a span.
const contextWords = 25

// A Locator finds the passages of an experiment's mistakes. It reads each dataset once.
type Locator struct {
	Experiment *results.Experiment
	Licensed   bool // also show the words of a corpus that is not open

	byGold map[string][]store.Sentence
}

// Passage returns a mistake in its sentence.
func (l *Locator) Passage(m Mistake) Passage {
	if l.byGold == nil {
		l.byGold = map[string][]store.Sentence{}
	}
	evaluation := m.Run.Evaluation
	sentences, ok := l.byGold[evaluation.Gold]
	if !ok {
		sentences = l.Experiment.Sentences(m.Run)
		l.byGold[evaluation.Gold] = sentences
	}
	var s store.Sentence
	if m.Sentence < len(sentences) {
		s = sentences[m.Sentence]
	}
	p := Passage{ID: s.ItemID(m.Item), Span: m.Span.String()}
	if s.Words != nil && (l.Licensed || evaluation.Open) {
		p.Pieces = pieces(m.Outcome, s.Words)
	}
	return p
}

func pieces(o *metrics.Outcome, words []string) []Piece {
	from, to := 0, min(len(words), 8*contextWords)
	if len(o.Span) > 0 {
		from = max(0, o.Span[0].Start-contextWords)
		to = min(len(words), o.Span[len(o.Span)-1].End+contextWords, from+8*contextWords)
	}
	var all []Piece
	if from > 0 {
		all = append(all, Piece{Text: "…"})
	}
	for start := from; start < to; {
		end, marked := start+1, o.Span.Contains(start)
		for end < to && o.Span.Contains(end) == marked {
			end++
		}
		all = append(all, Piece{table.OneLine(strings.Join(words[start:end], " ")), marked})
		start = end
	}
	if to < len(words) {
		all = append(all, Piece{Text: "…"})
	}
	return all
}

// Text puts the span in double brackets.
func (p Passage) Text() string {
	var parts []string
	for _, piece := range p.Pieces {
		if piece.Marked {
			piece.Text = "[[" + piece.Text + "]]"
		}
		parts = append(parts, piece.Text)
	}
	return strings.Join(parts, " ")
}
