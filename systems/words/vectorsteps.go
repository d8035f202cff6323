package words

import (
	"fmt"
	"math"
	"strings"

	"reprise/data"
	"reprise/data/vectors"
	"reprise/systems/learn/skipgram"
	"reprise/systems/learn/vec"
	"reprise/systems/learn/windowlm"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Declare declares the vectors. Text is the evaluation corpus: its sentences are
// never learnt from, and a file's vectors are kept for its words.
func (s VectorSettings) Declare(p *step.Planner, text step.Step[[][]string]) (step.Step[*Vectors], error) {
	var raw step.Step[*Vectors]
	if err := s.check(); err != nil {
		return raw, err
	}
	text = step.ByContent(p, text)
	switch {
	case s.File.IsSet():
		s.File.Encoding = s.Encoding
		raw = step.New(p, step.Reading, "word vectors", fileVectors{s.File, s.Keep, text})
	case s.Method == Random:
		raw = step.New(p, step.Transient, "random word vectors", randomVectors{s.Dimensions, uint64(s.Seed)})
	default:
		l, err := s.declare(p, "vectors", text)
		if err != nil {
			return raw, err
		}
		if s.Method == LanguageModel {
			raw = step.New(p, step.Cached, "language-model word vectors", languageModelVectors{l, s.Dimensions, uint64(s.Seed), s.LanguageModel})
		} else {
			raw = step.New(p, step.Cached, "skip-gram word vectors", skipGramVectors{l, s.Dimensions, uint64(s.Seed), s.SkipGram})
		}
	}
	if !s.Normalise {
		return raw, nil
	}
	return step.New(p, step.Transient, "normalised word vectors", normalisedVectors{raw}), nil
}

// check finds the faults that no one key's bounds show.
func (s VectorSettings) check() error {
	sg, lm := s.SkipGram, s.LanguageModel
	switch {
	case s.File.IsSet() && s.Text.IsSet():
		return task.Errorf("vectors.text", "name either a text to learn from or vectors.file, not both")
	case s.File.IsSet() && s.Method != SkipGram:
		return task.Errorf("vectors.method", `vectors.file is set, so no vectors would be made by %q; remove one of the two`, s.Method)
	case s.File.IsSet():
	case s.Method == SkipGram && sg.MaxSubword > 0 && sg.MaxSubword < sg.MinSubword:
		return task.Errorf("vectors.skipgram.max_subword", "%d is below min_subword, %d; raise it, or set it to 0 for no subwords", sg.MaxSubword, sg.MinSubword)
	case s.Method == LanguageModel && len(lm.Hidden) == 0:
		return task.Errorf("vectors.language_model.hidden", "give the width of at least one layer")
	case s.Method == LanguageModel && lm.Before+lm.After == 0:
		return task.Errorf("vectors.language_model.before", "the window is empty; raise before or after")
	}
	return nil
}

// normalisedVectors is apart from training, so that switching it retrains nothing.
type normalisedVectors struct{ raw step.Step[*Vectors] }

func (n normalisedVectors) Compute(env *step.Env) (*Vectors, error) {
	v, err := n.raw.Get(env)
	if err != nil {
		return nil, err
	}
	return v.normalised(), nil
}

type randomVectors struct {
	dimensions int
	seed       uint64
}

func (r randomVectors) Compute(*step.Env) (*Vectors, error) {
	v := newVectors(nil, vec.NewMatrix32(0, r.dimensions))
	v.seed = &r.seed
	return v, nil
}

type skipGramVectors struct {
	learnerText
	dimensions int
	seed       uint64
	SkipGramSettings
}

func (s skipGramVectors) Compute(env *step.Env) (*Vectors, error) {
	words, text, err := s.get(env)
	if err != nil {
		return nil, err
	}
	names, ofWord := sharedSubwords(words, s.MinSubword, s.MaxSubword)
	model, err := skipgram.Train(text, skipgram.Subwords{Count: len(names), OfWord: ofWord}, skipgram.Options{
		Dimensions: s.dimensions, Epochs: s.Epochs, Window: s.Window, Negatives: s.Negatives,
		Rate: s.LearningRate, Subsample: s.Subsample, Seed: s.seed, Workers: env.Workers, Progress: progress(env),
	})
	if err != nil {
		return nil, err
	}
	v := newVectors(words, model.Words)
	if len(names) > 0 {
		v.subwords = newSubwordTable(names, model.Subwords, s.MinSubword, s.MaxSubword)
	}
	return s.finish(env, v, model.Loss, float64(1+s.Negatives)*math.Ln2, SkipGram)
}

type languageModelVectors struct {
	learnerText
	dimensions int
	seed       uint64
	LanguageModelSettings
}

func (l languageModelVectors) Compute(env *step.Env) (*Vectors, error) {
	words, text, err := l.get(env)
	if err != nil {
		return nil, err
	}
	model, err := windowlm.Train(text, windowlm.Options{
		Dimensions: l.dimensions, Hidden: l.Hidden, Before: l.Before, After: l.After, Epochs: l.Epochs, Negatives: l.Negatives,
		Batch: l.Batch, Rate: l.LearningRate, Subsample: l.Subsample, Seed: l.seed, Workers: env.Workers, Progress: progress(env),
	})
	if err != nil {
		return nil, err
	}
	return l.finish(env, newVectors(words, model.Words), model.Loss, 1, LanguageModel)
}

func progress(env *step.Env) func(float64) error {
	return func(done float64) error {
		env.Progress(done)
		return env.Context.Err()
	}
}

// finish records a training, and refuses one whose loss has ended well above that
// of an untrained model.
func (l learnerText) finish(env *step.Env, v *Vectors, losses []float64, untrained float64, method string) (*Vectors, error) {
	env.Record.Curve = append(env.Record.Curve, losses...)
	square, last := float64(vec.Dot32(v.matrix.Data, v.matrix.Data)), losses[len(losses)-1]
	if math.IsNaN(square+last) || math.IsInf(square+last, 0) || last > 1.5*untrained {
		return nil, fmt.Errorf("the word vectors diverged; lower vectors.%s.learning_rate", method)
	}
	evaluation, err := l.evaluation.Get(env)
	if err != nil {
		return nil, err
	}
	v.noteCoverage(env, evaluation)
	return v, nil
}

func (v *Vectors) noteCoverage(env *step.Env, evaluation [][]string) {
	own := percentOf(evaluation, v.index.has)
	note := fmt.Sprintf("Vectors of %d dimensions for %d words cover %.1f%% of the corpus's tokens", v.Dimensions(), len(v.words), own)
	if v.subwords != nil {
		note += fmt.Sprintf(", and %.1f%% with subwords", percentOf(evaluation, func(word string) bool {
			_, ok := v.Lookup(word)
			return ok
		}))
	}
	env.Notef("%s.", note)
}

type fileVectors struct {
	file       data.File
	keep       int
	evaluation step.Step[[][]string]
}

func (f fileVectors) Compute(env *step.Env) (*Vectors, error) {
	evaluation, err := f.evaluation.Get(env)
	if err != nil {
		return nil, err
	}
	// These are the entries that index.find could come to in the whole file.
	spellings, unmet := map[string]bool{}, map[string]bool{}
	for _, sentence := range evaluation {
		for _, word := range sentence {
			folded := fold(word)
			spellings[word], spellings[strings.ToLower(word)], spellings[folded], unmet[folded] = true, true, true, true
		}
	}
	asked := 0
	table, err := vectors.Read(env.Context, f.file, func(word string) bool {
		asked++
		folded := fold(word)
		first := unmet[folded]
		delete(unmet, folded)
		return asked <= f.keep || first || spellings[word]
	})
	if err != nil {
		return nil, err
	}
	v := newVectors(table.Words, vec.Matrix32{Rows: len(table.Words), Cols: table.Dimensions, Data: table.Values})
	v.common = min(f.keep, len(table.Words)) // so that no word's vector depends on the corpus
	if len(evaluation) > 0 && percentOf(evaluation, v.index.has) == 0 {
		return nil, f.file.Errorf(0, "the file's words, which begin with %q, cover none of the corpus; check that they are plain words of its language", table.Words[0])
	}
	if table.Broken > 0 {
		env.Notef("Words of the vector file that are cut inside a character, and are left out: %d.", table.Broken)
	}
	if table.Duplicates > 0 {
		env.Notef("The vector file repeats a word %d times; its first vector counts.", table.Duplicates)
	}
	v.noteCoverage(env, evaluation)
	return v, nil
}
