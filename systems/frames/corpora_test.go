package frames

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/data/framenet"
	"reprise/metrics"
	"reprise/systems/syntax"
	"reprise/systems/task/tasktest"
)

// shelf is a finder of the sample and of one corpus made of the given files.
type shelf struct {
	name  string
	files map[string]string
}

func (s shelf) Find(name string) (data.Source, error) {
	if name != s.name {
		return catalogue.Finder{}.Find(name)
	}
	files := fstest.MapFS{}
	for path, content := range s.files {
		files[path] = &fstest.MapFile{Data: []byte(content)}
	}
	return data.Source{Name: name, Digest: name, Path: name, FS: files}, nil
}

// annotated writes a FrameNet sentence whose first word is a target.
func annotated(text, attributes string) string {
	return fmt.Sprintf(`<sentence><text>%s</text><annotationSet status="MANUAL" %s><layer name="Target">`+
		`<label name="Target" start="0" end="%d"/></layer></annotationSet></sentence>`, text, attributes, strings.Index(text, " ")-1)
}

func withParses(t *testing.T, corpus string) Task {
	on := Defaults()
	on.CorpusName, on.Syntax = corpus, syntax.FromFile
	on.SyntaxFiles = []data.File{writeFile(t, "1\tRuns\trun\tVERB\tVBZ\t_\t0\troot\t_\t_\n2\tfast\tfast\tADV\tRB\t_\t1\tadvmod\t_\t_\n")}
	return on
}

func TestFrameNet17(t *testing.T) {
	document := "<fullTextAnnotation>" + annotated("Runs fast", `luName="run.v" frameName="Motion"`) + "</fullTextAnnotation>"
	split := framenet.Split17()
	bench := tasktest.New(t, shelf{"framenet-1.7-fulltext", map[string]string{
		"frame/Leading.xml":  `<frame name="Leading"><lexUnit name="run.v"/></frame>`,
		"frame/Motion.xml":   `<frame name="Motion"><lexUnit name="run.v"/></frame>`,
		"fulltext/other.xml": document, "fulltext/" + split.Dev[0] + ".xml": document, "fulltext/" + split.Test[0] + ".xml": document,
	}})
	on := withParses(t, FrameNet17)
	got := describe(bench.Run(on, modelType(t, "loglinear_words"), DefaultLogLinearWords(), data.Test, data.Train))
	if want := []string{"Motion ambiguous rare rare_ambiguous"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	steps, _ := on.Corpus(bench.Planner)
	if corpus, _ := steps.Read.Get(bench.Env); !strings.Contains(strings.Join(corpus.Cautions, " "), split.Test[1]) {
		t.Errorf("a missing document is not named in %q", corpus.Cautions)
	}
}

func TestOntoNotes(t *testing.T) {
	files := map[string]string{
		"frames/run-v.xml": `<frameset><predicate lemma="run"><roleset id="run.01"/><roleset id="run.02"/></predicate></frameset>`,
	}
	for _, section := range []string{"02", "23", "24"} {
		files["nw/wsj/"+section+"/wsj_"+section+"00.gold_conll"] = strings.ReplaceAll(
			"wsj_NN00 0 0 Runs VBZ (TOP* run 02 - - * (V*) -\nwsj_NN00 0 1 fast RB *) - - - - * (ARGM-MNR*) -\n", "NN", section)
	}
	bench := tasktest.New(t, shelf{OntoNotes, files})
	got := describe(bench.Run(withParses(t, OntoNotes), modelType(t, "loglinear_words"), DefaultLogLinearWords(), data.Test, data.Train))
	if want := []string{"run.02 ambiguous rare rare_ambiguous"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// The examples say that "Banks" is money after "lend" and a shore after "erode",
// which the training data does not show.
func TestExamplesTeachOnlyWhatTheyMay(t *testing.T) {
	unit := func(frame, text string) string {
		return fmt.Sprintf(`<lexUnit name="bank.n" frame=%q><subCorpus>%s</subCorpus></lexUnit>`, frame, annotated(text, ""))
	}
	sentence := func(first, second, target string) string {
		return fmt.Sprintf("# target = 1 %s\n1\t%s\t_\tNOUN\tNNS\t_\t2\tnsubj\t_\t_\n2\t%s\t_\tVERB\tVBP\t_\t0\troot\t_\t_\n\n", target, first, second)
	}
	for name, c := range map[string]struct {
		listed, money, shore string
		correct              float64
	}{
		"other sentences":    {"units", "Banks lend often", "Banks erode often", 2},
		"the test sentences": {"units", "BANKS lend !", "Banks `` erode", 1},
		"an unseen unit":     {"unexemplified", "Banks lend often", "Banks erode often", 1},
	} {
		on := Defaults()
		on.LexiconFile = writeFile(t, fmt.Sprintf("frame: Money\n%[1]s: bank.n\nframe: Shore\n%[1]s: bank.n\nframe: Animal\n", c.listed))
		on.Train = writeFile(t, sentence("Dogs", "bark", "dog.n Animal"))
		on.Test = writeFile(t, sentence("Banks", "lend", "bank.n Money")+sentence("Banks", "erode", "bank.n Shore"))
		m := DefaultImproved()
		m.Ensemble, m.Extra, m.Vectors.Method = []string{byLogLinear}, []string{fromExamples}, "random"
		bench := tasktest.New(t, shelf{FrameNet17, map[string]string{"lu/lu1.xml": unit("Money", c.money), "lu/lu2.xml": unit("Shore", c.shore)}})
		if got := bench.Run(on, modelType(t, "improved"), m, data.Test, data.Train).Counts(metrics.All).Correct; got != c.correct {
			t.Errorf("with examples of %s, %v answers are right, want %v", name, got, c.correct)
		}
		if len(m.Cautions()) != 1 || len(DefaultImproved().Cautions()) != 0 {
			t.Error("a system is marked if and only if it reads the examples")
		}
	}
}
