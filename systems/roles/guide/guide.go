// Package guide learns from FrameNet's example sentences which role a span
// fills, given that it fills one.
//
// The examples hold ten times as many arguments as the full text, and cover
// frames that the full text hardly has. But they have no trees, and were picked
// to show roles and not to be typical. So they are not mixed into the training
// data. They train a second log-linear model on words alone, which the role
// classifier consults about which role, and never about whether there is one.
package guide

import (
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/framenet"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/loglinear"
	"reprise/systems/step"
	"reprise/systems/words"
)

// Fit declares the fitting of a guide. It reads no training data, so one fit
// serves every split and fold.
type Fit struct {
	Release    data.Source
	Evaluation step.Step[[][]string] // examples that are, or nearly are, among these sentences are dropped
	Clusters   step.Step[*words.Clusters]
}

// A Guide is the fitted model. It is safe for concurrent use.
type Guide struct {
	Labels, Features feature.Index
	Roles            map[string][]int32 // the labels that each frame has in the examples
	Weights          *loglinear.Model
	Clusters         *words.Clusters
}

// Compute implements [step.Computer].
func (f Fit) Compute(env *step.Env) (*Guide, error) {
	text, err := f.Evaluation.Get(env)
	if err != nil {
		return nil, err
	}
	g := &Guide{Roles: map[string][]int32{}}
	if g.Clusters, err = f.Clusters.Get(env); err != nil {
		return nil, err
	}
	examples, err := framenet.Examples(env.Context, f.Release, env.Workers)
	if err != nil {
		return nil, err
	}
	overlap, all := words.NewOverlap(text), len(examples)
	examples = slices.DeleteFunc(examples, func(s data.Sentence) bool { return overlap.Contains(s.Forms) })
	env.Notef("Roles are also learnt from %d of FrameNet's annotated example sentences; %d more were dropped as sentences of the evaluation corpus or nearly so.", len(examples), all-len(examples))

	for _, s := range examples {
		for _, answer := range s.Answers {
			for _, a := range answer.Arguments {
				if label := g.Labels.AddString(a.Role); !slices.Contains(g.Roles[answer.Label], label) {
					g.Roles[answer.Label] = append(g.Roles[answer.Label], label)
				}
			}
		}
	}
	var set loglinear.Set
	r := Reader{Guide: g}
	for _, s := range examples {
		for k, answer := range s.Answers {
			for _, a := range answer.Arguments {
				r.describe(g.Features.Add, s.Forms, &s.Items[k], answer.Label, a.Span[0])
				set.Add(feature.Input{Features: r.features}, g.Roles[answer.Label], g.Labels.FindString(a.Role))
			}
		}
	}
	weights, result, err := loglinear.Train(&set, loglinear.Options{L2: 1, MaxIterations: 60, Workers: env.Workers, Trace: env.Trace})
	if err != nil {
		return nil, err
	}
	g.Weights = weights
	result.WarnIfUnconverged("The model of the examples' roles", env.Cautionf)
	return g, nil
}

// A Reader consults a guide. It is not safe for concurrent use.
type Reader struct {
	*Guide
	features []int32
	name     []byte
	scores   []float64
}

// LogProbabilities calls each with every role that the examples give the frame,
// and its log-probability for the span.
func (r *Reader) LogProbabilities(forms []string, target *data.Item, frame string, span data.Range, each func(role string, logP float64)) {
	labels := r.Roles[frame]
	if labels == nil {
		return
	}
	r.describe(r.Features.Find, forms, target, frame, span)
	r.scores = r.Weights.LogProbabilities(r.scores, feature.Input{Features: r.features}, labels)
	for i, label := range labels {
		each(r.Labels.Name(label), r.scores[i])
	}
}

func (r *Reader) describe(number func([]byte) int32, forms []string, item *data.Item, frame string, span data.Range) {
	r.features = r.features[:0]
	shared := func(parts ...string) {
		r.name = r.name[:0]
		for _, part := range parts {
			r.name = append(append(r.name, part...), ' ')
		}
		r.features = append(r.features, number(r.name))
	}
	add := func(parts ...string) {
		shared(parts...)
		r.name = append(r.name, frame...)
		r.features = append(r.features, number(r.name))
	}
	word := func(i int) string {
		if i < 0 {
			return ""
		}
		return strings.ToLower(forms[i])
	}
	cluster := func(i int) string {
		if i < 0 {
			return ""
		}
		return r.Clusters.Lookup(forms[i])
	}
	target := item.Span[0]
	side, gap := "within", 0
	switch {
	case span.End <= target.Start:
		side, gap = "before", target.Start-span.End
	case span.Start >= target.End:
		side, gap = "after", span.Start-target.End
	}
	place, head := side+strconv.Itoa(min(gap, 2)), guessHead(forms, span)
	_, pos, _ := strings.Cut(item.Type, ".")
	marker := word(span.Start)
	if !opensPhrase(marker) {
		marker = ""
	}

	add("bias")
	add("place", pos, place, marker)
	add("first", side, word(span.Start))
	add("first_cluster", cluster(span.Start))
	add("head", word(head))
	add("head_cluster", cluster(head))
	add("marker|head_cluster", side, marker, cluster(head))
	add("last_cluster", cluster(span.End-1))
	add("length", side, strconv.Itoa(min(span.End-span.Start, 4)))
	// The word before a verb and the verb's ending tell its voice.
	form := word(target.Start)
	add("voice", pos, side, cluster(target.Start-1), form[max(0, len(form)-2):])
	shared("unit", frame, item.Type, place, marker)
	shared("form", frame, form, side, marker)
}

// guessHead returns the last word of a span before any phrase that modifies it.
func guessHead(forms []string, span data.Range) int {
	head := span.Start
	for head+1 < span.End && opensPhrase(strings.ToLower(forms[head])) {
		head++
	}
	for head+1 < span.End && !opensPhrase(strings.ToLower(forms[head+1])) {
		head++
	}
	return head
}

// opensPhrase knows the English prepositions, and the other words that begin a modifier.
func opensPhrase(word string) bool {
	switch word {
	case "about", "across", "after", "against", "along", "among", "around", "as", "at", "because", "before", "between", "by",
		"down", "during", "for", "from", "if", "in", "into", "like", "near", "of", "off", "on", "onto", "out", "over", "since",
		"than", "that", "through", "to", "toward", "towards", "under", "until", "up", "upon", "when", "where", "whether",
		"which", "while", "who", "with", "within", "without", ",", "(", "and", "or":
		return true
	}
	return false
}
