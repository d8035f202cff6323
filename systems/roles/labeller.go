package roles

import (
	"cmp"
	"fmt"
	"slices"

	"reprise/data"
	"reprise/systems/learn/loglinear"
	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
	"reprise/systems/roles/assign"
	"reprise/systems/roles/guide"
	"reprise/systems/step"
)

// A labeller applies a fitted classifier, with the settings that change no fit.
type labeller struct {
	classifier classifier
	fit        step.Step[*Fit]
	guide      step.Step[*guide.Guide]
	bonus      float64 // added to the log-probability of every role
	trust      float64 // the weight of the guide
	opinion    opinion // zero without an encoder
}

// label returns the answers with the arguments of their frames.
func (l labeller) label(env *step.Env, blind *data.Dataset, frames [][]data.Answer) ([][]data.Answer, error) {
	if err := needTrees(blind); err != nil {
		return nil, err
	}
	fresh := worker{labeller: l}
	var err error
	if fresh.Fit, err = l.fit.Get(env); err != nil {
		return nil, err
	}
	if fresh.describer, err = l.classifier.describer(env, fresh.Features.Find); err != nil {
		return nil, err
	}
	if l.guide.IsSet() {
		if fresh.examples.Guide, err = l.guide.Get(env); err != nil {
			return nil, err
		}
	}
	if fresh.adviser, err = l.opinion.adviser(env, blind); err != nil {
		return nil, err
	}
	choices := fresh.Inventory.choices(blind.Lexicon, frames, l.guide.IsSet())
	answers := make([][]data.Answer, len(frames))
	workers, errs := slices.Repeat([]worker{fresh}, max(env.Workers, 1)), make([]error, len(frames))
	shard.Each(len(workers), len(frames), func(n, i int) {
		w, s := &workers[n], &blind.Sentences[i]
		answers[i] = slices.Clone(frames[i])
		if len(s.Items) > 0 {
			w.setSentence(s, blind.Convention)
			w.adviser.read(s)
		}
		for k := 0; k < len(answers[i]) && env.Context.Err() == nil; k++ {
			a := &answers[i][k]
			w.setTarget(&s.Items[k], a.Label)
			var err error
			if a.Arguments, err = w.arguments(choices[a.Label]); err != nil {
				errs[i] = fmt.Errorf("sentence %s: %w", s.ID, err)
				return
			}
		}
	})
	return answers, cmp.Or(env.Context.Err(), cmp.Or(errs...))
}

// A worker finds the arguments of the target that its describer is set to.
type worker struct {
	labeller
	describer
	*Fit
	examples guide.Reader
	adviser  adviser

	solver         assign.Solver
	options        []assign.Option
	scores, advice []float64
}

// arguments maximises the summed log-probability of all candidates' labels. A
// span's normaliser is the same under each label, so scores are enough.
func (w *worker) arguments(labels choice) ([]data.Argument, error) {
	w.options = w.options[:0]
	likely := w.adviser.likely(&w.describer)
	candidates := w.candidates(w.classifier.rules, w.Inventory, likely)
	ofNetwork := w.adviser.scores(w.describer, candidates, labels.ids)
	for i, candidate := range candidates {
		w.scores = w.Weights.Scores(w.scores, w.describe(candidate), labels.ids)
		if ofNetwork != nil {
			w.adviser.mix(w.scores, ofNetwork[i], likely, candidate.Range)
		}
		if w.guide.IsSet() && len(w.scores) > 1 {
			w.consult(labels.names[1:], w.scores[1:], candidate.Range)
		}
		for position := null + 1; position < len(w.scores); position++ {
			w.options = append(w.options, assign.Option{Range: candidate.Range, Label: position, Gain: w.scores[position] - w.scores[null] + w.bonus})
		}
	}
	chosen, err := w.solver.Best(labels.constraints, w.options)
	if err != nil {
		return nil, err
	}
	all := make([]piece, len(chosen))
	for i, o := range chosen {
		all[i] = piece{o.Range, labels.names[o.Label]}
	}
	if !w.Inventory.PropBank {
		return byRole(all), nil
	}
	var arguments []data.Argument
	for _, p := range all {
		arguments = append(arguments, data.Argument{Role: p.label, Span: data.Span{p.Range}})
	}
	return arguments, nil
}

// unheardOf is added to the guide's probabilities, so that it can veto no role.
const unheardOf = 0.02

// consult multiplies the probability of each role by (q + unheardOf)^trust,
// where q is the guide's. That takes more from all the roles together the more
// the two models disagree, which is weak evidence that the span is no argument.
// So half of what they lose, in logarithms, is given back.
func (w *worker) consult(labels []string, scores []float64, span data.Range) {
	w.advice = slices.Grow(w.advice[:0], len(scores))[:len(scores)]
	clear(w.advice)
	known := false
	w.examples.LogProbabilities(w.Forms, w.item, w.frame, span, func(role string, logP float64) {
		known = true
		for i, label := range labels {
			if base(label) == role {
				w.advice[i] = vec.Exp(logP)
			}
		}
	})
	if !known {
		return
	}
	for i, q := range w.advice {
		w.advice[i] = scores[i] + float64(w.trust*vec.Log(q+unheardOf))
	}
	sum := float64(0.5*normalise(scores)) + float64(0.5*normalise(w.advice))
	for i, share := range w.advice {
		scores[i] = sum + share
	}
}

// normalise turns scores into log-probabilities, and returns what it took from each.
func normalise(scores []float64) float64 {
	first := scores[0]
	loglinear.Normalise(scores)
	return first - scores[0]
}
