package conll2009

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
	"reprise/data/catalogue/cataloguetest"
	"reprise/data/tree"
)

const spaced = `1 Old old olde JJ NNP _ _ 2 3 NMOD DEP _ _ _ NON-RESTR PREADJ-MOD
2 ships ship ship NNS NNS _ ORG 3 3 SBJ SBJ _ _ A1 RESTR _
3 sink sink sink VBP VBP _ _ 0 0 ROOT ROOT Y sink.01 _ RESTR _

1 # # # # # _ _ 0 0 ROOT ROOT _ _ _ _
2 5 5 5 CD CD _ _ 1 0 NMOD ROOT _ _ _ _
`

var clean = strings.ReplaceAll(spaced, " ", "\t")

func read(text string, o Options) ([]data.Sentence, error) {
	return Read(data.File{Name: "f", Path: "f.txt", FS: fstest.MapFS{"f": {Data: []byte(text)}}}, "dev", o)
}

func TestGoldAndPredictedColumns(t *testing.T) {
	want := data.Sentence{
		ID: "dev-1", Forms: []string{"Old", "ships", "sink"},
		Lemmas: []string{"olde", "ship", "sink"}, Tags: []string{"NNP", "NNS", "VBP"},
		Heads: []int{2, 2, data.Root}, Relations: []string{"DEP", "SBJ", "ROOT"},
		Columns: []data.Column{{Name: Feat, Values: []string{"_", "_", "_"}}, {Name: PFeat, Values: []string{"_", "ORG", "_"}}},
		Items:   []data.Item{{Span: data.TokenSpan(0), Type: "adjectival", Categories: []string{"adjectival"}}},
		Answers: []data.Answer{{Label: NonRestrictive}},
	}
	check := func(o Options) {
		t.Helper()
		got, err := read(clean, o)
		if err != nil || len(got) != 2 || len(got[1].Items) != 0 || !reflect.DeepEqual(got[0], want) {
			t.Errorf("%+v: %+v, %v", o, got, err)
		}
	}
	check(Options{})
	want.Lemmas[0], want.Tags[0] = "old", "JJ"
	check(Options{GoldTags: true})
	want.Heads[0], want.Relations[0] = 1, "NMOD"
	check(Options{GoldTags: true, GoldHeads: true})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want, _ := read(clean, Options{})
	for name, text := range map[string]string{
		"spaces":                spaced,
		"the authors' spelling": strings.ReplaceAll(clean, "RESTR", "RSTR"),
		"lower case":            strings.NewReplacer("RESTR", "restr", "PREADJ-MOD", "preadj-mod").Replace(clean),
		"pasted and padded":     strings.ReplaceAll(clean, "\n", "\t\t\r\n"),
		"comments":              "# the first\n\n# sent_id = 1\n" + clean,
		"header":                "ID\tFORM\tLEMMA\n" + clean,
	} {
		if got, err := read(text, Options{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{"A1 RESTR", "RESTR", "f.txt:2: found 16 columns where the other rows of this sentence have 17"},
		{"_ NON-RESTR", "NON-RESTR", "f.txt:1: found 16 columns"},
		{"ROOT ROOT _ _ _ _", "ROOT ROOT _ _", "f.txt:5: expected at least 16 columns"},
		{"0 0 ROOT ROOT Y", "0 1 ROOT ROOT Y", "column 10 (PHEAD)"},
		{"0 0 ROOT ROOT Y", "2 0 ROOT ROOT Y", "column 9 (HEAD)"},
		{"3 3 SBJ", "3 9 SBJ", "f.txt:2: column 10 (PHEAD)"},
		{"3 3 SBJ", "3 x SBJ", `f.txt:2: column 10 (PHEAD) holds "x"`},
		{"3 3 SBJ", "3 _ SBJ", `f.txt:2: column 10 (PHEAD) is empty; fill it, or set heads = "gold"`},
		{"NNS NNS", "NNS _", `f.txt:2: column 6 (PPOS) is empty; fill it, or set tags = "gold"`},
		{"\n\n", "\n", `f.txt:4: expected token 4 but found "1"`},
		{"NON-RESTR", "MAYBE", `f.txt:1: the second-last column holds "MAYBE"`},
		{"PREADJ-MOD", "ADJ", `f.txt:1: the last column holds "ADJ"`},
		{"NON-RESTR", "_", "f.txt:1: this PREADJ-MOD has no label"},
		{"PREADJ-MOD", "_", "f.txt:1: this NON-RESTR token has no modifier type"},
		{"NON-RESTR PREADJ-MOD", "RESTR _", "f.txt: no token has a modifier type"},
	} {
		if _, err := read(strings.Replace(spaced, c.old, c.new, 1), Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q for %q: got %v, want %q", c.new, c.old, err, c.want)
		}
	}
}

func TestTheCorpusHasItsPublishedSize(t *testing.T) {
	source := cataloguetest.Source(t, "restrictiveness")
	for split, want := range map[string][2]int{data.Train: {744, 1352}, data.Dev: {249, 427}, data.Test: {248, 412}} {
		sentences, err := Read(source.File(split+".txt"), split, Options{})
		got := [2]int{len(sentences), 0}
		for _, s := range sentences {
			got[1] += len(s.Items)
		}
		if err != nil || got != want {
			t.Errorf("%s: sentences and modifiers %v, want %v; %v", split, got, want, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean, false)
	f.Add(spaced, true)
	f.Fuzz(func(t *testing.T, text string, gold bool) {
		sentences, err := read(text, Options{GoldTags: gold, GoldHeads: gold})
		if _, located := errors.AsType[*data.Error](err); err != nil && !located {
			t.Fatalf("an error without a file: %v", err)
		}
		for _, s := range sentences {
			if len(s.Heads) != len(s.Forms) || tree.Check(s.Heads) != nil || len(s.Items) != len(s.Answers) {
				t.Fatalf("malformed sentence: %+v", s)
			}
		}
	})
}
