package frames

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Items implements [task.ItemFinder]. In a sentence without targets, a target is
// a run of words whose lemmas spell a unit of the lexicon or the training split,
// and whose head has the unit's part of speech and is no auxiliary. The longest
// run wins, from left to right. A given target without a unit is named alike.
func (t Task) Items(p *step.Planner, corpus task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	parsed, err := t.Complete(p, corpus, text)
	if err != nil {
		return parsed, err
	}
	return step.New(p, step.Transient, "find targets", findTargets{corpus.Train().Ready, parsed}), nil
}

type findTargets struct {
	train step.Step[*data.Dataset]
	text  step.Step[*data.Dataset]
}

func (f findTargets) Compute(env *step.Env) (*data.Dataset, error) {
	train, err := f.train.Get(env)
	if err != nil {
		return nil, err
	}
	text, err := f.text.Get(env)
	if err != nil {
		return nil, err
	}
	inventory, err := newInventory(train)
	if err != nil {
		return nil, err
	}
	units := newSpellings(&inventory)
	found := train.With(slices.Clone(text.Sentences))
	for i := range found.Sentences {
		s := &found.Sentences[i]
		t := tree.New(s, found.Convention)
		if len(s.Items) == 0 {
			s.Items = units.targets(t)
			continue
		}
		s.Items = slices.Clone(s.Items)
		for k := range s.Items {
			item := &s.Items[k]
			if item.Type == "" {
				item.Type, _ = units.name(t, item.Span)
			}
			switch {
			case inventory.unit(item) >= 0:
			case !strings.Contains(item.Type, "."):
				return nil, fmt.Errorf("sentence %s gives the target %s the unit %q; give the lemma, a dot and the part of speech, as in buy.v", s.ID, item.Span, item.Type)
			default:
				env.Notef("%sneither the lexicon nor the training split has %s, so its frame is chosen among all frames", task.TextNote, item.Type)
			}
		}
	}
	return found, nil
}

// spellings find lexical units by their words.
type spellings struct {
	units   map[string]string // by lower-cased name, without any gloss in brackets
	longest int               // in words
}

func newSpellings(v *Inventory) spellings {
	s := spellings{units: map[string]string{}}
	for id := range int32(v.Units.Len()) {
		unit := v.Units.Name(id)
		lemma, pos := splitUnit(unit)
		spelling := strings.Join(lemma, " ") + "." + pos
		if s.units[spelling] == "" || spelling == unit {
			s.units[spelling], s.longest = unit, max(s.longest, len(lemma))
		}
	}
	return s
}

// splitUnit returns the words of a unit's lemma and its part of speech, in lower
// case. A gloss in brackets, as in "part_(of body).n", is no part of the lemma.
func splitUnit(unit string) (lemma []string, pos string) {
	name := strings.ToLower(unit)
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		name, pos = name[:dot], name[dot+1:]
	}
	if gloss := strings.IndexAny(name, "(["); gloss > 0 {
		name = name[:gloss]
	}
	return strings.Fields(strings.ReplaceAll(name, "_", " ")), pos
}

func (s spellings) targets(t *tree.Tree) []data.Item {
	var items []data.Item
	for start := 0; start < len(t.Forms); start++ {
		for end := min(len(t.Forms), start+s.longest); end > start; end-- {
			span := data.Span{{Start: start, End: end}}
			if unit, known := s.name(t, span); known && !t.IsAuxiliary(t.SpanHead(span)) {
				items, start = append(items, data.Item{Span: span, Type: unit}), end-1
				break
			}
		}
	}
	return items
}

// name returns the unit that a span spells with its lemmas, or else with its
// forms. If it spells none, the name is made up of its lemmas.
func (s spellings) name(t *tree.Tree, span data.Span) (unit string, known bool) {
	pos := partOfSpeech(t, t.SpanHead(span))
	for _, column := range [][]string{t.Lemmas, t.Forms} {
		if column == nil {
			continue
		}
		var words []string
		for _, r := range span {
			words = append(words, column[r.Start:r.End]...)
		}
		spelling := strings.ToLower(strings.Join(words, " ")) + "." + pos
		if found := s.units[spelling]; found != "" {
			return found, true
		}
		unit = cmp.Or(unit, spelling)
	}
	return unit, false
}

// partOfSpeech returns FrameNet's name for a token's Penn or universal tag.
func partOfSpeech(t *tree.Tree, i int) string {
	switch {
	case t.Tags == nil:
		return ""
	case t.IsVerb(i):
		return "v"
	case t.IsNoun(i):
		return "n"
	case t.IsAdjective(i):
		return "a"
	case t.IsPreposition(i):
		return "prep"
	case strings.HasPrefix(t.Tags[i], "RB") || t.Tags[i] == "ADV":
		return "adv"
	case t.Tags[i] == "CD" || t.Tags[i] == "NUM":
		return "num"
	}
	return ""
}
