package roles

import (
	"fmt"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
)

// answer reads "Frame Role=0:2 Role=3:4+6:7", with ranges as Go slices them.
func answer(text string) data.Answer {
	fields := strings.Fields(text)
	a := data.Answer{Label: fields[0]}
	for _, field := range fields[1:] {
		role, ranges, _ := strings.Cut(field, "=")
		argument := data.Argument{Role: role}
		for part := range strings.SplitSeq(ranges, "+") {
			var r data.Range
			if _, err := fmt.Sscanf(part, "%d:%d", &r.Start, &r.End); err != nil {
				panic(err)
			}
			argument.Span = append(argument.Span, r)
		}
		a.Arguments = append(a.Arguments, argument)
	}
	return a
}

// judge scores one answer about "ran" in a sentence whose other words all hang from it.
func judge(t *testing.T, scorer, gold, predicted string) []metrics.Outcome {
	t.Helper()
	roles := []data.Role{{Name: "Mover", Type: data.Core}, {Name: "Path", Type: data.Core}, {Name: "Time", Type: "Peripheral"}, {Name: "Event", Type: "Core-Unexpressed"}}
	d := &data.Dataset{
		Lexicon: &data.Lexicon{Frames: []data.Frame{{Name: "Motion", Roles: roles}, {Name: "Operating", Roles: roles[2:]}}},
		Sentences: []data.Sentence{{
			Forms: strings.Fields("a b ran c d e f"), Heads: []int{2, 2, data.Root, 2, 2, 2, 2}, Relations: strings.Fields("x x x x x x x"),
			Items:   []data.Item{{Span: data.TokenSpan(2), Unscored: true}, {Span: data.TokenSpan(2)}},
			Answers: []data.Answer{answer("Operating Time=0:1"), answer(gold)},
		}},
	}
	settings := Defaults()
	settings.Scorer = scorer
	outcomes, err := settings.Score(d, [][]data.Answer{{answer("Motion"), answer(predicted)}})
	if err != nil {
		t.Fatal(err)
	}
	return outcomes
}

func TestScorers(t *testing.T) {
	for _, c := range []struct {
		name, scorer, gold, predicted string
		want                          [3]float64 // matched, predicted, gold
	}{
		{"only Core is worth a whole point", Auto, "Motion Mover=0:2 Time=3:4 Event=4:5", "Motion Mover=0:2 Time=3:4 Event=4:5", [3]float64{3, 3, 3}},
		{"a span must be exact", SemEval, "Motion Mover=0:2", "Motion Mover=1:2", [3]float64{1, 2, 2}},
		{"a wrong frame loses its roles", SemEval, "Motion Time=3:4", "Operating Time=3:4", [3]float64{0, 1.5, 1.5}},
		{"a role is core or not in the frame that has it", SemEval, "Motion Mover=0:1", "Operating Mover=0:1", [3]float64{0, 1.5, 2}},
		{"every piece is needed", SemEval, "Motion Mover=0:1+3:4", "Motion Mover=0:1", [3]float64{1, 2, 2}},
		{"a role named twice is one role", SemEval, "Motion Time=0:1+3:4", "Motion Time=3:4 Time=0:1", [3]float64{1.5, 1.5, 1.5}},
		{"each piece of a Path counts", SemEval, "Motion Path=3:4+5:6", "Motion Path=5:6", [3]float64{2, 2, 3}},

		{"a point for each argument", Auto, "run.01 ARG0=0:2 ARGM-TMP=3:4", "run.01 ARG0=0:2 ARGM-LOC=3:4", [3]float64{2, 3, 3}},
		{"a wrong roleset loses its arguments", PropBank, "run.01 ARG0=0:2", "run.02 ARG0=0:2", [3]float64{0, 2, 2}},

		{"the roleset does not matter", CoNLL2005, "run.01 ARG0=0:2", "run.02 ARG0=0:2", [3]float64{1, 1, 1}},
		{"the verb does not count", CoNLL2005, "run.01 V=2:3 C-V=3:4 ARG0=0:1", "run.01 V=2:3", [3]float64{0, 0, 1}},
		{"a continuation is part of its argument", CoNLL2005, "run.01 ARG1=0:1 C-ARG1=3:4", "run.01 ARG1=0:1", [3]float64{0, 1, 1}},
		{"pieces are continuations", CoNLL2005, "run.01 ARG1=0:1 C-ARG1=3:4", "run.01 ARG1=0:1+3:4", [3]float64{1, 1, 1}},
		{"it joins the latest", CoNLL2005, "run.01 ARGM-TMP=0:1 ARGM-TMP=1:2 C-ARGM-TMP=3:4", "run.01 ARGM-TMP=0:1", [3]float64{1, 1, 2}},
		{"or stands in for none", CoNLL2005, "run.01 C-ARG1=0:1 ARG1=3:4", "run.01 ARG1=0:1", [3]float64{1, 1, 2}},
		{"a reference stands alone", CoNLL2005, "run.01 ARG0=0:1 R-ARG0=1:2", "run.01 ARG0=0:1", [3]float64{1, 1, 2}},
	} {
		total := metrics.Tallies(judge(t, c.scorer, c.gold, c.predicted))[0].Counts
		if got := [3]float64{total.Matched, total.Predicted, total.Gold}; got != c.want {
			t.Errorf("%s: %s: got %v, want %v", c.scorer, c.name, got, c.want)
		}
	}
}

func TestAWrongLabelIsAMissAndAFalseAlarm(t *testing.T) {
	var rows []string
	for _, o := range judge(t, CoNLL2005, "run.01 ARG0=0:1 ARG1=3:5", "run.01 ARG2=0:1") {
		rows = append(rows, fmt.Sprintf("%s %s/%s echo=%t located=%v", o.Categories[0], o.Gold, o.Predicted, o.Echo(), o.Counts.Located))
	}
	// No rule proposes two dependents as one span, and that argument is missed like any other.
	want := "ARG0 ARG0/ARG2 echo=false located=1; ARG1 ARG1/ echo=false located=0; ARG2 ARG0/ARG2 echo=true located=0"
	if got := strings.Join(rows, "; "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
