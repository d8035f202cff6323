package frames

import (
	"slices"

	"reprise/data"
	"reprise/systems/encoder"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/loglinear"
	"reprise/systems/learn/network"
	"reprise/systems/learn/vec"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/words"
)

// The members of the setting reads.
const (
	readsTarget  = "target"
	readsLemma   = "lemma"
	readsUnit    = "unit"
	readsEntries = "entries"
)

// Contextual is a small network over an encoder's vectors. It needs no tree.
//
// It learns to choose among a unit's frames and also among all frames, which prepares it
// for unseen units. So do the lexicon's entries, each of which is a lemma with its frame.
type Contextual struct {
	Reads     []string         `toml:"reads" oneof:"target,lemma,unit,entries" help:"what is read: the target's vector in its sentence, the vector of its lemma alone, its lexical unit, and in training the lexicon's entries"`
	AllFrames float64          `toml:"all_frames" min:"0" help:"the weight of the loss among all frames, beside 1 for the loss among the unit's frames"`
	Encoder   encoder.Settings `toml:"encoder"`
	Network   encoder.Network  `toml:"network"`

	source words.Source
	seed   uint64
}

// DefaultContextual returns the settings that were chosen on FrameNet 1.5's development documents.
func DefaultContextual() Contextual {
	return Contextual{
		Reads: []string{readsTarget, readsLemma, readsUnit, readsEntries}, AllFrames: 0.5, Encoder: encoder.Defaults(),
		Network: encoder.Network{Hidden: 256, Epochs: 8, Batch: 128, LearningRate: 0.001, Dropout: 0.3},
	}
}

// A Network is what [Contextual] learns.
type Network struct {
	Inventory Inventory
	Features  feature.Index
	Weights   *network.Model
}

func (m *Contextual) reads(member string) bool { return slices.Contains(m.Reads, member) }

// Prepare implements [task.Preparer].
func (m *Contextual) Prepare(plan *task.Plan) (err error) {
	if !m.reads(readsTarget) && !m.reads(readsLemma) {
		return task.Errorf("reads", `no vector is read; list "target", "lemma" or both`)
	}
	m.seed = plan.Seed()
	m.source, err = m.Encoder.DeclareForNetwork(plan)
	return err
}

// Fit implements [task.Model].
func (m *Contextual) Fit(env *step.Env, train *data.Dataset) (*Network, error) {
	inventory, err := newInventory(train)
	if err != nil {
		return nil, err
	}
	n := &Network{Inventory: inventory}
	fromLexicon, err := extra{entries: m.reads(readsEntries)}.targets(env, train, &inventory)
	if err != nil {
		return nil, err
	}
	targets := append(slices.Collect(trainingTargets(train)), fromLexicon...)
	groups, shape, err := m.examples(env, &inventory, targets, n.Features.AddString)
	if err != nil {
		return nil, err
	}
	for i, given := range targets {
		groups[i].Examples[0].Gold = inventory.frame(given.answer.Label)
	}
	shape.Features, shape.Labels = n.Features.Len(), len(inventory.Frames)
	n.Weights, err = m.Network.Train(env, groups, shape, m.AllFrames, m.seed)
	return n, err
}

// Predict implements [task.Model].
func (m *Contextual) Predict(env *step.Env, n *Network, blind *data.Dataset) ([][]data.Answer, error) {
	var targets []trainingTarget
	for i := range blind.Sentences {
		s := &blind.Sentences[i]
		for k := range s.Items {
			targets = append(targets, trainingTarget{sentence: s, item: &s.Items[k]})
		}
	}
	groups, _, err := m.examples(env, &n.Inventory, targets, n.Features.FindString)
	if err != nil {
		return nil, err
	}
	return answerInOrder(blind, func(i int, item *data.Item) data.Answer {
		scores := []float64{0}
		if len(n.Inventory.candidates(item)) > 1 {
			scores = n.Weights.Scores(groups[i])[0]
			loglinear.Normalise(scores)
		}
		return data.Answer{Label: n.Inventory.choose(item, scores), Confidence: vec.Exp(slices.Max(scores))}
	}), nil
}

// examples returns a group of one example for each target.
func (m *Contextual) examples(env *step.Env, v *Inventory, targets []trainingTarget, number func(string) int32) ([]network.Group, network.Shape, error) {
	var text [][]string
	for i, given := range targets {
		if i == 0 || given.sentence != targets[i-1].sentence {
			text = append(text, given.sentence.Forms)
		}
		if m.reads(readsLemma) {
			text = append(text, lemmaOf(given.item))
		}
	}
	vectors, err := m.source.For(env, text)
	if err != nil {
		return nil, network.Shape{}, err
	}
	slots := []int32{0}
	if m.reads(readsTarget) && m.reads(readsLemma) {
		slots = []int32{0, 1}
	}
	groups := make([]network.Group, len(targets))
	ofLemma := map[string][]float32{}
	var tokens [][]float32
	for i, given := range targets {
		var read [][]float32
		if m.reads(readsTarget) {
			if i == 0 || given.sentence != targets[i-1].sentence {
				tokens = vectors.Of(given.sentence.Forms)
			}
			read = append(read, words.Mean(tokens, given.item.Span))
		}
		if m.reads(readsLemma) {
			unit, lemma := given.item.Type, lemmaOf(given.item)
			if ofLemma[unit] == nil {
				ofLemma[unit] = words.Mean(vectors.Of(lemma), data.Span{{End: len(lemma)}})
			}
			read = append(read, ofLemma[unit])
		}
		x := network.Example{Slots: slots, Features: m.features(given, number), Candidates: v.candidates(given.item)}
		if given.competing != nil {
			x.Candidates = given.competing
		}
		groups[i] = network.Group{Vectors: func() [][]float32 { return read }, Examples: []network.Example{x}}
	}
	return groups, network.Shape{Width: vectors.Dimensions(), Slots: len(slots)}, nil
}

func lemmaOf(item *data.Item) []string {
	lemma, _ := splitUnit(item.Type)
	return lemma
}

func (m *Contextual) features(given trainingTarget, number func(string) int32) []int32 {
	_, pos := splitUnit(given.item.Type)
	features := []int32{number("pos=" + pos)}
	// An entry does not show how often running text evokes its frame.
	switch isEntry := given.competing != nil; {
	case isEntry:
		features = append(features, number("entry"))
	case m.reads(readsUnit) && !given.item.Unseen:
		features = append(features, number("unit="+given.item.Type))
	}
	return features
}
