package sequence

import (
	"fmt"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/task"
)

// withWords writes a column file that has a new word beside each label.
func withWords(labels string) string {
	var text strings.Builder
	for i, label := range strings.Fields(labels) {
		fmt.Fprintf(&text, "w%d\t%s\n", i, label)
	}
	return text.String()
}

// readAs returns the notation and the labels of a training file, or the error.
func readAs(t *testing.T, scoring, text string) string {
	b, own := bench(t, "")
	own.Columns, own.Scoring, own.Train = []string{"form", "label"}, scoring, file(t, text)
	steps, err := own.Corpus(b.Planner)
	if err != nil {
		t.Fatal(err)
	}
	c, err := steps.Read.Get(b.Env)
	if err != nil {
		return err.Error()
	}
	got := "<" + string(notationOf(&c.Train[0])) + ">"
	for _, answer := range c.Train[0].Answers {
		got += " " + answer.Label
	}
	return got
}

func TestLabelsDecideTheScoring(t *testing.T) {
	for _, c := range []struct{ scoring, labels, want string }{
		{byLabels, "B-NP I-NP O", "<spans>"},
		{byLabels, "I-PER O O O", "<spans>"},
		{byLabels, "B I O", "<spans>"},
		{byLabels, "B M E S", "<spans>"},
		{byLabels, "S-PER O S-LOC", "<spans>"},
		{byLabels, "B-PER _ _", "<spans> B-PER O O"},
		{byLabels, "PER PER O O", "<runs>"},
		{byLabels, "DT NN VBZ", "<>"},
		{byLabels, "S M L", "<>"},
		{byLabels, "N V A I P", "<>"},
		{byLabels, "-LRB- NN-TL S-X", "<>"},
		{byLabels, "Case=Nom Case=Acc|Number=Sing", "<>"},
		{bySpans, "PER - -", "<runs> PER O O"},
		{bySpans, "CITY CITY O", "<runs>"},
		{byTags, "0 1 2", "<> 0 1 2"},
		{byTags, "N N O", "<> N N O"},

		{byLabels, "B-NP I-NP NP", `:3: the label "NP" marks no span`},
		{byLabels, "b-np i-np o", `:1: the label "b-np" marks no span`},
		{byLabels, "B-NP O O 0", `:4: the label "0" marks no span`},
		{byLabels, "B-PER B-LOC,B-PER O", ":2: the label \"B-LOC,B-PER\" joins several"},
		{byLabels, "PER LOC B-PER O O", `:3: the label "B-PER" has a prefix`},
		{byLabels, "1 2 0", "label_names"},
		{bySpans, "1 2 0", "label_names"},
		{byLabels, "SpaceAfter=No|name=B-PER name=O", `label_column = "misc.name"`},
		{byLabels, "_ _ NE=B-PER", `label_column = "misc.NE"`},
		{byLabels, "N N O", `:3: the label O may be a tag`},
		{byLabels, "PER - -", `:2: most tokens have the label "-"`},
		{byLabels, "O O", `every token has the label "O"`},
	} {
		if got := readAs(t, c.scoring, withWords(c.labels)); !strings.Contains(got, c.want) {
			t.Errorf("%s under %s: got %s, want %s", c.labels, c.scoring, got, c.want)
		}
	}
}

func TestColumnsInTheWrongOrder(t *testing.T) {
	for text, want := range map[string]string{
		"B-PER Orla\nO left\nO us\n":          `columns = ["label", "form"]`,
		"N a\nN b\nN c\nV d\nV e\n":           `columns = ["label", "form"]`,
		"1 B-PER\n2 O\n\n1 O\n2 B-LOC\n3 O\n": "numbers of the tokens",
	} {
		if got := readAs(t, byLabels, text); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

// In every form, the baseline finds the place and half of the person's name, which is wrong.
func TestEveryFormGivesTheSameF1(t *testing.T) {
	const train, test = "Orla B-PER,Venn I-PER,left O,us O,at O,Dunmere B-LOC", "Orla B-PER,Quist I-PER,left O,Dunmere B-LOC"
	rows := func(format string, replacements ...string) func(string) string {
		return func(tokens string) string {
			var text strings.Builder
			for i, token := range strings.Split(strings.NewReplacer(replacements...).Replace(tokens), ",") {
				form, label, _ := strings.Cut(token, " ")
				fmt.Fprintf(&text, format+"\n", i+1, form, label)
			}
			return text.String()
		}
	}
	lists := func(tokens string) string {
		forms := rows("%[2]q,")(tokens)
		numbers := rows("%[3]s,", "B-PER", "1", "I-PER", "2", "B-LOC", "3", " O", " 0")(tokens)
		return strings.NewReplacer(",\n]", "]", "\n", "").Replace(`{"tokens": [` + forms + `], "ner_tags": [` + numbers + `]}`)
	}
	two := []string{"form", "label"}
	for name, c := range map[string]struct {
		settings Task
		write    func(string) string
	}{
		"prefixes":   {Task{Columns: two}, rows("%[2]s %[3]s")},
		"bare types": {Task{Columns: two}, rows("%[2]s %[3]s", "B-", "", "I-", "")},
		"MISC":       {Task{Columns: Defaults().Columns, LabelColumn: "misc.name"}, rows("%d %s _ _ _ _ _ _ _ name=%s")},
		"MISC, no O": {Task{Columns: Defaults().Columns, LabelColumn: "misc.name"}, rows("%d %s _ _ _ _ _ _ _ %s", " O", " _", " B", " name=B", " I", " name=I")},
		"numbers":    {Task{Columns: Defaults().Columns, LabelNames: task.LabelNames{List: strings.Fields("O B-PER I-PER B-LOC")}}, lists},
	} {
		b, _ := bench(t, "")
		c.settings.Scoring, c.settings.Train, c.settings.Test = byLabels, file(t, c.write(train)), file(t, c.write(test))
		got := b.Run(c.settings, mostFrequentType, MostFrequent{"form"}, data.Test, data.Train).Counts(metrics.All)
		if want := (metrics.Counts{Matched: 1, Predicted: 2, Gold: 2, Correct: 3, Items: 4}); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestWithheldLabelsAreNamedAsSuch(t *testing.T) {
	b, own := bench(t, "")
	own.Columns, own.Train, own.Test = []string{"form", "label"}, file(t, withWords("B-PER O")), file(t, withWords("_ _"))
	steps, _ := own.Corpus(b.Planner)
	if _, err := steps.Read.Get(b.Env); err == nil || !strings.Contains(err.Error(), "withheld") {
		t.Errorf("got %v", err)
	}
}

func TestAnAnswerWithoutItsPrefixIsAFalseAlarm(t *testing.T) {
	if got := countSpans(t, prefixed, "B-PER O O", "PER O LOC"); got.Matched != 0 || got.Predicted != 2 {
		t.Errorf("got %+v", got)
	}
}
