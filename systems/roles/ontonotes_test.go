package roles

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/data/conllu/conllutest"
	"reprise/metrics"
	"reprise/systems/frames"
	"reprise/systems/syntax"
	"reprise/systems/task/tasktest"
)

// inColumns writes sentences as the CoNLL-2012 shared task does.
func inColumns(document string, sentences []data.Sentence) string {
	var text strings.Builder
	for _, s := range sentences {
		rolesets := slices.Repeat([]string{"- -"}, len(s.Forms))
		cells := make([]string, len(s.Forms))
		for k, item := range s.Items {
			column, verb := slices.Repeat([]string{"*"}, len(s.Forms)), item.Span[0].Start
			rolesets[verb], column[verb] = strings.Replace(s.Answers[k].Label, ".", " ", 1), "(V*)"
			for _, p := range pieces(s.Answers[k].Arguments, true) {
				column[p.Start] = "(" + p.label + "*"
				column[p.End-1] += ")"
			}
			for i, cell := range column {
				cells[i] += cell + " "
			}
		}
		for i, form := range s.Forms {
			fmt.Fprintln(&text, document, 0, i, form, s.Tags[i], "*", rolesets[i], "- - *", cells[i], "-")
		}
		text.WriteString("\n")
	}
	return text.String()
}

// The sample, laid out as OntoNotes is, gives the sample's results.
func TestOntoNotesLayout(t *testing.T) {
	finder := catalogue.Finder{DataDir: t.TempDir()}
	b, settings := tasktest.New(t, finder), onSample(frames.SamplePropBank)
	c := ready(t, b, settings)
	write := func(name, content string) string { return writeFile(t, finder, "ontonotes/"+name, content) }
	for section, sentences := range map[string][]data.Sentence{"02": c.Train, "24": c.Dev, "23": c.Split(data.Test)} {
		write("nw/wsj/"+section+"/wsj.gold_conll", inColumns("nw/wsj/"+section+"/wsj", sentences))
	}
	var rolesets, parses strings.Builder
	for _, f := range c.Lexicon.Frames {
		fmt.Fprintf(&rolesets, `<roleset id=%q><alias pos="v">%s</alias>`, f.Name, strings.TrimSuffix(f.Units[0].Name, ".v"))
		for _, r := range f.Roles {
			fmt.Fprintf(&rolesets, `<role n=%q/>`, strings.TrimPrefix(r.Name, "ARG"))
		}
		rolesets.WriteString("</roleset>")
	}
	write("frames/all.xml", "<frameset>"+rolesets.String()+"</frameset>")
	parses.WriteString(conllutest.Text(c.Sentences()))

	settings.GoldFrames = true
	want := run(b, settings, givenFrames)
	settings.CorpusName, settings.Syntax = frames.OntoNotes, syntax.FromFile
	settings.SyntaxFiles = []data.File{{Path: write("parses.conllu", parses.String())}}
	got := run(b, settings, givenFrames)
	if !reflect.DeepEqual(metrics.Tallies(got.Outcomes), metrics.Tallies(want.Outcomes)) || got.Counts(RoleCategory).Matched == 0 {
		t.Errorf("got %+v, want %+v", got.Counts(metrics.All), want.Counts(metrics.All))
	}
	if s := got.Gold.Sentences[0]; s.Items[0].Type != s.Lemmas[s.Items[0].Span[0].Start]+".v" {
		t.Errorf("the unit %q is not the parse's lemma", s.Items[0].Type)
	}
}
