package task

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"reprise/data"
)

// labelled makes a text for each word. A comma separates its labels, and a hyphen means none.
func labelled(labels string) *data.Dataset {
	d := &data.Dataset{}
	for i, label := range strings.Fields(labels) {
		answer := data.AnswerWith(strings.Split(label, ",")...)
		if label == "-" {
			answer = data.Answer{}
		}
		d.Sentences = append(d.Sentences, data.Sentence{ID: fmt.Sprint(i + 1), Items: data.TokenItems(1), Answers: []data.Answer{answer}})
	}
	return d
}

// verdict spells what a check returned.
func verdict(footnotes []string, err error) string {
	if err != nil {
		return "stop: " + err.Error()
	}
	return "go on: " + strings.Join(footnotes, " ") + "$"
}

func wantVerdict(t *testing.T, labels, got, want string) {
	t.Helper()
	action, detail, _ := strings.Cut(want, ": ")
	if !strings.HasPrefix(got, action) || !strings.Contains(got, detail) {
		t.Errorf("%s:\n got %s\nwant %s", labels, got, want)
	}
}

func TestHeldOutLabelsThatTrainingLacks(t *testing.T) {
	train := labelled("pos neg 1")
	train.Lexicon = &data.Lexicon{Frames: []data.Frame{{Name: "listed"}}}
	for labels, want := range map[string]string{
		"pos neg,1 - listed":       "go on: : $",
		"pos neg mixed":            `go on: The training data lacks the label in 1 of 3 cases in test, such as "mixed" at item 3#1.$`,
		"pos neg,1.0":              `go on: "1.0" at item 2#1, which looks like "1"`,
		"Pos Neg neg":              `stop: 2 of 3 cases in test, such as "Pos" at item 1#1, which looks like "pos"`,
		"-1 -1":                    `stop: every label in test is "-1", which the training data lacks. If the labels were withheld`,
		"- -":                      "stop: no item of test has a label to find",
		strings.Repeat("pos ", 20): `go on: Every label in test is "pos"`,
	} {
		wantVerdict(t, labels, verdict(NewKnownLabels(nil, train).CheckHeldOut(data.Test, labelled(labels))), want)
	}
}

func TestAnswersThatTheDataLacks(t *testing.T) {
	gold := labelled("pos neg new")
	known := NewKnownLabels(nil, labelled("pos neg"), gold)
	for labels, want := range map[string]string{
		"pos neg new":         "go on: : $",
		"- - -":               "go on: : $",
		"pos ne neg":          `go on: in 1 of 3 cases, such as "ne" at item 2#1. These answers count as wrong.`,
		"LABEL_1 LABEL_0 neg": `stop: in 2 of 3 cases, such as "LABEL_1" at item 1#1`,
	} {
		wantVerdict(t, labels, verdict(known.CheckAnswers(gold, labelled(labels).Answers(), false)), want)
	}
	for n, want := range map[int]string{1: "go on: in 1 of 1 cases", manyCases: "stop: in 20 of 20 cases"} {
		fold, stray := labelled(strings.Repeat("pos ", n)), labelled(strings.Repeat("maybe ", n))
		wantVerdict(t, "a fold", verdict(known.CheckAnswers(fold, stray.Answers(), true)), want)
	}
}

func TestLabelsThatCrossValidationCannotLearn(t *testing.T) {
	for labels, want := range map[string]string{
		"a a b b": "go on: : $",
		"a a b":   `go on: No other sentence has the same label in 1 of 3 cases, such as "b"`,
		"a b c d e f g h i j k l m n o p q r s t": "stop: check which column holds the labels",
	} {
		all := labelled(labels)
		wantVerdict(t, labels, verdict(NewKnownLabels(nil, all).CheckCrossValidation(all)), want)
	}
}

func TestLookalikes(t *testing.T) {
	for labels, want := range map[string]string{
		"good bad":                     "go on: : $",
		"Good good":                    `go on: The labels "Good" and "good" look like one, but count as two.`,
		"1 1.0 ok o\u200bk no \uff4eo": "go on: 3 pairs of labels",
	} {
		wantVerdict(t, labels, verdict(NewKnownLabels(nil, labelled(labels)).Lookalikes(), nil), want)
	}
}

func TestLabelsAndRolesAreComparedInNFC(t *testing.T) {
	answers := func(name string) []data.Answer {
		return []data.Answer{{Label: name, Head: 2, Arguments: []data.Argument{{Role: name}}}, data.AnswerWith(name, "tea"), {}}
	}
	given := answers("cafe\u0301")
	if got := NormalAnswers(given); !reflect.DeepEqual(got, answers("caf\u00e9")) || !reflect.DeepEqual(given, answers("cafe\u0301")) {
		t.Errorf("got %+v, and the given answers became %+v", got, given)
	}
}
