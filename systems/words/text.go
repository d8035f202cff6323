package words

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/framenet"
	"reprise/systems/learn/unigram"
	"reprise/systems/step"
	"reprise/systems/syntax/tokenise"
	"reprise/systems/task"
)

// maxTextTokens is the limit on a training text, which is held in memory.
const maxTextTokens = 1_000_000_000

// declare declares the training text. The key is the one that the settings are
// nested under.
func (s TextSettings) declare(p *step.Planner, key string, evaluation step.Step[[][]string]) (learnerText, error) {
	t := trainingText{file: s.Text, evaluation: evaluation}
	if s.Text.IsSet() {
		t.file.Encoding, t.raw = s.Encoding, !s.Tokenised
		return learnerText{step.New(p, step.Reading, "training text", t), s.MinCount, evaluation}, nil
	}
	source, err := task.FindCorpus(p, key+".corpus", s.Corpus)
	if missing, ok := errors.AsType[*task.MissingCorpus](err); ok {
		missing.Message += fmt.Sprintf("; or do without it: set %[1]s.text to your own text, or %[1]s.file to %[1]s that you have", key)
	}
	if err != nil {
		return learnerText{}, err
	}
	if s.Corpus == "sample" {
		t.file = source.File("text.txt")
	} else {
		t.examples = step.New(p, step.Cached, "FrameNet's example text", exampleText{source})
	}
	return learnerText{step.New(p, step.Cached, "training text", t), s.MinCount, evaluation}, nil
}

// A numberedText holds each spelling once, which is compact and quick to load.
type numberedText struct {
	Words   []string
	Tokens  []int32
	Lengths []int32 // of the sentences

	numbers map[string]int32 // while it is being built
}

func (t *numberedText) add(sentence []string, spell func(string) string) {
	if t.numbers == nil {
		t.numbers = map[string]int32{}
	}
	for _, word := range sentence {
		word = spell(word)
		number, ok := t.numbers[word]
		if !ok {
			word, number = strings.Clone(word), int32(len(t.Words))
			t.numbers[word], t.Words = number, append(t.Words, word)
		}
		t.Tokens = append(t.Tokens, number)
	}
	t.Lengths = append(t.Lengths, int32(len(sentence)))
}

func (t *numberedText) cut(tokens []int32) [][]int32 {
	sentences := make([][]int32, len(t.Lengths))
	for i, length := range t.Lengths {
		sentences[i], tokens = tokens[:length], tokens[length:]
	}
	return sentences
}

// vocabulary returns the words that occur often enough, the commonest first, and
// the text in their numbers.
func (t *numberedText) vocabulary(minCount int) ([]string, unigram.Text) {
	counts := make([]int, len(t.Words))
	for _, w := range t.Tokens {
		counts[w]++
	}
	var kept []int
	for w, count := range counts {
		if count >= minCount {
			kept = append(kept, w)
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	words, text := make([]string, len(kept)), unigram.Text{Counts: make([]int, len(kept))}
	renumbered := slices.Repeat([]int32{unigram.Rare}, len(t.Words))
	for i, w := range kept {
		words[i], text.Counts[i], renumbered[w] = t.Words[w], counts[w], int32(i)
	}
	tokens := make([]int32, len(t.Tokens))
	for i, w := range t.Tokens {
		tokens[i] = renumbered[w]
	}
	text.Sentences = t.cut(tokens)
	return words, text
}

// exampleText is a step of its own because it is slow, and the same for every
// evaluation corpus.
type exampleText struct{ source data.Source }

func (e exampleText) Compute(env *step.Env) (*numberedText, error) {
	sentences, err := framenet.ExampleText(env.Context, e.source, env.Workers)
	text := &numberedText{}
	for _, sentence := range sentences {
		text.add(sentence, plain)
	}
	text.numbers = nil
	return text, err
}

// trainingText is the distinct sentences of a file or of the examples, folded,
// less those of the evaluation corpus.
type trainingText struct {
	file       data.File
	raw        bool // the file is still to be tokenised
	examples   step.Step[*numberedText]
	evaluation step.Step[[][]string]
}

func (t trainingText) Compute(env *step.Env) (*numberedText, error) {
	evaluation, err := t.evaluation.Get(env)
	if err != nil {
		return nil, err
	}
	overlap, seen := NewOverlap(evaluation), map[uint64]bool{}
	text, dropped := &numberedText{}, 0
	err = t.eachSentence(env, overlap, func(sentence []string) error {
		whole, grams := fingerprint(sentence)
		switch {
		case len(sentence) == 0 || seen[whole]:
		case overlap.contains(whole, grams):
			dropped++
		case len(text.Tokens) > maxTextTokens:
			return t.file.Errorf(0, "the text is past the limit of %d tokens; give a part of it, or vectors trained elsewhere", maxTextTokens)
		default:
			text.add(sentence, fold)
		}
		seen[whole] = true
		return env.Context.Err()
	})
	if err != nil {
		return nil, err
	}
	if len(text.Tokens) == 0 {
		return nil, t.file.Errorf(0, "no text is left to learn from, after dropping %d sentences that are in the evaluation corpus; give other text", dropped)
	}
	env.Notef("The unlabelled text has %d distinct sentences and %d tokens, after dropping %d sentences that are in the evaluation corpus or nearly so.",
		len(text.Lengths), len(text.Tokens), dropped)
	text.numbers = nil
	return text, nil
}

func (t trainingText) eachSentence(env *step.Env, overlap *Overlap, each func([]string) error) error {
	if t.file.IsSet() {
		return t.file.Lines(func(_ int, line string) error {
			// A line that overlaps goes on whole, to be dropped: in pieces it might pass.
			if fields := strings.Fields(line); !t.raw || overlap.Contains(fields) {
				return each(fields)
			}
			for _, sentence := range tokenise.Sentences(line) {
				if err := each(sentence); err != nil {
					return err
				}
			}
			return nil
		})
	}
	examples, err := t.examples.Get(env)
	if err != nil {
		return err
	}
	var sentence []string
	for _, numbers := range examples.cut(examples.Tokens) {
		sentence = sentence[:0]
		for _, w := range numbers {
			sentence = append(sentence, examples.Words[w])
		}
		if err := each(sentence); err != nil {
			return err
		}
	}
	return nil
}

// A learnerText is the part of a learner's step that names its text.
type learnerText struct {
	text       step.Step[*numberedText]
	minCount   int
	evaluation step.Step[[][]string] // for the coverage
}

func (l learnerText) get(env *step.Env) ([]string, unigram.Text, error) {
	numbered, err := l.text.Get(env)
	if err != nil {
		return nil, unigram.Text{}, err
	}
	words, text := numbered.vocabulary(l.minCount)
	if len(words) < 2 {
		return nil, text, fmt.Errorf("%d words occur %d times or more in the unlabelled text, too few to learn from; give more text or lower min_count", len(words), l.minCount)
	}
	return words, text, nil
}

// percentOf returns the percentage of a text's tokens that have a property.
func percentOf(text [][]string, has func(word string) bool) float64 {
	known := map[string]bool{}
	count, tokens := 0, 0
	for _, sentence := range text {
		for _, word := range sentence {
			yes, ok := known[word]
			if !ok {
				yes = has(word)
				known[word] = yes
			}
			tokens++
			if yes {
				count++
			}
		}
	}
	return math.Floor(1000*float64(count)/float64(max(1, tokens))) / 10 // 100.0 means all
}
