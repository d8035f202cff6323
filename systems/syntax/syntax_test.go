package syntax

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/data/conllu/conllutest"
	"reprise/data/tree"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

func newBench(t *testing.T) *tasktest.Bench {
	return tasktest.New(t, catalogue.Finder{DataDir: t.TempDir(), MemoDir: t.TempDir()})
}

type constant[T any] struct{ value T }

func (c constant[T]) Compute(*step.Env) (T, error) { return c.value, nil }

func given[T any](b *tasktest.Bench, value T) step.Step[T] {
	return step.New(b.Planner, step.Transient, "given", constant[T]{value})
}

func sampleClusters() WordClusters {
	c := defaultClusters()
	c.Clusters.Corpus, c.Clusters.Count = "sample", 8
	return c
}

func sampleSettings() Settings {
	s := Defaults()
	s.Syntax, s.Pipeline.Treebank, s.Pipeline.WordClusters = FromPipeline, "sample", sampleClusters()
	return s
}

func sampleTreebank(t *testing.T) *data.Corpus {
	t.Helper()
	b := newBench(t)
	splits, err := task.Files{CorpusName: "sample"}.Locate(b.Planner, treebanks...)
	if err != nil {
		t.Fatal(err)
	}
	c, err := readTreebank(b.Planner, splits, TagSet{}, true).Get(b.Env)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func saved(t *testing.T, text string) data.File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.conllu")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := data.NewFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func written(t *testing.T, sentences []data.Sentence) data.File {
	t.Helper()
	text := conllutest.Text(sentences)
	return saved(t, text)
}

// bare keeps the words, and adds an item and its answer.
func bare(sentences []data.Sentence) []data.Sentence {
	var result []data.Sentence
	for _, s := range sentences {
		result = append(result, data.Sentence{ID: s.ID, Forms: s.Forms, Items: data.TokenItems(1), Answers: []data.Answer{{Label: s.ID}}})
	}
	return result
}

func apply(b *tasktest.Bench, s Settings, c *data.Corpus) (*data.Corpus, error) {
	ready, err := s.Apply(b.Planner, task.NewCorpus(b.Planner, given(b, c), data.Train, data.Dev, data.Test))
	if err != nil {
		return nil, err
	}
	return ready.Ready(b.Planner).Get(b.Env)
}

func TestPipelineKeepsTheCorpusAndIgnoresTheWorkers(t *testing.T) {
	gold := sampleTreebank(t)
	corpus := &data.Corpus{Train: bare(gold.Train[:9]), Dev: bare(gold.Dev)}
	var results []*data.Corpus
	for _, workers := range []int{1, 3} {
		b := newBench(t)
		b.Env.Workers = workers
		got, err := apply(b, sampleSettings(), corpus)
		if err != nil {
			t.Fatal(err)
		}
		results = append(results, got)
	}
	got := results[0]
	if !reflect.DeepEqual(got, results[1]) {
		t.Error("the number of workers changed the result")
	}
	if got.Convention != data.UD || corpus.Dev[0].Heads != nil {
		t.Errorf("convention %q; the input's heads are %v", got.Convention, corpus.Dev[0].Heads)
	}
	for i, s := range got.Dev {
		if n := len(s.Forms); len(s.Tags) != n || len(s.Lemmas) != n || len(s.Heads) != n || tree.Check(s.Heads) != nil {
			t.Fatalf("got %+v", s)
		}
		if s.Tags, s.Lemmas, s.Heads, s.Relations = nil, nil, nil, nil; !reflect.DeepEqual(s, corpus.Dev[i]) {
			t.Fatalf("%+v became %+v", corpus.Dev[i], s)
		}
	}
}

