package restrict

import (
	"math"
	"slices"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
)

// LogLinear judges each modifier alone, as a chain of length one, and calls it
// non-restrictive if its probability reaches a threshold.
//
// The likelier label maximises accuracy. F1 rewards a lower threshold, so that is
// chosen by cross-validation within the training data.
type LogLinear struct {
	Features  task.Features `toml:"features" help:"feature templates, such as noun_tag[0]|type[0], and groups of them"`
	L1        float64       `toml:"l1" min:"0" help:"the strength of L1 regularisation, which sets many weights to zero"`
	L2        float64       `toml:"l2" min:"0" help:"the strength of L2 regularisation: the factor on the sum of squared weights"`
	Threshold float64       `toml:"threshold" min:"0" max:"1" help:"a modifier is non-restrictive if its probability is at least this; 0 chooses the threshold by cross-validation"`
	Folds     int           `toml:"threshold_folds" min:"2" max:"100" help:"the folds of the training data in which the threshold is chosen"`
	Slack     float64       `toml:"threshold_slack" min:"0" max:"1" help:"the most accurate threshold is chosen among all whose F1 is at most this far below the best F1"`
	Resources
}

// DefaultLogLinear returns the model with the features that need nothing but the tree.
func DefaultLogLinear() LogLinear {
	return LogLinear{
		Features: task.Features{
			"type[0]", "lemma[0]|type[0]", "first_lemma[0]|type[0]", "comma_before[0]|type[0]",
			"noun_tag[0]|type[0]", "noun_determiner[0]|type[0]",
		},
		L2: 5, Folds: 10, Slack: 0.005, Resources: defaultResources(),
	}
}

// A Classifier is what [LogLinear] learns.
type Classifier struct {
	Labeller  *template.Labeller
	Threshold float64
}

func (l *LogLinear) templates() template.Settings {
	settings := template.Defaults(l.Features...)
	settings.L1, settings.L2 = l.L1, l.L2
	return settings
}

// Prepare implements [task.Preparer].
func (l *LogLinear) Prepare(plan *task.Plan) error { return l.prepare(plan, l.templates()) }

// Fit implements [task.Model].
func (l *LogLinear) Fit(env *step.Env, train *data.Dataset) (Classifier, error) {
	train, columns, err := l.annotate(env, train)
	if err != nil {
		return Classifier{}, err
	}
	c := Classifier{Threshold: l.Threshold}
	if c.Threshold == 0 {
		guesses, err := l.outOfFold(env, train, columns)
		if err != nil {
			return c, err
		}
		var counts metrics.Counts
		c.Threshold, counts = chooseThreshold(guesses, l.Slack)
		if len(guesses) > 0 {
			env.Notef("The threshold is %.2f, at which cross-validation within the training data gives F1 %.3f and accuracy %.3f.",
				c.Threshold, metrics.F1.Of(counts), metrics.Accuracy.Of(counts))
		}
	}
	c.Labeller, err = l.templates().Fit(env, apart(train.Sentences, func(int) bool { return true }), columns)
	return c, err
}

// Predict implements [task.Model].
func (l *LogLinear) Predict(env *step.Env, c Classifier, blind *data.Dataset) ([][]data.Answer, error) {
	annotated, columns, err := l.annotate(env, rewrite(blind, withoutFillers))
	if err != nil {
		return nil, err
	}
	chances, err := probabilities(env, c.Labeller, apart(annotated.Sentences, func(int) bool { return true }), columns)
	if err != nil {
		return nil, err
	}
	return task.AnswerEach(blind, func(_ *data.Sentence, item *data.Item) data.Answer {
		if isFiller(item) {
			return data.Answer{Label: Restrictive}
		}
		p := chances[0]
		chances = chances[1:]
		if p >= c.Threshold {
			return data.Answer{Label: NonRestrictive, Confidence: p}
		}
		return data.Answer{Label: Restrictive, Confidence: 1 - p}
	}), nil
}

