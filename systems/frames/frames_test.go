package frames

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/metrics"
	"reprise/systems/frames/reading"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

func modelType(t *testing.T, name string) task.ModelType {
	t.Helper()
	models := Type().Models
	return models[slices.IndexFunc(models, func(m task.ModelType) bool { return m.Name == name })]
}

func newBench(t *testing.T) *tasktest.Bench {
	return tasktest.New(t, catalogue.Finder{DataDir: t.TempDir()})
}

func onSample() Task {
	t := Defaults()
	t.CorpusName = catalogue.Sample
	return t
}

func writeFile(t *testing.T, content string) data.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.txt")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	file, err := data.NewFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func sampleText(t *testing.T, name string) string {
	t.Helper()
	source, err := catalogue.Finder{}.Find(catalogue.Sample)
	if err != nil {
		t.Fatal(err)
	}
	content, err := fs.ReadFile(source.FS, "frames/"+name+".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// onSampleCopy returns the task on a copy of the sample's files, one of them edited.
func onSampleCopy(t *testing.T, edited string, edit func(string) string) Task {
	own := Defaults()
	for name, file := range map[string]*data.File{"train": &own.Train, "dev": &own.Dev, "test": &own.Test, "lexicon": &own.LexiconFile} {
		content := sampleText(t, name)
		if name == edited {
			if content = edit(content); content == sampleText(t, name) {
				t.Fatal("the edit changed nothing")
			}
		}
		*file = writeFile(t, content)
	}
	return own
}

// smallModels returns settings of each model that suit the sample.
func smallModels() map[string]task.Settings {
	w, lexical, embedding := DefaultWSABIE(), DefaultWSABIEWords(), DefaultLogLinearEmbedding()
	w.Vectors.Corpus, w.Vectors.Dimensions, w.Vectors.MinCount, w.Vectors.SkipGram.Epochs = catalogue.Sample, 32, 1, 3
	w.Dimensions, w.LearningRate = 32, 0.01
	lexical.Ranking, embedding.Embedding = w.Ranking, w.Embedding
	improved := DefaultImproved()
	improved.Embedding, improved.Dimensions, improved.LearningRate = w.Embedding, w.Dimensions, w.LearningRate
	contextual := DefaultContextual()
	script, _ := filepath.Abs("../../docs/examples/encoder/spelling.py")
	contextual.Encoder.Command = []string{"python3", script, "{sentences}", "{vectors}"}
	contextual.Network.Hidden, contextual.Network.Batch = 32, 16
	return map[string]task.Settings{
		"most_frequent": MostFrequent{}, "loglinear_words": DefaultLogLinearWords(), "loglinear_embedding": embedding,
		"wsabie": w, "wsabie_words": lexical, "improved": improved, "encoder": contextual,
	}
}

// runnableModels leaves out the encoder if there is no Python.
func runnableModels() []task.ModelType {
	_, err := exec.LookPath("python3")
	return slices.DeleteFunc(Type().Models, func(m task.ModelType) bool { return m.Name == "encoder" && err != nil })
}

func TestEveryModelLearnsItsTrainingData(t *testing.T) {
	bench := newBench(t)
	for _, corpus := range []string{catalogue.Sample, SamplePropBank} {
		on := onSample()
		on.CorpusName = corpus
		for _, m := range runnableModels() {
			if m.Name == "encoder" {
				continue // the example's vectors know nothing of a word's sentence
			}
			got := metrics.Accuracy.Of(bench.Run(on, m, smallModels()[m.Name], data.Train, data.Train).Counts(reading.AmbiguousInTraining))
			if learns := m.Name != "most_frequent"; !(got > 0.3) || learns != (got > 0.9) {
				t.Errorf("%s on %s: accuracy %.3f on ambiguous training targets", m.Name, corpus, got)
			}
		}
	}
}

func TestTheLimitOfIterationsIsACaution(t *testing.T) {
	for limit, want := range map[int][]string{
		1:   {"The log-linear model of frames stopped at its limit of iterations (1), before it converged."},
		300: nil,
	} {
		bench, model := newBench(t), DefaultLogLinearWords()
		model.MaxIterations = limit
		bench.Run(onSample(), modelType(t, "loglinear_words"), model, data.Dev, data.Train)
		if got := bench.Env.Record.Cautions; !slices.Equal(got, want) {
			t.Errorf("a limit of %d: got %q, want %q", limit, got, want)
		}
	}
}

var targetLine = regexp.MustCompile(`(?m)^(# target = \S+ \S+) .*$`)

func TestTestLabelsChangeNoPrediction(t *testing.T) {
	relabelled := onSampleCopy(t, "test", func(s string) string { return targetLine.ReplaceAllString(s, "$1 Buying") })
	original := onSample()
	original.Lexicon, relabelled.Lexicon = Semafor, Semafor
	bench := newBench(t)
	for _, m := range runnableModels() {
		a := bench.Run(original, m, smallModels()[m.Name], data.Test, data.Train, data.Dev)
		b := bench.Run(relabelled, m, smallModels()[m.Name], data.Test, data.Train, data.Dev)
		if !reflect.DeepEqual(a.Answers, b.Answers) || a.Counts(metrics.All) == b.Counts(metrics.All) {
			t.Errorf("%s: the answers differ, or the scores do not", m.Name)
		}
		for i, o := range a.Outcomes {
			if !slices.Equal(o.Categories, b.Outcomes[i].Categories) {
				t.Fatalf("%s: the categories of target %d depend on its label", m.Name, i)
			}
		}
	}
}

// Moving the unseen units to another frame of the lexicon must change nothing.
func TestNothingIsKnownOfAnUnseenUnit(t *testing.T) {
	bench, original := newBench(t), onSample()
	original.Lexicon = Semafor
	var unseen []string
	for _, s := range bench.Run(original, modelType(t, "most_frequent"), MostFrequent{}, data.Dev, data.Train).Gold.Sentences {
		for _, item := range s.Items {
			if item.Unseen && !slices.Contains(unseen, item.Type) {
				unseen = append(unseen, item.Type)
			}
		}
	}
	moved := onSampleCopy(t, "lexicon", func(s string) string {
		for _, unit := range unseen {
			s = strings.ReplaceAll(s, "unexemplified: "+unit+"\n", "")
		}
		return strings.TrimSpace(s) + "\nunexemplified: " + strings.Join(unseen, ", ") + "\n"
	})
	moved.Lexicon = Semafor
	for _, m := range runnableModels() {
		a := bench.Run(original, m, smallModels()[m.Name], data.Dev, data.Train)
		if b := bench.Run(moved, m, smallModels()[m.Name], data.Dev, data.Train); !reflect.DeepEqual(a.Answers, b.Answers) {
			t.Errorf("%s reads the lexicon's entries for %d unseen units", m.Name, len(unseen))
		}
	}
}

func TestBothLexiconsShareTheirData(t *testing.T) {
	bench, full, semafor := newBench(t), onSample(), onSample()
	semafor.Lexicon = Semafor
	a, errA := full.Corpus(bench.Planner)
	b, errB := semafor.Corpus(bench.Planner)
	if err := errors.Join(errA, errB); err != nil || a.Train().Ready.Node() != b.Train().Ready.Node() {
		t.Errorf("the setups read different steps: %v", err)
	}
	if len(full.Cautions()) != 0 || len(semafor.Cautions()) != 1 {
		t.Error("only the reconstruction needs a footnote")
	}
}

// targets writes a sentence of one word for each "unit frame".
func targets(entries ...string) string {
	var b strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&b, "word\n# target = 1 %s\n\n", entry)
	}
	return b.String()
}

