package frames

import (
	"slices"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/encoder"
	"reprise/systems/learn/feature"
	"reprise/systems/task"
	"reprise/systems/words"
)

// The members of the setting context.
const (
	Dependents = "dependents"
	Paths      = "paths"
)

// Context says which words around a target a model reads (§3.1).
type Context struct {
	Positions  []string         `toml:"context" oneof:"dependents,paths,unit,window,sentence,grammar,encoder" help:"what is read: the target's direct dependents, the words at the end of paths that lead to arguments in the training data and, beyond the paper, its unit, its neighbours, its sentence, its grammar and its vector from an encoder"`
	TargetWord bool             `toml:"target_word" help:"read the target's own word, as the end of the empty path"`
	Encoder    encoder.Settings `toml:"encoder"`

	contextual words.Source // set if the encoder is read
}

func defaultContext() Context {
	return Context{Positions: []string{Dependents, Paths}, TargetWord: true, Encoder: encoder.Defaults()}
}

func (c *Context) prepare(plan *task.Plan) (err error) {
	if c.has(FromEncoder) {
		c.contextual, err = c.Encoder.Declare(plan)
	}
	return err
}

func (c Context) has(member string) bool { return slices.Contains(c.Positions, member) }

// A position is a place relative to a target, with the words found there.
type position struct {
	name   string
	words  []string
	twice  bool // it is both a direct dependent and a path, which are concatenated
	pooled bool // its words are many and unordered
}

// learnPaths returns the paths from the training targets to the heads of their arguments.
func (c Context) learnPaths(train *data.Dataset) (paths feature.Index) {
	if !c.has(Paths) {
		return paths
	}
	var t *tree.Tree
	for target := range trainingTargets(train) {
		if t == nil || t.Sentence != target.sentence {
			t = tree.New(target.sentence, train.Convention)
		}
		for _, argument := range target.answer.Arguments {
			paths.AddString(t.Path(t.SpanHead(target.item.Span), t.SpanHead(argument.Span)))
		}
	}
	return paths
}

// positions returns the context of a target. The tree is nil for an extra target.
func (c Context) positions(forms []string, t *tree.Tree, item *data.Item, learnt *feature.Index) []position {
	found := c.surroundings(forms, item)
	if c.TargetWord {
		own := position{name: "target"}
		for _, r := range item.Span {
			own.words = append(own.words, forms[r.Start:r.End]...)
		}
		found = append(found, own)
	}
	if t == nil {
		return found
	}
	head := t.SpanHead(item.Span)
	for i, path := range t.Paths(head, learnt.Longest()) {
		dependent, onPath := t.Heads[i] == head && c.has(Dependents), path != "" && learnt.FindString(path) >= 0
		if !dependent && !onPath {
			continue
		}
		at := slices.IndexFunc(found, func(p position) bool { return p.name == path })
		if at < 0 {
			at, found = len(found), append(found, position{name: path, twice: dependent && onPath})
		}
		found[at].words = append(found[at].words, t.Forms[i])
	}
	return found
}
