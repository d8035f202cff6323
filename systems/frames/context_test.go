package frames

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/tree"
)

// parsed builds a sentence from tokens written form/lemma/tag/head/relation.
func parsed(tokens string) data.Sentence {
	var s data.Sentence
	for token := range strings.FieldsSeq(tokens) {
		parts := strings.Split(token, "/")
		head, _ := strconv.Atoi(parts[3])
		s.Forms, s.Lemmas, s.Tags = append(s.Forms, parts[0]), append(s.Lemmas, parts[1]), append(s.Tags, parts[2])
		s.Heads, s.Relations = append(s.Heads, head-1), append(s.Relations, parts[4])
	}
	return s
}

const wantsToRun = "She/she/PRP/2/nsubj wants/want/VBZ/0/root to/to/TO/4/aux run/run/VB/2/xcomp " +
	"the/the/DT/6/det company/company/NN/4/dobj well/well/RB/4/advmod today/today/RB/4/advmod"

func TestPositions(t *testing.T) {
	s := parsed(wantsToRun)
	s.Items = []data.Item{{Span: data.TokenSpan(3), Type: "run.v"}}
	s.Answers = []data.Answer{{Label: "Managing", Arguments: []data.Argument{
		{Role: "Manager", Span: data.TokenSpan(0)}, {Role: "Business", Span: data.Span{{Start: 4, End: 6}}},
	}}}
	train := &data.Dataset{Sentences: []data.Sentence{s}, Convention: data.Stanford}
	for members, want := range map[string]string{
		"":                 "target[run]",
		"dependents":       "target[run] ↓aux[to] ↓dobj[company] ↓advmod[well today]",
		"paths":            "target[run] ↑xcomp↓nsubj[She] ↓dobj[company]",
		"dependents paths": "target[run] ↑xcomp↓nsubj[She] ↓aux[to] ↓dobj[company]×2 ↓advmod[well today]",
		"unit sentence":    "lemma[run] sentence[wants company well today] target[run]",
		"window":           "-1[to] +1[the] -2[wants] +2[company] before[wants] after[company well today] target[run]",
	} {
		c := Context{Positions: strings.Fields(members), TargetWord: true}
		paths := c.learnPaths(train)
		var got []string
		for _, p := range c.positions(s.Forms, tree.New(&s, data.Stanford), &s.Items[0], &paths) {
			got = append(got, fmt.Sprint(p.name, p.words)+map[bool]string{true: "×2"}[p.twice])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("context %q:\n got %s\nwant %s", members, strings.Join(got, " "), want)
		}
	}
}

func TestAWindowEndsWithItsSentence(t *testing.T) {
	for _, p := range (Context{Positions: []string{Window, Sentence}}).surroundings([]string{"Hurry"}, &data.Item{Span: data.TokenSpan(0)}) {
		if len(p.words) > 0 {
			t.Errorf("%s holds %q", p.name, p.words)
		}
	}
}

func TestFindingTargets(t *testing.T) {
	var inventory Inventory
	for _, unit := range []string{"have.v", "pick.v", "pick up.v", "part_(of body).n", "run.v", "Monday.n", "united.a"} {
		inventory.Units.AddString(unit)
	}
	s := parsed("They/they/PRP/3/nsubj have/have/VBP/3/aux picked/pick/VBN/0/root up/up/RP/3/prt united/unite/JJ/6/amod " +
		"parts/part/NNS/3/dobj Monday/monday/NNP/3/tmod runs/run/NNS/3/dep")
	units, parse := newSpellings(&inventory), tree.New(&s, data.Stanford)
	var got []string
	for _, item := range units.targets(parse) {
		got = append(got, item.Span.String()+" "+item.Type)
	}
	if want := []string{"3-4 pick up.v", "5 united.a", "6 part_(of body).n", "7 Monday.n"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if unit, known := units.name(parse, data.TokenSpan(7)); unit != "run.n" || known {
		t.Errorf("an unknown target is named %q", unit)
	}
}