func workedExample(t *testing.T) Task {
	own := Defaults()
	own.LexiconFile = writeFile(t, "frame: A\nunits: run.v, bank.n\nunexemplified: jog.v\n\nframe: B\nunits: run.v, bank.n\n\nframe: C\nunits: eat.v\nunexemplified: sip.v\n")
	own.Train = writeFile(t, targets(slices.Concat([]string{"run.v A", "run.v B", "run.v B"}, slices.Repeat([]string{"eat.v C"}, 12))...))
	own.Dev = writeFile(t, targets("jog.v A", "run.v A", "run.v A"))
	own.Test = writeFile(t, targets("run.v A", "bank.n A", "eat.v C", "jog.v A", "sip.v C", "new.a B"))
	return own
}

func describe(r tasktest.Result) (lines []string) {
	for _, o := range r.Outcomes {
		lines = append(lines, o.Predicted+" "+strings.Join(o.Categories, " "))
	}
	return lines
}

func TestCategoriesAndLexicons(t *testing.T) {
	const run, bank = "ambiguous ambiguous_in_training rare rare_ambiguous", "ambiguous rare rare_ambiguous"
	full := workedExample(t)
	semafor, listed := full, full
	semafor.Lexicon = Semafor
	listed.Units = writeFile(t, "Eat.V\r\nbank.n\r\nbnak.n\r\n")
	for name, c := range map[string]struct {
		task  Task
		score string
		train []string
		want  []string
	}{
		"full":         {full, data.Test, []string{data.Train}, []string{"B " + run, "A " + bank, "C ", "A rare", "C rare", "C rare unseen"}},
		"refitted":     {full, data.Test, []string{data.Train, data.Dev}, []string{"A " + run, "A " + bank, "C ", "A rare", "C rare", "C rare unseen"}},
		"semafor":      {semafor, data.Test, []string{data.Train}, []string{"B " + run, "A " + bank, "C ", "A rare", "C rare unseen", "C rare unseen"}},
		"semafor, dev": {semafor, data.Dev, []string{data.Train}, []string{"C rare unseen", "B " + run, "B " + run}},
		"listed": {listed, data.Test, []string{data.Train, data.Dev}, []string{
			"C " + run + " unseen", "A " + bank, "C ", "C rare unseen", "C rare unseen", "C rare unseen",
		}},
	} {
		if got := describe(newBench(t).Run(c.task, modelType(t, "most_frequent"), MostFrequent{}, c.score, c.train...)); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}

	bench := newBench(t)
	steps, _ := listed.Corpus(bench.Planner)
	corpus, err := steps.Ready(bench.Planner).Get(bench.Env)
	if err != nil {
		t.Fatal(err)
	}
	if note := strings.Join(bench.Env.Record.Notes, " "); !strings.Contains(note, "drops 3 training") || !strings.Contains(note, "bnak.n") {
		t.Errorf("the note is %q", note)
	}
	inventory, _ := newInventory(corpus.With(slices.Concat(corpus.Train, corpus.Dev)))
	if inventory.Units.Len() != 2 {
		t.Errorf("a refitted model knows %d units, want the 2 that are listed", inventory.Units.Len())
	}
}

