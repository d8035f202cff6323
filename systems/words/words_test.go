package words

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/systems/learn/vec"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

type literal [][]string

func (l literal) Compute(*step.Env) ([][]string, error) { return l, nil }

func sentences(lines ...string) [][]string {
	var text [][]string
	for _, line := range lines {
		text = append(text, strings.Fields(line))
	}
	return text
}

type bench struct {
	*tasktest.Bench
	t    *testing.T
	text step.Step[[][]string]
}

func newBench(t *testing.T, evaluation ...string) bench {
	b := tasktest.New(t, catalogue.Finder{})
	return bench{b, t, step.New(b.Planner, step.Transient, "text", literal(sentences(evaluation...)))}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (b bench) file(content string) data.File {
	path := filepath.Join(b.t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		b.t.Fatal(err)
	}
	return must(data.NewFile(path))
}

func (b bench) vectors(s VectorSettings) *Vectors {
	return must(must(s.Declare(b.Planner, b.text)).Get(b.Env))
}

func (b bench) clusters(s ClusterSettings) *Clusters {
	return must(must(s.Declare(b.Planner, b.text)).Get(b.Env))
}

func (b bench) wantNote(want string) {
	b.t.Helper()
	if notes := strings.Join(b.Env.Record.Notes, "\n"); !strings.Contains(notes, want) {
		b.t.Errorf("no %q in the notes:\n%s", want, notes)
	}
}

func lookup(v *Vectors, word string) []float32 {
	vector, _ := v.Lookup(word)
	return vector
}

// story has adverbs only after verbs, and nouns only after adjectives.
func story() string {
	var b strings.Builder
	for adjective := range strings.FieldsSeq("red old big shy wet") {
		for noun := range strings.FieldsSeq("dog cat hen fox owl") {
			for verb := range strings.FieldsSeq("walked jumped talked looked") {
				for adverb := range strings.FieldsSeq("slowly quickly softly badly") {
					fmt.Fprintln(&b, "The", adjective, noun, verb, adverb, "in", 1990+len(adverb))
				}
			}
		}
	}
	return b.String()
}

func smallVectors(text data.File, method string) VectorSettings {
	s := DefaultVectors()
	s.Text, s.Method, s.Dimensions = text, method, 16
	s.SkipGram.Subsample, s.SkipGram.Window, s.SkipGram.Epochs = 0, 1, 10
	s.LanguageModel.Subsample, s.LanguageModel.Hidden, s.LanguageModel.Batch, s.LanguageModel.Epochs = 0, []int{16}, 32, 10
	return s
}

func TestTrainedVectors(t *testing.T) {
	for _, method := range []string{SkipGram, LanguageModel} {
		b := newBench(t, "The dog barked ☃")
		v := b.vectors(smallVectors(b.file(story()), method))
		cosine := func(a, b string) float32 { return vec.Dot32(lookup(v, a), lookup(v, b)) }
		if !(cosine("dog", "cat") >= cosine("dog", "slowly")+0.2) {
			t.Errorf("%s: dog is at %v from cat and %v from slowly", method, cosine("dog", "cat"), cosine("dog", "slowly"))
		}
		if !slices.Equal(lookup(v, "DOG"), lookup(v, "dog")) || !(math.Abs(float64(cosine("2024", "1996"))-1) <= 1e-5) {
			t.Errorf("%s: case or digits matter, or the length is not 1", method)
		}
		if vector, ok := v.Lookup("☃"); ok || !slices.Equal(vector, make([]float32, 16)) {
			t.Errorf("%s: an unknown word has %v", method, vector)
		}
		b.wantNote("cover 50.0% of the corpus's tokens")
		if method == SkipGram {
			b.wantNote("75.0% with subwords")
			if !(cosine("barked", "jumped") >= 0.8) || !(cosine("Sadly", "slowly") >= 0.8) || !(math.Abs(float64(cosine("barked", "barked"))-1) <= 1e-5) {
				t.Errorf("by subwords, barked is at %v from jumped and Sadly at %v from slowly", cosine("barked", "jumped"), cosine("Sadly", "slowly"))
			}
		}
	}
}

func TestEvaluationSentencesTeachNothing(t *testing.T) {
	b := newBench(t, "The zebra did n't sing -LRB- much -RRB- .", "one old zebra walked slowly home to the barn at night")
	leaks := "the ZEBRA didn't sing (much)!\nAnd one old zebra walked slowly home to the barn today\n"
	clean, leaky := smallVectors(b.file(story()), SkipGram), smallVectors(b.file(leaks+story()+leaks), SkipGram)
	clean.MinCount, leaky.MinCount = 1, 1
	if !slices.Equal(must(b.vectors(clean).MarshalBinary()), must(b.vectors(leaky).MarshalBinary())) {
		t.Error("the evaluation sentences changed the vectors")
	}
	b.wantNote("dropping 2 sentences")
	clusters := DefaultClusters()
	clusters.TextSettings = leaky.TextSettings
	if b.clusters(clusters).ID("zebra") != 0 {
		t.Error("the evaluation sentences reached the clusters")
	}
	if other := newBench(t, "Something else"); !other.vectors(leaky).index.has("zebra") {
		t.Error("sentences were dropped for another corpus")
	}
}

func TestRawText(t *testing.T) {
	b, s := newBench(t, "Owls hoot ."), TextSettings{MinCount: 1}
	s.Text = b.file("It isn't 1984 (yet). Owls hoot! It isn’t 1984, yet.\r\n\r\n")
	for _, want := range []string{"it is n't 0000 ( yet ) .", "it isn't 0000 (yet). owls hoot! 0000, yet."} {
		text := must(must(s.declare(b.Planner, "vectors", b.text)).text.Get(b.Env))
		if got := strings.Join(text.Words, " "); got != want {
			t.Errorf("with tokenised = %v the words are %q", s.Tokenised, got)
		}
		s.Tokenised = true
	}
}

func TestTrainingFaults(t *testing.T) {
	b := newBench(t, "Owls hoot .")
	wild := smallVectors(b.file(story()), LanguageModel)
	wild.LanguageModel.LearningRate = 1e4
	for want, s := range map[string]VectorSettings{
		"lower vectors.language_model.learning_rate": wild,
		"no text is left": smallVectors(b.file("owls hoot\n"), SkipGram),
		"lower min_count": smallVectors(b.file("hens cluck\n"), SkipGram),
	} {
		if _, err := must(s.Declare(b.Planner, b.text)).Get(b.Env); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRandomVectors(t *testing.T) {
	b, s := newBench(t, "a"), DefaultVectors()
	s.Method = Random
	v := b.vectors(s)
	s.Seed = 0
	dog := lookup(v, "dog")
	if !slices.Equal(dog, lookup(v, "Dog")) || !(math.Abs(float64(vec.Dot32(dog, dog))-1) <= 1e-5) {
		t.Errorf("dog = %v", dog)
	}
	for _, other := range [][]float32{lookup(v, "dogs"), lookup(b.vectors(s), "dog")} {
		if cosine := vec.Dot32(dog, other); cosine == 0 || !(math.Abs(float64(cosine)) <= 0.3) {
			t.Errorf("cosine with another word or seed = %v", cosine)
		}
	}
}

func TestVectorFile(t *testing.T) {
	b, s := newBench(t, "Apple apple APPLE PARIS -LRB- 1987 unheard-of the"), DefaultVectors()
	s.File = b.file("the 1 0\nof 3 0\nApple 0 1\nskipped 9 9\napple 0 2\nParis 0 3\n( 0 4\n2010 0 5\n2011 9 9\nApple 9 9\n")
	s.Keep, s.Normalise = 2, false
	v := b.vectors(s)
	for word, want := range map[string][]float32{
		"Apple": {0, 1}, "apple": {0, 2}, "APPLE": {0, 2}, "PARIS": {0, 3}, "-LRB-": {0, 4}, "1987": {0, 5}, "Of": {3, 0}, "skipped": {0, 0},
	} {
		if got := lookup(v, word); !slices.Equal(got, want) {
			t.Errorf("%s = %v, want %v", word, got, want)
		}
	}
	if len(v.words) != 7 {
		t.Errorf("kept %q", v.words)
	}
	b.wantNote("cover 87.5%")
	b.wantNote("repeats a word")

	s.Normalise = true
	if got := lookup(b.vectors(s), "the"); !slices.Equal(got, []float32{-1, 0}) || lookup(v, "the")[0] != 1 {
		t.Errorf("centred on the first two words, the = %v", got)
	}
	s.File = b.file("/c/en/apple 1 2\n")
	if _, err := must(s.Declare(b.Planner, b.text)).Get(b.Env); err == nil || !strings.Contains(err.Error(), "cover none") {
		t.Errorf("got %v", err)
	}
}

func TestClusters(t *testing.T) {
	b, s := newBench(t, "The dog barked ."), DefaultClusters()
	s.Text, s.Count = b.file(story()), 7
	c := b.clusters(s)
	if c.Lookup("Dog") != c.Lookup("owl") || c.ID("dog") == c.ID("slowly") || c.Lookup("barked") != Unclustered || c.Len() != 8 {
		t.Errorf("got %+v", c.stored)
	}
	s = DefaultClusters()
	s.File = b.file("00\tDOG\t1\n01\tDog\t5\n10\tThe\t9\n11\tthe\t99\n")
	c = b.clusters(s)
	if got := []string{c.Lookup("dog"), c.Lookup("The"), c.Lookup("THE"), c.Lookup("cat")}; !slices.Equal(got, []string{"01", "10", "11", Unclustered}) {
		t.Errorf("got %q", got)
	}
	b.wantNote("4 clusters of 4 words cover 50.0%")
}

func TestOnlyRelevantSettingsEnterTheKey(t *testing.T) {
	b := newBench(t, "a")
	base := smallVectors(b.file("a b"), SkipGram)
	key := func(change func(*VectorSettings)) string {
		s := base
		change(&s)
		node := must(s.Declare(b.Planner, b.text)).Node()
		if s.Normalise {
			node = node.Inputs[0]
		}
		return node.Key
	}
	same := key(func(*VectorSettings) {})
	if same != key(func(s *VectorSettings) {
		s.Normalise, s.Keep, s.Corpus, s.LanguageModel.Epochs, s.Text = false, 5000, "sample", 9, b.file("a b")
	}) {
		t.Error("an irrelevant setting retrains the vectors")
	}
	for name, change := range map[string]func(*VectorSettings){
		"window":    func(s *VectorSettings) { s.SkipGram.Window++ },
		"min_count": func(s *VectorSettings) { s.MinCount++ },
		"seed":      func(s *VectorSettings) { s.Seed++ },
		"text":      func(s *VectorSettings) { s.Text = b.file("a c") },
	} {
		if key(change) == same {
			t.Errorf("%s does not retrain the vectors", name)
		}
	}
}

func TestBadSettings(t *testing.T) {
	b := newBench(t, "a")
	file := b.file("a 1")
	for key, change := range map[string]func(*VectorSettings){
		"vectors.corpus":                func(*VectorSettings) {},
		"vectors.text":                  func(s *VectorSettings) { s.Text, s.File = file, file },
		"vectors.method":                func(s *VectorSettings) { s.Method, s.File = Random, file },
		"vectors.skipgram.max_subword":  func(s *VectorSettings) { s.SkipGram.MaxSubword = 2 },
		"vectors.language_model.hidden": func(s *VectorSettings) { s.Method, s.LanguageModel.Hidden = LanguageModel, nil },
	} {
		s := DefaultVectors()
		change(&s)
		_, err := s.Declare(b.Planner, b.text)
		if e, ok := errors.AsType[*task.SettingError](err); !ok || e.Key != key {
			t.Errorf("%s: got %v", key, err)
		}
	}
	_, err := DefaultClusters().Declare(b.Planner, b.text)
	if _, ok := errors.AsType[*task.MissingCorpus](err); !ok || !strings.Contains(err.Error(), "data fetch") || !strings.Contains(err.Error(), "clusters.text") {
		t.Errorf("got %v", err)
	}
}