// apart repeats each sentence that is wanted once for each of its items.
func apart(sentences []data.Sentence, wanted func(n int) bool) *data.Dataset {
	d := &data.Dataset{}
	for n, s := range sentences {
		if !wanted(n) {
			continue
		}
		for k := range s.Items {
			one := s
			one.Items = s.Items[k : k+1]
			if s.Answers != nil {
				one.Answers = s.Answers[k : k+1]
			}
			d.Sentences = append(d.Sentences, one)
		}
	}
	return d
}

// probabilities returns p(non-restrictive) for sentences of one item each.
func probabilities(env *step.Env, labeller *template.Labeller, d *data.Dataset, columns template.Columns) ([]float64, error) {
	answers, err := labeller.Predict(env, d.Blind(), columns)
	chances := make([]float64, len(answers))
	for i, a := range answers {
		chances[i] = a[0].Confidence
		if a[0].Label != NonRestrictive {
			chances[i] = 1 - chances[i]
		}
	}
	return chances, err
}

// A guess is the probability that a model gave a modifier that it had not seen.
type guess struct {
	chance         float64
	nonRestrictive bool
}

// outOfFold guesses each modifier with a model fitted on the other folds' sentences.
func (l *LogLinear) outOfFold(env *step.Env, train *data.Dataset, columns template.Columns) ([]guess, error) {
	var guesses []guess
	for fold := range l.Folds {
		rest := apart(train.Sentences, func(n int) bool { return n%l.Folds != fold })
		heldOut := apart(train.Sentences, func(n int) bool { return n%l.Folds == fold })
		if len(rest.Sentences) == 0 || len(heldOut.Sentences) == 0 {
			continue
		}
		// The run's record is that of the final model, but for the cautions.
		unrecorded := *env
		unrecorded.Record, unrecorded.Progress = step.Record{}, func(float64) {}
		labeller, err := l.templates().Fit(&unrecorded, rest, columns)
		if err != nil {
			return nil, err
		}
		for _, caution := range unrecorded.Record.Cautions {
			if !slices.Contains(env.Record.Cautions, caution) {
				env.Cautionf("%s", caution)
			}
		}
		chances, err := probabilities(env, labeller, heldOut, columns)
		if err != nil {
			return nil, err
		}
		for i, p := range chances {
			guesses = append(guesses, guess{p, heldOut.Sentences[i].Answers[0].Label == NonRestrictive})
		}
	}
	return guesses, nil
}

// chooseThreshold tries the hundredths. F1 is flat over a wide range of them, in
// which accuracy is not, so it takes the most accurate of those within slack of
// the best F1, and of equals the nearest to a half. Each is judged together with
// its neighbours, since a peak in so flat a curve is otherwise a few lucky items.
func chooseThreshold(guesses []guess, slack float64) (float64, metrics.Counts) {
	const steps, neighbours = 100, 5
	var counts, smoothed [steps]metrics.Counts
	for k := range steps {
		for _, g := range guesses {
			counts[k].Add(count(g.nonRestrictive, g.chance >= float64(k)/steps))
		}
	}
	best := 0.0
	for k := neighbours; k < steps-neighbours; k++ {
		for _, c := range counts[k-neighbours : k+neighbours+1] {
			smoothed[k].Add(c)
		}
		if f1 := metrics.F1.Of(smoothed[k]); f1 > best {
			best = f1
		}
	}
	chosen, merit := steps/2, math.Inf(-1)
	for k := neighbours; k < steps-neighbours; k++ {
		// One more right answer outweighs any distance from a half.
		m := float64(smoothed[k].Correct*steps) - math.Abs(float64(k-steps/2))
		if metrics.F1.Of(smoothed[k]) >= best-slack && m > merit {
			chosen, merit = k, m
		}
	}
	return float64(chosen) / steps, counts[chosen]
}
