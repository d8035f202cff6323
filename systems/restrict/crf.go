package restrict

import (
	"slices"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/template"
)

// What a chain runs over.
const (
	OverModifiers = "modifiers"
	OverTokens    = "tokens"
)

// CRF is the thesis's model: a linear-chain CRF over feature templates. Its three
// CRFs differ only in their templates.
type CRF struct {
	template.Settings
	Chain string `toml:"chain" oneof:"modifiers,tokens" help:"what the chain runs over: a sentence's modifiers, or all its tokens, with the others called restrictive"`
	Resources
}

// DefaultCRF returns the thesis's regularisation, with its chunking features.
func DefaultCRF() CRF {
	settings := template.Defaults(
		"lower(form[-1])", "lower(form[0])", "lower(form[1])",
		"lemma[-1]", "lemma[0]", "lemma[1]", "tag[-1]", "tag[0]", "tag[1]",
	)
	settings.L1, settings.L2 = 0.5, 0.001
	return CRF{Settings: settings, Chain: OverModifiers, Resources: defaultResources()}
}

// Prepare implements [task.Preparer].
func (c *CRF) Prepare(plan *task.Plan) error { return c.prepare(plan, c.Settings) }

// chains makes the items of each sentence the positions of its chain.
func (c *CRF) chains(env *step.Env, d *data.Dataset) (*data.Dataset, template.Columns, error) {
	if c.Chain == OverTokens {
		return c.annotate(env, rewrite(d, everyToken))
	}
	return c.annotate(env, rewrite(d, withoutFillers))
}

// Fit implements [task.Model].
func (c *CRF) Fit(env *step.Env, train *data.Dataset) (*template.Labeller, error) {
	chains, columns, err := c.chains(env, train)
	if err != nil {
		return nil, err
	}
	return c.Settings.Fit(env, chains, columns)
}

// Predict implements [task.Model].
func (c *CRF) Predict(env *step.Env, labeller *template.Labeller, blind *data.Dataset) ([][]data.Answer, error) {
	chains, columns, err := c.chains(env, blind)
	if err != nil {
		return nil, err
	}
	labels, err := labeller.Predict(env, chains, columns)
	if err != nil {
		return nil, err
	}
	// An item takes the label of its token, and one that is off the chain is a filler.
	answers := make([][]data.Answer, len(labels))
	for n, s := range blind.Sentences {
		byToken := slices.Repeat([]data.Answer{{Label: Restrictive}}, len(s.Forms))
		for k, answer := range labels[n] {
			byToken[head(&chains.Sentences[n].Items[k])] = answer
		}
		for k := range s.Items {
			answers[n] = append(answers[n], byToken[head(&s.Items[k])])
		}
	}
	return answers, nil
}

// withoutFillers undoes [everyToken] on a sentence whose answers are hidden.
func withoutFillers(s *data.Sentence) {
	s.Items = slices.DeleteFunc(slices.Clone(s.Items), func(item data.Item) bool { return isFiller(&item) })
}