func TestBadSettings(t *testing.T) {
	file := writeFile(t, "run.v\n")
	for key, change := range map[string]func(*Task){
		"corpus":       func(t *Task) { t.CorpusName = "framenet" },
		"train":        func(t *Task) { t.CorpusName, t.Test = "", file },
		"lexicon":      func(t *Task) { t.CorpusName, t.Lexicon = WebTreebank, Semafor },
		"lexicon_file": func(t *Task) { t.LexiconFile = file },
		"syntax":       func(t *Task) { t.CorpusName = FrameNet17 },
	} {
		bad := onSample()
		change(&bad)
		_, err := bad.Corpus(newBench(t).Planner)
		if fault, ok := errors.AsType[*task.SettingError](err); !ok || fault.Key != key {
			t.Errorf("got %v, want a fault in %s", err, key)
		}
	}
}

func TestBadData(t *testing.T) {
	noTarget, noUnit := workedExample(t), workedExample(t)
	noTarget.Test, noUnit.Units = writeFile(t, "Just a sentence .\n"), writeFile(t, "sprint.v\n")
	for want, bad := range map[string]Task{"no sentence has a target": noTarget, "none of these 1 units": noUnit, "no dependency tree": workedExample(t)} {
		bench := newBench(t)
		steps, _ := bad.Corpus(bench.Planner)
		corpus, err := steps.Ready(bench.Planner).Get(bench.Env)
		if err == nil {
			_, err = DefaultLogLinearWords().Fit(bench.Env, corpus.With(corpus.Train))
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
