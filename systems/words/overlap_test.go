package words

import (
	"strings"
	"testing"
	"unicode"

	"reprise/data"
	"reprise/data/catalogue/cataloguetest"
	"reprise/data/framenet"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

func TestOverlap(t *testing.T) {
	long := "a b c d e f g h i j k l m" // eight 6-grams
	o := NewOverlap(sentences("`` We ca n't -LRB- yet -RRB- , '' Zoë said", "It cost $ 1,200 .", long))
	for line, want := range map[string]bool{
		`"we can't (yet)," ZOË said.`:              true,
		"We can't (yet), Ann said":                 false,
		"it cost 1200":                             true,
		"it cost 1300":                             false,
		"a b c d e f g h i 1 2 3 4":                true,
		"a b c d e f g h 0 1 2 3 4":                false,
		"c-d e f g h":                              true,
		"c d e f g":                                false,
		"1 2 3 4 5 6 7 8 9 " + long + " 9 8 7 6 5": true,
	} {
		if got := o.Contains(strings.Fields(line)); got != want {
			t.Errorf("Contains(%q) = %v", line, got)
		}
	}
}

// The filter sees the sentences as the published parses respell them. It is
// judged on FrameNet's own spelling, with strings in place of hashes.
func TestFrameNetLeavesNoSentenceInTheText(t *testing.T) {
	b := tasktest.New(t, cataloguetest.Finder(t, "framenet-1.5", "framenet-1.5-parses", "framenet-1.7"))
	corpus := must(framenet.Read(t.Context(), must(b.Corpus("framenet-1.5")), framenet.Split15(), 2))
	joined := must(framenet.Join(corpus, must(b.Corpus("framenet-1.5-parses"))))
	evaluation := task.Text(b.Planner, step.New(b.Planner, step.Transient, "corpus", fixedCorpus{joined}))
	text := must(must(DefaultVectors().declare(b.Planner, "vectors", evaluation)).text.Get(b.Env))
	if n := len(text.Lengths); n < 160_000 || n > 170_000 {
		t.Errorf("%d sentences are left, want about 166,000", n)
	}

	letters := func(word string) string {
		return strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) {
				return -1
			}
			return r
		}, fold(word))
	}
	left := map[string]bool{}
	for _, sentence := range text.cut(text.Tokens) {
		var joined strings.Builder
		for _, w := range sentence {
			joined.WriteString(text.Words[w])
		}
		left[letters(joined.String())] = true
	}
	for _, s := range corpus.Sentences() {
		// The text has its digits folded, so short ones such as dates would match by chance.
		if key := letters(strings.Join(s.Forms, "")); left[key] && (len(key) > 60 || !strings.Contains(key, "0")) {
			t.Errorf("%s is still in the text: %s", s.ID, s.Forms)
		}
	}
}

type fixedCorpus struct {
	corpus *data.Corpus `key:"-"`
}

func (f fixedCorpus) Compute(*step.Env) (*data.Corpus, error) { return f.corpus, nil }
