package restrict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/conll2009"
	"reprise/data/tree"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Items implements [task.ItemFinder]. In a sentence where none is given, the
// modifiers are the tokens that [tree.Tree.Modifier] gives a type.
func (t Task) Items(p *step.Planner, corpus task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	parsed, err := t.CompleteInAnyConvention(p, corpus, text)
	if err != nil {
		return parsed, err
	}
	return step.New(p, step.Transient, "find the modifiers", finding{parsed}), nil
}

type finding struct{ parsed step.Step[*data.Dataset] }

func (f finding) Compute(env *step.Env) (*data.Dataset, error) {
	parsed, err := f.parsed.Get(env)
	if err != nil {
		return nil, err
	}
	found := rewrite(parsed, func(s *data.Sentence) {
		kinds, fault := modifierTypes(tree.New(s, parsed.Convention))
		err = cmp.Or(err, fault)
		s.Items = nil
		for i, kind := range kinds {
			if kind != tree.NoModifier {
				s.Items = append(s.Items, conll2009.Item(i, kind))
			}
		}
	})
	return found, err
}

// modifierTypes returns the type of the modifier that each token heads. One that
// is given without a type has the tree's.
func modifierTypes(t *tree.Tree) ([]tree.Modifier, error) {
	kinds := make([]tree.Modifier, len(t.Forms))
	if len(t.Items) == 0 {
		for i := range kinds {
			kinds[i] = t.Modifier(i)
		}
	}
	choices := append(slices.Clone(categories), string(tree.PostAdjectival))
	for _, item := range t.Items {
		i := head(&item)
		kind := cmp.Or(strings.ReplaceAll(strings.ToLower(item.Type), "-", "_"), string(t.Modifier(i)))
		switch {
		case !slices.Equal(item.Span, data.TokenSpan(i)):
			return nil, fmt.Errorf("sentence %s gives the modifier %s; give the number of its head token alone", t.ID, item.Span)
		case kinds[i] != tree.NoModifier:
			return nil, fmt.Errorf("sentence %s gives the modifier %s twice; remove one", t.ID, item.Span)
		case !slices.Contains(choices, kind):
			return nil, fmt.Errorf("sentence %s gives the modifier %s the type %q; write one of %s", t.ID, item.Span, item.Type, strings.Join(choices, ", "))
		}
		kinds[i] = tree.Modifier(kind)
	}
	return kinds, nil
}
