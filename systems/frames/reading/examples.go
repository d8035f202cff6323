package reading

import (
	"reprise/data"
	"reprise/data/framenet"
	"reprise/systems/step"
)

// Examples reads the example sentences of a release, with their targets' units
// and frames. They include the sentences of the full text.
type Examples struct{ Release data.Source }

// Compute implements [step.Computer].
func (r Examples) Compute(env *step.Env) ([]data.Sentence, error) {
	sentences, err := framenet.Examples(env.Context, r.Release, env.Workers)
	for i, s := range sentences {
		for k := range s.Answers {
			s.Answers[k].Arguments = nil
		}
		sentences[i] = data.Sentence{ID: s.ID, Forms: s.Forms, Items: s.Items, Answers: s.Answers}
	}
	return sentences, err
}