// One training sentence has a tag, a lemma and a relation of its own, which only
// a model that was trained on it can predict.
func TestTrainingSentencesAreJackknifed(t *testing.T) {
	training := sampleTreebank(t).Train
	at := slices.IndexFunc(training, func(s data.Sentence) bool { return len(s.Forms) > chanceLength })
	marked := &training[at]
	for i := range marked.Forms {
		marked.Forms[i], marked.Tags[i], marked.Lemmas[i], marked.Relations[i] = "zork", "ZZ", "leak", "leak"
	}
	s := sampleSettings()
	s.Pipeline.TreebankFile = written(t, training)
	other := data.Sentence{Forms: append([]string{"zork"}, marked.Forms...)}
	got, err := apply(newBench(t), s, &data.Corpus{Train: bare([]data.Sentence{*marked, other})})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []bool{false, true} {
		s := got.Train[i]
		if slices.Contains(s.Tags, "ZZ") != want || slices.Contains(s.Lemmas, "leak") != want || slices.Contains(s.Relations, "leak") != want {
			t.Errorf("sentence %d: got %v %v %v", i, s.Tags, s.Lemmas, s.Relations)
		}
	}
}

// oneSource answers every name with the same corpus.
type oneSource data.Source

func (s oneSource) Find(string) (data.Source, error) { return data.Source(s), nil }

// A corpus that is read from the treebank's source has its folds as steps of their
// own, and must get what any other corpus of those sentences gets.
func TestCorpusOfTheTreebankSharesItsFolds(t *testing.T) {
	gold := sampleTreebank(t)
	files := fstest.MapFS{}
	for _, split := range []string{data.Train, data.Dev, data.Test} {
		var text bytes.Buffer
		text.WriteString(conllutest.Text(gold.Split(split)))
		files["en_ewt-ud-"+split+".conllu"] = &fstest.MapFile{Data: text.Bytes()}
	}
	b := tasktest.New(t, oneSource{Digest: "treebank", Path: "treebank", FS: files})
	s := Defaults()
	s.Syntax, s.Pipeline.UseClusters = FromPipeline, false
	splits, err := s.Pipeline.locate(b.Planner)
	if err != nil {
		t.Fatal(err)
	}
	ready, err := s.Apply(b.Planner, splits.Corpus(b.Planner, readTreebank(b.Planner, splits, TagSet{}, true)))
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(ready.Train().Ready.Node().Inputs, func(n *step.Node) bool { return strings.HasPrefix(n.Name, "parses of fold") }) {
		t.Error("the folds are not steps")
	}
	got, err := ready.Ready(b.Planner).Get(b.Env)
	if err != nil {
		t.Fatal(err)
	}
	want, err := apply(b, s, gold)
	if err != nil || !reflect.DeepEqual(got, want) || reflect.DeepEqual(got.Train, gold.Train) {
		t.Errorf("the parses differ, or are the gold ones: %v", err)
	}
}

func TestFoldsKeepDocumentsWhole(t *testing.T) {
	for documents, want := range map[string][]int{"aaabcdda": {0, 0, 0, 1, 1, 1, 1, 0}, "aaab": {0, 1, 0, 1}} {
		var sentences []data.Sentence
		for _, name := range documents {
			sentences = append(sentences, data.Sentence{Document: string(name)})
		}
		if got := assignFolds(sentences, 2); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", documents, got)
		}
	}
}

func TestFaultsNameTheFullKey(t *testing.T) {
	for key, change := range map[string]func(*Settings){
		"syntax_files":             func(s *Settings) { s.Syntax = FromFile },
		"pipeline.treebank":        func(s *Settings) { s.Pipeline.Treebank = webTreebank },
		"pipeline.clusters.corpus": func(s *Settings) { s.Pipeline.WordClusters = defaultClusters() },
		"pipeline.tagger.features": func(s *Settings) { s.Pipeline.Tagger.Features = task.Features{"tag[0]"} },
	} {
		s := sampleSettings()
		change(&s)
		_, err := apply(newBench(t), s, &data.Corpus{})
		var fault *task.SettingError
		if !errors.As(err, &fault) || fault.Key != key {
			t.Errorf("%s: got %v", key, err)
		}
	}
}

