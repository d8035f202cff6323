package trial

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"math"
	"strconv"
	"time"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
)

// An Evaluation has a fitted model answer held-out items, and scores the answers.
type Evaluation struct {
	Task     task.Task
	Metrics  []metrics.Metric
	Fitted   task.Fitted
	Training step.Step[*data.Dataset]
	HeldOut  step.Step[*data.Dataset]
	Labels   step.Step[task.Nothing] // a [LabelCheck]
	IsFold   bool                    // the held-out data is one fold of a cross-validation
	TunedOn  bool                    // the model watched the held-out data while it trained
}

// A Result is what an [Evaluation] finds.
type Result struct {
	Sentences   []data.Sentence
	Outcomes    []metrics.Outcome
	Tallies     []metrics.Tally
	Scores      []metrics.Score
	Gold        string // a digest of the words, items and answers, but not of the syntax
	Predictions string // a digest of the answers and their confidences
	TrainedOn   int
}

// Compute implements [step.Computer].
func (e Evaluation) Compute(env *step.Env) (*Result, error) {
	training, err := e.Training.Get(env)
	if err != nil {
		return nil, err
	}
	gold, err := e.HeldOut.Get(env)
	if err != nil {
		return nil, err
	}
	if editor, ok := e.Task.(task.HeldOutEditor); ok {
		gold = editor.EditHeldOut(gold)
	}
	start := time.Now()
	answers, err := e.Fitted.Predict(env, gold.Blind())
	if err != nil {
		return nil, err
	}
	env.Record.Seconds = cmp.Or(env.Record.Seconds, time.Since(start).Seconds())
	answers, err = e.checkAnswers(env, training, gold, answers)
	if err != nil {
		return nil, err
	}
	cautionOverlap(env, training.Sentences, gold.Sentences)
	if e.TunedOn {
		env.Cautionf("The system was tuned on dev while it trained, so its score on dev is too high.")
	}
	predictions := new(digest)
	for i := range answers {
		for k, a := range answers[i] {
			if math.IsNaN(a.Confidence) || math.IsInf(a.Confidence, 0) {
				return nil, fmt.Errorf("the model diverged: its confidence in item %s is %v", data.ItemID(gold.Sentences[i].ID, k), a.Confidence)
			}
		}
		predictions.answers(answers[i])
		predictions.drain()
	}
	scorer := e.Task
	if chooser, ok := scorer.(task.ScoreChooser); ok {
		scorer = chooser.TrainedOn(training)
	}
	outcomes, err := scorer.Score(gold, answers)
	if err != nil {
		return nil, err
	}
	task.AddSentenceCategories(outcomes, gold.Sentences)
	tallies := metrics.Tallies(outcomes)
	return &Result{
		Sentences: gold.Sentences, Outcomes: outcomes, Tallies: tallies, Scores: metrics.Scores(tallies, e.Metrics),
		Gold: goldDigest(gold), Predictions: predictions.sum(), TrainedOn: len(training.Sentences),
	}, nil
}

// cautionOverlap gives a footnote if over 1% of the scored items are in training sentences.
func cautionOverlap(env *step.Env, training, heldOut []data.Sentence) {
	scored, shared := 0, 0
	for i, isRepeat := range repeats(heldOut, training) {
		for _, item := range heldOut[i].Items {
			if item.Unscored {
				continue
			}
			scored++
			if isRepeat {
				shared++
			}
		}
	}
	if 100*shared > scored {
		env.Cautionf("The text of %d of the %d scored items (%.1f%%) is also in the training data.", shared, scored, 100*float64(shared)/float64(scored))
	}
}

// repeats reports for each sentence whether one of the others has the same words.
func repeats(sentences, others []data.Sentence) []bool {
	// The others are often many more, and so they are not kept.
	places, words := make(map[string][]int, len(sentences)), []byte{}
	for i := range sentences {
		key := wordsOf(&sentences[i])
		places[key] = append(places[key], i)
	}
	found := make([]bool, len(sentences))
	for i := range others {
		words = appendWords(words[:0], &others[i])
		if same := places[string(words)]; same != nil && !found[same[0]] {
			for _, k := range same {
				found[k] = true
			}
		}
	}
	return found
}

func goldDigest(gold *data.Dataset) string {
	d := new(digest)
	for i := range gold.Sentences {
		s := &gold.Sentences[i]
		d.drain()
		d.texts(s.ID, s.Document)
		d.texts(s.Forms...)
		for _, item := range s.Items {
			d.span(item.Span)
			d.bytes = strconv.AppendBool(d.bytes, item.Unscored)
		}
		d.answers(s.Answers)
	}
	return d.sum()
}

// A digest gathers values in an encoding that is stored results' identity, and so
// must not change.
type digest struct {
	bytes []byte // not yet in the hash
	hash  hash.Hash
}

func (d *digest) drain() {
	if d.hash == nil {
		d.hash = sha256.New()
	}
	d.hash.Write(d.bytes)
	d.bytes = d.bytes[:0]
}

func (d *digest) number(n int) { d.bytes = binary.AppendVarint(d.bytes, int64(n)) }

func (d *digest) texts(texts ...string) {
	d.number(len(texts))
	for _, text := range texts {
		d.number(len(text))
		d.bytes = append(d.bytes, text...)
	}
}

func (d *digest) span(span data.Span) {
	d.number(len(span))
	for _, r := range span {
		d.number(r.Start)
		d.number(r.End)
	}
}

func (d *digest) answers(answers []data.Answer) {
	d.number(len(answers))
	for _, a := range answers {
		if len(a.Labels) > 0 {
			d.texts(a.Labels...)
		} else {
			d.texts(a.Label)
		}
		d.number(a.Head)
		d.bytes = binary.AppendUvarint(d.bytes, math.Float64bits(a.Confidence))
		d.number(len(a.Arguments))
		for _, argument := range a.Arguments {
			d.texts(argument.Role)
			d.span(argument.Span)
		}
	}
}

func (d *digest) sum() string {
	d.drain()
	return hex.EncodeToString(d.hash.Sum(nil)[:16])
}
