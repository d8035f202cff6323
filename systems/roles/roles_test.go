package roles

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/metrics"
	"reprise/systems/frames"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

func modelType(name string) task.ModelType {
	models := Type().Models
	return models[slices.IndexFunc(models, func(m task.ModelType) bool { return m.Name == name })]
}

func onSample(corpus string) Task {
	t := Defaults()
	t.CorpusName, t.Arguments.Clusters.Corpus, t.Arguments.Clusters.Count = corpus, catalogue.Sample, 20
	return t
}

func run(b *tasktest.Bench, t Task, model string) tasktest.Result {
	m := modelType(model)
	return b.Run(t, m, m.Defaults, data.Dev, data.Train)
}

func ready(t *testing.T, b *tasktest.Bench, settings Task) *data.Corpus {
	t.Helper()
	steps, err := settings.Corpus(b.Planner)
	if err != nil {
		t.Fatal(err)
	}
	c, err := steps.Ready(b.Planner).Get(b.Env)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// broken names a constraint that an answer breaks, or returns "".
func broken(lexicon *data.Lexicon, propBank bool, item data.Item, a data.Answer) string {
	all := pieces(a.Arguments, false)
	for i, p := range all {
		has := func(among []piece, label string) bool {
			return slices.ContainsFunc(among, func(q piece) bool { return q.label == label })
		}
		role := base(p.label)
		listed := slices.ContainsFunc(rolesOf(lexicon, a.Label), func(r data.Role) bool { return r.Name == role })
		switch {
		case i > 0 && all[i-1].End > p.Start:
			return "arguments overlap"
		case propBank && slices.ContainsFunc(item.Span, p.Overlaps):
			return "an argument overlaps the predicate"
		case !listed && lexicon.Frame(a.Label) != nil && (!propBank || numbered(role)):
			return p.label + " is not the frame's"
		case isCore(lexicon, a.Label, p.label) && has(all[:i], p.label):
			return p.label + " occurs twice"
		case strings.HasPrefix(p.label, "C-") && !has(all[:i], role):
			return p.label + " continues nothing"
		case strings.HasPrefix(p.label, "R-") && !has(all, role):
			return p.label + " refers to nothing"
		}
	}
	return ""
}

func checkConstraints(t *testing.T, r tasktest.Result) (arguments int) {
	t.Helper()
	propBank := isPropBank(r.Gold)
	for i, s := range r.Gold.Sentences {
		for k, a := range r.Answers[i] {
			if fault := broken(r.Gold.Lexicon, propBank, s.Items[k], a); fault != "" {
				t.Errorf("%s: %s: %v", s.ID, fault, a)
			}
			arguments += len(a.Arguments)
		}
	}
	return arguments
}

func TestNoPredictionBreaksAConstraint(t *testing.T) {
	for _, corpus := range []string{catalogue.Sample, frames.SamplePropBank} {
		b, settings := tasktest.New(t, catalogue.Finder{}), onSample(corpus)
		settings.Candidates = append(settings.Candidates, "runs", "parts")
		cautious := checkConstraints(t, run(b, settings, "most_frequent"))
		// Now nearly every label beats none on every span, and only the constraints hold them back.
		settings.Arguments.Bonus = 10
		if eager := checkConstraints(t, run(b, settings, "most_frequent")); eager <= cautious || cautious == 0 {
			t.Errorf("%s: %d arguments without a bonus and %d with it", corpus, cautious, eager)
		}
	}
}

func TestLearnsTheSampleAlikeOnAnyNumberOfCores(t *testing.T) {
	for _, corpus := range []string{catalogue.Sample, frames.SamplePropBank} {
		settings := onSample(corpus)
		settings.GoldFrames, settings.Arguments.Continuations = true, true
		settings.Arguments.Features = groupNames(slices.Concat(table1, extra))
		var results []tasktest.Result
		for _, workers := range []int{1, 3} {
			b := tasktest.New(t, catalogue.Finder{})
			b.Env.Workers = workers
			results = append(results, run(b, settings, givenFrames))
		}
		if !reflect.DeepEqual(results[0].Answers, results[1].Answers) {
			t.Errorf("%s: the answers depend on the number of workers", corpus)
		}
		r := results[0]
		if roles, frames := metrics.F1.Of(r.Counts(RoleCategory)), metrics.F1.Of(r.Counts(FrameCategory)); !(roles >= 0.6) || frames != 1 {
			t.Errorf("%s: F1 %.2f on roles and %.2f on the given frames", corpus, roles, frames)
		}
	}
}

func writeFile(t *testing.T, finder catalogue.Finder, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(finder.DataDir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestExamplesSwayTheRolesOfTheirFrameAlone(t *testing.T) {
	finder := catalogue.Finder{DataDir: t.TempDir()}
	writeFile(t, finder, "framenet_v17/frame/Speaking.xml", "")
	// In these examples the subject is what is said.
	writeFile(t, finder, "framenet_v17/lu/lu1.xml", `<lexUnit name="talk.v" frame="Speaking">`+strings.Repeat(`<sentence><text>Maps talk there</text>
<annotationSet><layer name="Target"><label start="5" end="8" name="Target"/></layer>
<layer name="FE"><label start="0" end="3" name="Message"/><label start="10" end="14" name="Hearer"/></layer></annotationSet></sentence>`, 5)+"</lexUnit>")
	b, settings := tasktest.New(t, finder), onSample(catalogue.Sample)
	settings.GoldFrames = true
	speakers := func(r tasktest.Result) (n int, others []data.Answer) {
		for _, a := range slices.Concat(r.Answers...) {
			if a.Label != "Speaking" {
				others = append(others, a)
			} else if slices.ContainsFunc(a.Arguments, func(a data.Argument) bool { return a.Role == "Speaker" }) {
				n++
			}
		}
		return n, others
	}
	before, want := speakers(run(b, settings, givenFrames))
	settings.Arguments.Examples = 10
	after, got := speakers(run(b, settings, givenFrames))
	if before == 0 || after > 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("%d speakers without the examples and %d with them; other frames unchanged: %t", before, after, reflect.DeepEqual(got, want))
	}
	if cautions := settings.Cautions(); !strings.Contains(cautions[len(cautions)-1], "extra labelled data") {
		t.Errorf("the tables would say %q", cautions)
	}
}

// declare plans a model on the sample, with the corpus's sentences as its training data.
func declare(b *tasktest.Bench, settings task.Task, m task.ModelType, seed uint64) (task.Fitted, error) {
	corpus, err := settings.Corpus(b.Planner)
	if err != nil {
		return nil, err
	}
	plan, _ := task.Plan{
		Planner: b.Planner, Task: settings, Text: task.Text(b.Planner, corpus.Read),
		Training: corpus.Train().Ready,
	}.WithSeed(seed)
	return m.Declare(plan, m.Defaults)
}

func TestSystemsShareTheirFits(t *testing.T) {
	b := tasktest.New(t, catalogue.Finder{})
	input := func(name, model string, seed uint64, change func(*Task)) *step.Node {
		settings := onSample(catalogue.Sample)
		change(&settings)
		fitted, err := declare(b, settings, modelType(model), seed)
		if err != nil {
			t.Fatal(err)
		}
		inputs := fitted.Node().Inputs
		return inputs[slices.IndexFunc(inputs, func(n *step.Node) bool { return n.Name == name })]
	}
	const name = "role classifier"
	first := input(name, "most_frequent", 1, func(*Task) {})
	same := input(name, "wsabie_words", 2, func(t *Task) {
		t.Lexicon, t.Scorer, t.Arguments.Bonus = frames.Semafor, CoNLL2005, 1
		slices.Reverse(t.Candidates)
		slices.Reverse(t.Arguments.Features)
	})
	if same != first || first.Mode != step.Cached || input(name, givenFrames, 1, func(t *Task) { t.GoldFrames = true }) != first {
		t.Error("the role classifier is not one cached step")
	}
	if input(name, "most_frequent", 1, func(t *Task) { t.Candidates = t.Candidates[:1] }) == first {
		t.Error("other candidates give the same fit")
	}
	alone, err := declare(b, onSample(catalogue.Sample).Task, frames.Type().Models[0], 1)
	if err != nil || alone.Node() != input("fit most_frequent", "most_frequent", 1, func(*Task) {}) {
		t.Errorf("the frame model is not that of the task frames: %v", err)
	}
}

func TestBadSettings(t *testing.T) {
	for _, c := range []struct {
		model, key string
		change     func(*Task)
	}{
		{givenFrames, "gold_frames", func(*Task) {}},
		{"most_frequent", "gold_frames", func(t *Task) { t.GoldFrames = true }},
		{"most_frequent", "candidates", func(t *Task) { t.Candidates = nil }},
		{"most_frequent", "lexicon", func(t *Task) { t.Arguments.Examples, t.Lexicon = 1, frames.Semafor }},
		{"most_frequent", "arguments.examples", func(t *Task) { t.Arguments.Examples, t.CorpusName = 1, frames.SamplePropBank }},
		{"most_frequent", "arguments.examples", func(t *Task) { t.Arguments.Examples, t.Units.Path = 1, "units.txt" }},
		{"most_frequent", "arguments.clusters.corpus", func(t *Task) { t.Arguments.Clusters.Corpus = "framenet-1.7" }},
	} {
		settings := onSample(catalogue.Sample)
		c.change(&settings)
		_, err := declare(tasktest.New(t, catalogue.Finder{}), settings, modelType(c.model), 1)
		if fault, ok := errors.AsType[*task.SettingError](err); !ok || fault.Key != c.key || settings.Units.IsSet() && !strings.Contains(fault.Message, "your list") {
			t.Errorf("got %v, want a fault of %s", err, c.key)
		}
	}
}

func TestSettingsListEveryGroup(t *testing.T) {
	field, _ := reflect.TypeFor[Learning]().FieldByName("Features")
	if got, want := field.Tag.Get("oneof"), strings.Join(append(groupNames(slices.Concat(table1, extra)), encoderGroup), ","); got != want {
		t.Errorf("the setting allows %s, but the groups are %s", got, want)
	}
}

func TestVeryLongSentences(t *testing.T) {
	b, settings := tasktest.New(t, catalogue.Finder{}), onSample(frames.SamplePropBank)
	settings.Candidates, settings.Arguments.Bonus = append(settings.Candidates, "runs", "parts"), 10
	fitted, err := declare(b, settings, modelType("most_frequent"), 1)
	if err != nil {
		t.Fatal(err)
	}
	const n = 1000
	for shape, head := range map[string]func(int) int{"flat": func(int) int { return 0 }, "deep": func(i int) int { return i - 1 }} {
		s := data.Sentence{
			Forms: slices.Repeat([]string{"run"}, n), Tags: slices.Repeat([]string{"VB"}, n), Relations: slices.Repeat([]string{"obj"}, n),
			Heads: []int{data.Root}, Items: []data.Item{{Span: data.TokenSpan(n - 1), Type: "run.v"}},
		}
		for i := 1; i < n; i++ {
			s.Heads = append(s.Heads, head(i))
		}
		answers, err := fitted.Predict(b.Env, &data.Dataset{Sentences: []data.Sentence{s}})
		if err != nil || len(answers[0][0].Arguments) == 0 {
			t.Errorf("%s: %v", shape, fmt.Sprint(answers, err))
		}
	}
}

var _ task.ItemFinder = Task{}