func TestSyntaxFromFiles(t *testing.T) {
	gold := sampleTreebank(t)
	shuffled := slices.Concat(gold.Dev, gold.Train)
	slices.Reverse(shuffled)
	s := Settings{Syntax: FromFile, SyntaxFiles: []data.File{written(t, shuffled[:5]), written(t, shuffled[5:])}}
	got, err := apply(newBench(t), s, &data.Corpus{Train: bare(gold.Train), Dev: bare(gold.Dev)})
	if err != nil || got.Convention != data.UD {
		t.Fatal(got, err)
	}
	for i, s := range got.Dev {
		if want := gold.Dev[i]; !slices.Equal(s.Heads, want.Heads) || !slices.Equal(s.Lemmas, want.Lemmas) || s.Answers[0].Label != want.ID {
			t.Errorf("got %+v", s)
		}
	}
}

func TestFilesThatWouldNotBeRead(t *testing.T) {
	s := Settings{Syntax: FromCorpus, SyntaxFiles: []data.File{saved(t, "")}}
	if _, err := apply(newBench(t), s, &data.Corpus{}); err == nil || !strings.Contains(err.Error(), `set syntax = "file"`) {
		t.Errorf("got %v", err)
	}
}

func TestFilesThatDoNotMatch(t *testing.T) {
	s := Settings{Syntax: FromFile, SyntaxFiles: []data.File{saved(t, "\n1 ( _ _ X _ 2 dep _ _\n2 can't _ _ X _ 0 root _ _\n\n1 Go _ _ X _ _ _ _ _")}}
	for words, want := range map[string]string{
		"-LRB- can't": "",
		"( ca n't":    `:2: this is sentence s with other tokens: from word 2 it has ["can't"] where the corpus has ["ca" "n't"]`,
		"Stop":        "no sentence of syntax_files has the words of s",
		"Go":          ":5: the sentence has no tree",
	} {
		_, err := apply(newBench(t), s, &data.Corpus{Train: []data.Sentence{{ID: "s", Forms: strings.Fields(words)}}})
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", words, err)
		}
	}
}

func TestCompleteAddsOnlyWhatIsLacking(t *testing.T) {
	dev := sampleTreebank(t).Dev
	complete := func(s Settings, sentences ...data.Sentence) (*data.Dataset, error) {
		b := newBench(t)
		corpus := given(b, &data.Corpus{Convention: data.UD})
		text, err := s.Complete(b.Planner, task.NewCorpus(b.Planner, corpus, data.Train), given(b, &data.Dataset{Sentences: sentences}))
		if err != nil {
			t.Fatal(err)
		}
		return text.Get(b.Env)
	}
	tagged := data.Sentence{ID: "tagged", Forms: []string{"Go", "home"}, Tags: []string{"a", "b"}}
	got, err := complete(sampleSettings(), dev[0], tagged)
	if err != nil {
		t.Fatal(err)
	}
	if s := got.Sentences[1]; !reflect.DeepEqual(got.Sentences[0], dev[0]) || !slices.Equal(s.Tags, tagged.Tags) || lacking(got) != nil {
		t.Errorf("got %+v", got)
	}

	stanford := data.Sentence{Forms: []string{"To", "Rome"}, Heads: []int{data.Root, 0}, Relations: []string{"root", "pobj"}}
	for want, text := range map[string][]data.Sentence{"learnt from ud trees": {stanford}, "parse all of them": {stanford, tagged}} {
		if _, err := complete(sampleSettings(), text...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v", err)
		}
	}
	if _, err := complete(Defaults(), dev[0]); err != nil {
		t.Errorf("parsed text needs no treebank, but got %v", err)
	}
	if _, err := complete(Defaults(), tagged); err == nil || !strings.Contains(err.Error(), webTreebank) {
		t.Errorf("got %v", err)
	}
}
