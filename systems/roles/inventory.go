package roles

import (
	"slices"
	"strings"

	"reprise/data"
	"reprise/systems/learn/feature"
	"reprise/systems/roles/assign"
)

// null is the number of the label of a span that fills no role.
const null = 0

// An Inventory knows which labels each frame may give a span.
type Inventory struct {
	PropBank bool
	Labels   feature.Index       // roles of the same name are one label, whatever their frame
	Seen     map[string][]string // the roles that each frame has in training
	Modifier []string            // PropBank's labels that every roleset takes
}

// newInventory lists the labels of the training data. continued says whether
// FrameNet's later pieces have labels of their own, as PropBank's always do.
func newInventory(train *data.Dataset, continued bool) *Inventory {
	v := &Inventory{PropBank: isPropBank(train), Seen: map[string][]string{}}
	v.Labels.AddString("(none)")
	for i := range train.Sentences {
		for _, answer := range train.Sentences[i].Answers {
			for _, p := range pieces(answer.Arguments, continued || v.PropBank) {
				v.Labels.AddString(p.label)
				switch role := base(p.label); {
				case role == "V":
				case v.PropBank && !numbered(role):
					v.Modifier = appendNew(v.Modifier, role)
				default:
					v.Seen[answer.Label] = appendNew(v.Seen[answer.Label], role)
				}
			}
		}
	}
	return v
}

// labelOf returns the number of the label that the gold arguments give a span.
func (v *Inventory) labelOf(span data.Range, gold []piece) int32 {
	if g := slices.IndexFunc(gold, func(p piece) bool { return p.Range == span }); g >= 0 {
		return v.Labels.FindString(gold[g].label)
	}
	return null
}

func appendNew(list []string, s string) []string {
	if slices.Contains(list, s) {
		return list
	}
	return append(list, s)
}

// base returns the role that a label continues or refers to, or the label itself.
func base(label string) string {
	return strings.TrimPrefix(strings.TrimPrefix(label, continuation), reference)
}

// A choice is the labels among which the spans of one frame choose, null first.
type choice struct {
	names       []string
	ids         []int32 // negative for a label without weights
	constraints []assign.Label
}

// choice returns the labels of a frame: its roles in the lexicon, or in training
// if the lexicon has none, and their continuations and references. A role that
// training never shows has no weights, and is left out unless untrained is set.
func (v *Inventory) choice(lexicon *data.Lexicon, frame string, untrained bool) choice {
	var roles []string
	for _, r := range rolesOf(lexicon, frame) {
		roles = append(roles, r.Name)
	}
	if roles == nil {
		roles = slices.Clone(v.Seen[frame])
	}
	// Rolesets that have the same roles then have the same list, which trains faster.
	roles = append(roles, v.Modifier...)
	slices.Sort(roles)

	c := choice{names: []string{""}, ids: []int32{null}, constraints: []assign.Label{{Needs: assign.None}}}
	add := func(label string, constraint assign.Label) (position int) {
		id := v.Labels.FindString(label)
		if id <= null && (!untrained || constraint.Needs != assign.None) || slices.Contains(c.names, label) {
			return assign.None
		}
		c.names, c.ids, c.constraints = append(c.names, label), append(c.ids, id), append(c.constraints, constraint)
		return len(c.ids) - 1
	}
	for _, role := range roles {
		once := v.PropBank && numbered(role) || !v.PropBank && isCore(lexicon, frame, role)
		if position := add(role, assign.Label{Once: once, Needs: assign.None}); position != assign.None {
			add(continuation+role, assign.Label{Needs: position, Earlier: true})
			add(reference+role, assign.Label{Needs: position})
		}
	}
	return c
}

// choices returns the choice of every frame that is named, by frame.
func (v *Inventory) choices(lexicon *data.Lexicon, answers [][]data.Answer, untrained bool) map[string]choice {
	byFrame := map[string]choice{}
	for _, ofSentence := range answers {
		for _, a := range ofSentence {
			if _, ok := byFrame[a.Label]; !ok {
				byFrame[a.Label] = v.choice(lexicon, a.Label, untrained)
			}
		}
	}
	return byFrame
}
