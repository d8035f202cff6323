package sequence

import (
	"reprise/data"
	"reprise/metrics"
	"reprise/systems/task"
)

// Score implements [task.Task]. Tags give a row for each token, in the category
// of its tag. Spans give token rows, which count towards accuracy alone, and
// span rows, which count towards precision and recall, both by the span's type.
func (Task) Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error) {
	var outcomes []metrics.Outcome
	categories := typeCategories{}
	for i := range gold.Sentences {
		s := &gold.Sentences[i]
		notation := notationOf(s)
		for k, answer := range answers[i] {
			row := metrics.Outcome{
				Kind: metrics.Token, Sentence: i, Item: k, Span: s.Items[k].Span,
				Gold: s.Answers[k].Label, Predicted: answer.Label, Confidence: answer.Confidence,
			}
			if notation == tags {
				outcomes = metrics.AppendLabelled(outcomes, row, row.Gold == row.Predicted)
				continue
			}
			row.Categories, row.Counts.Items = categories.of(notation.mark(row.Gold).spanType), 1
			if row.Gold == row.Predicted {
				row.Counts.Correct = 1
			}
			outcomes = append(outcomes, row)
		}
		if notation != tags {
			outcomes = appendSpans(outcomes, i, s, answers[i], categories)
		}
	}
	return outcomes, nil
}

// typeCategories lets the rows of a type share their list of categories.
type typeCategories map[string][]string

func (c typeCategories) of(spanType string) []string {
	if spanType != "" && c[spanType] == nil {
		c[spanType] = []string{metrics.LabelCategory(spanType)}
	}
	return c[spanType]
}

// appendSpans judges a sentence's spans, in the order of their tokens.
func appendSpans(outcomes []metrics.Outcome, sentence int, s *data.Sentence, answers []data.Answer, categories typeCategories) []metrics.Outcome {
	gold, found := notationOf(s).spans(s.Answers), notationOf(s).spans(answers)
	for len(gold)+len(found) > 0 {
		same := len(gold) > 0 && len(found) > 0 && gold[0].Range == found[0].Range
		takeGold := same || len(found) == 0 || len(gold) > 0 && gold[0].Start <= found[0].Start
		row := metrics.Outcome{Kind: metrics.Span, Sentence: sentence}
		var extent data.Range
		if takeGold {
			extent, row.Gold, gold = gold[0].Range, gold[0].spanType, gold[1:]
		}
		if same || !takeGold {
			extent, row.Predicted, found = found[0].Range, found[0].spanType, found[1:]
			row.Confidence = 1
			for _, answer := range answers[extent.Start:extent.End] {
				row.Confidence = min(row.Confidence, answer.Confidence)
			}
		}
		row.Item, row.Span = extent.Start, data.Span{extent}

		add := func(spanType string, counts metrics.Counts) {
			if spanType != "" {
				row.Categories, row.Counts = categories.of(spanType), counts
				outcomes = append(outcomes, row)
			}
		}
		if row.Gold == row.Predicted {
			add(row.Gold, metrics.Counts{Matched: 1, Predicted: 1, Gold: 1})
			continue
		}
		add(row.Gold, metrics.Counts{Gold: 1})
		add(row.Predicted, metrics.Counts{Predicted: 1})
	}
	return outcomes
}

// Classes implements [task.ClassFinder]. A system that has learnt a type of span knows
// it under every prefix.
func (Task) Classes(item *data.Item, answer data.Answer) []task.Class {
	n := notation(item.Type)
	switch {
	case n == tags:
		return task.LabelClasses(answer)
	case answer.Label == outside:
		return nil
	}
	return []task.Class{{Kind: "span type", Name: n.mark(answer.Label).spanType}}
}

// WhatIsScored implements [task.ScoreExplainer].
func (Task) WhatIsScored(train *data.Dataset) string {
	switch notationOf(&train.Sentences[0]) {
	case prefixed:
		return "whole spans, except that accuracy counts tokens"
	case bare:
		return "whole spans, each a run of tokens with one label, except that accuracy counts tokens"
	}
	return "tokens, each by its tag"
}
