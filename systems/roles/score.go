package roles

import (
	"slices"

	"reprise/data"
	"reprise/data/tree"
	"reprise/metrics"
)

// The values of the setting "scorer".
const (
	Auto      = "auto"      // SemEval for FrameNet's roles, and PropBank for numbered ones
	SemEval   = "semeval"   // SemEval-2007 task 19, full structure
	PropBank  = "propbank"  // a point for each roleset, and for each argument under the right roleset
	CoNLL2005 = "conll2005" // arguments alone
)

// The categories. PropBank's arguments have their labels instead of the last two.
const (
	FrameCategory = "frame"
	RoleCategory  = "role" // every argument
	Core          = "core"
	NonCore       = "non_core"
)

// A scorer is one of the three ways of counting.
type scorer struct {
	name    string
	lexicon *data.Lexicon
	rules   []tree.Rule
}

// score judges the frame and the arguments of every scored item. Only the rows
// of gold arguments count as Items, so candidate recall is the share of those
// whose every piece the rules propose.
func (c scorer) score(gold *data.Dataset, answers [][]data.Answer) []metrics.Outcome {
	var outcomes []metrics.Outcome
	for i := range gold.Sentences {
		s := &gold.Sentences[i]
		var parsed *tree.Tree
		if s.Heads != nil && s.Items != nil {
			parsed = tree.New(s, gold.Convention)
		}
		for k, item := range s.Items {
			if item.Unscored {
				continue
			}
			var candidates []tree.Candidate
			if parsed != nil {
				candidates = parsed.Candidates(item.Span, c.rules)
			}
			want, got := s.Answers[k], answers[i][k]
			if c.name != CoNLL2005 {
				outcomes = append(outcomes, frameRow(metrics.Outcome{Sentence: i, Item: k, Span: item.Span}, want, got))
			}
			outcomes = c.appendRoles(outcomes, metrics.Outcome{Kind: metrics.Role, Sentence: i, Item: k}, want, got, candidates)
		}
	}
	return outcomes
}

func frameRow(row metrics.Outcome, want, got data.Answer) metrics.Outcome {
	row.Kind, row.Categories = metrics.Frame, []string{FrameCategory}
	row.Gold, row.Predicted, row.Confidence = want.Label, got.Label, got.Confidence
	row.Counts.Gold = 1
	if got.Label != "" {
		row.Counts.Predicted = 1
	}
	if got.Label == want.Label {
		row.Counts.Matched = 1
	}
	return row
}

// appendRoles adds a row for each gold argument, and for each false alarm.
func (c scorer) appendRoles(outcomes []metrics.Outcome, row metrics.Outcome, want, got data.Answer, candidates []tree.Candidate) []metrics.Outcome {
	// Under the wrong frame nothing is right, so a row names each role's frame.
	sameFrame := c.name == CoNLL2005 || got.Label == want.Label
	name := func(frame, role string) string {
		if sameFrame {
			return role
		}
		return frame + ":" + role
	}
	predicted, before := c.arguments(got), len(outcomes)
	for _, a := range c.arguments(want) {
		miss := row
		points := c.describe(&miss, want.Label, a)
		miss.Gold, miss.Counts = name(want.Label, a.Role), metrics.Counts{Gold: points, Items: 1}
		if proposed(a.Span, candidates) {
			miss.Counts.Located = 1
		}
		i := slices.IndexFunc(predicted, func(p data.Argument) bool { return slices.Equal(p.Span, a.Span) && p.Role == a.Role })
		if i >= 0 && sameFrame {
			miss.Predicted, miss.Counts.Matched, miss.Counts.Predicted, miss.Counts.Correct = a.Role, points, points, 1
			predicted = slices.Delete(predicted, i, i+1)
		}
		outcomes = append(outcomes, miss)
	}
	misses := outcomes[before:]
	var alarms []metrics.Outcome
	for _, p := range predicted {
		alarm := row
		alarm.Counts.Predicted = c.describe(&alarm, got.Label, p)
		alarm.Predicted = name(got.Label, p.Role)
		// A wrong label on a gold span is one mistake, of which both rows name both labels.
		if i := slices.IndexFunc(misses, func(o metrics.Outcome) bool { return o.Predicted == "" && slices.Equal(o.Span, p.Span) }); i >= 0 {
			misses[i].Predicted, alarm.Gold = alarm.Predicted, misses[i].Gold
		}
		alarms = append(alarms, alarm)
	}
	return append(outcomes, alarms...)
}

// arguments returns what is scored of an answer, one argument for each score.
func (c scorer) arguments(answer data.Answer) []data.Argument {
	if c.name != SemEval {
		return byContinuation(pieces(answer.Arguments, true))
	}
	// A Path may be traced in several steps, and each counts by itself.
	var steps []data.Argument
	others := slices.DeleteFunc(pieces(answer.Arguments, false), func(p piece) bool {
		if p.label == "Path" {
			steps = append(steps, data.Argument{Role: p.label, Span: data.Span{p.Range}})
		}
		return p.label == "Path"
	})
	return append(byRole(others), steps...)
}

// describe gives a row the span and the categories of an argument, and returns
// the points that it is worth.
func (c scorer) describe(row *metrics.Outcome, frame string, a data.Argument) (points float64) {
	category, points := metrics.LabelCategory(a.Role), 1.0
	if c.name == SemEval {
		category = Core
		if !isCore(c.lexicon, frame, a.Role) {
			category, points = NonCore, 0.5
		}
	}
	row.Span, row.Categories = a.Span, []string{category, RoleCategory}
	return points
}

func proposed(span data.Span, candidates []tree.Candidate) bool {
	return !slices.ContainsFunc(span, func(r data.Range) bool {
		return !slices.ContainsFunc(candidates, func(c tree.Candidate) bool { return c.Range == r })
	})
}
