package frames

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/tree"
	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/words"
)

// Embedding is the settings of a model that reads word vectors.
type Embedding struct {
	Vectors words.VectorSettings `toml:"vectors"`

	vectors step.Step[*words.Vectors]
}

// Prepare implements [task.Preparer].
func (e *Embedding) Prepare(plan *task.Plan) (err error) {
	e.vectors, err = e.Vectors.Declare(plan.Planner, plan.Text)
	return err
}

// A Vocabulary is what a model has learnt to tell apart.
type Vocabulary struct {
	Inventory               Inventory
	Paths, Blocks, Features feature.Index
}

// A reader turns targets into the learners' inputs. Every input has a bias.
type reader struct {
	Context
	lexical bool                      // a feature for each word
	vectors step.Step[*words.Vectors] // if set, a block for each position
	extra   extra
}

func (c Context) asWords() reader { return reader{Context: c, lexical: true} }

func (e Embedding) reader(c Context) reader { return reader{Context: c, vectors: e.vectors} }

// A target is an item as the learners see it.
type target struct {
	feature.Input
	candidates []int32
	gold       int32 // in training
}

// learn returns the vocabulary of the training data, and its targets.
func (e reader) learn(env *step.Env, train *data.Dataset) (Vocabulary, []target, error) {
	if err := checkTrees(train); err != nil {
		return Vocabulary{}, nil, err
	}
	inventory, err := newInventory(train)
	if err != nil {
		return Vocabulary{}, nil, err
	}
	v := Vocabulary{Inventory: inventory, Paths: e.learnPaths(train)}
	if e.has(Paths) {
		env.Notef("The training arguments lie at the end of %d distinct dependency paths.", v.Paths.Len())
	}
	w, err := e.writer(env, &v, train, (*feature.Index).AddString)
	if err != nil {
		return v, nil, err
	}
	further, err := e.extra.targets(env, train, &inventory)
	if err != nil {
		return v, nil, err
	}
	var targets []target
	for _, given := range append(slices.Collect(trainingTargets(train)), further...) {
		x := w.target(given.sentence, given.item)
		x.gold = inventory.frame(given.answer.Label)
		if given.competing != nil {
			x.candidates = given.competing
		}
		targets = append(targets, x)
	}
	return v, targets, nil
}

// read returns every target of a dataset, in order.
func (e reader) read(env *step.Env, v *Vocabulary, blind *data.Dataset) ([]target, error) {
	if err := checkTrees(blind); err != nil {
		return nil, err
	}
	w, err := e.writer(env, v, blind, (*feature.Index).FindString)
	if err != nil {
		return nil, err
	}
	var targets []target
	for i := range blind.Sentences {
		s := &blind.Sentences[i]
		for k := range s.Items {
			targets = append(targets, w.target(s, &s.Items[k]))
		}
	}
	return targets, nil
}

func checkTrees(d *data.Dataset) error {
	for i := range d.Sentences {
		if s := &d.Sentences[i]; len(s.Items) > 0 && s.Heads == nil {
			return fmt.Errorf(`sentence %s has no dependency tree; write it as CoNLL-U, or set syntax = "pipeline"`, s.ID)
		}
	}
	return nil
}

// A writer encodes the targets of one dataset.
type writer struct {
	Context
	*Vocabulary
	lexical    bool
	vectors    *words.Vectors
	encoded    words.TokenVectors
	convention data.Convention
	number     func(*feature.Index, string) int32 // adds a name in training, and only finds it later
	tree       *tree.Tree                         // of the last sentence
	tokens     [][]float32                        // its vectors from the encoder
}

func (e reader) writer(env *step.Env, v *Vocabulary, d *data.Dataset, number func(*feature.Index, string) int32) (*writer, error) {
	w := &writer{Context: e.Context, Vocabulary: v, lexical: e.lexical, convention: d.Convention, number: number}
	var err error
	if e.vectors.IsSet() {
		w.vectors, err = e.vectors.Get(env)
	}
	if err == nil && e.contextual != nil {
		w.encoded, err = e.contextual.For(env, words.WithItems(d.Sentences))
	}
	return w, err
}

func (w *writer) target(s *data.Sentence, item *data.Item) target {
	// Extra targets have no tree. They have biases of their own, since they do not
	// show how often running text evokes each frame.
	source := ""
	if s.Heads == nil {
		w.tree, source = nil, "extra "
	} else if w.tree == nil || w.tree.Sentence != s {
		w.tree = tree.New(s, w.convention)
		if w.encoded != nil {
			w.tokens = w.encoded.Of(s.Forms)
		}
	}
	x := target{candidates: w.Inventory.candidates(item)}
	w.addFeature(&x, source+"bias")
	for _, p := range w.positions(s.Forms, w.tree, item, &w.Paths) {
		if w.vectors != nil {
			w.addBlock(&x, p)
		}
		if w.lexical {
			w.addWords(&x, p)
		}
	}
	if w.encoded != nil && w.tree != nil {
		w.addEncoded(&x, words.Mean(w.tokens, item.Span))
	}

	var traits []string
	if w.has(Window) && w.lexical {
		traits = spelling(s.Forms, item)
	}
	if w.has(Grammar) && w.tree != nil {
		traits = append(traits, grammar(w.tree, item)...)
	}
	for _, trait := range traits {
		w.addFeature(&x, trait)
	}
	if w.has(Unit) {
		_, pos := splitUnit(item.Type)
		w.addFeature(&x, "pos="+pos)
		w.addFeature(&x, source+"unit="+item.Type)
		if w.lexical {
			for _, trait := range traits {
				w.addFeature(&x, item.Type+" "+trait)
			}
		}
	}
	return x
}

func (w *writer) addFeature(x *target, name string) {
	if id := w.number(&w.Features, name); id >= 0 && !slices.Contains(x.Features, id) {
		x.Features = append(x.Features, id)
	}
}

// addWords adds each word with its position, and on its own as a backoff (§5.2).
func (w *writer) addWords(x *target, p position) {
	for _, word := range p.words {
		word = strings.ToLower(word)
		if !p.pooled {
			w.addFeature(x, p.name+"="+word)
		}
		if p.twice {
			w.addFeature(x, "path"+p.name+"="+word)
		}
		w.addFeature(x, "word="+word)
	}
}

// addBlock adds the mean vector of a position's words. Two blocks that always
// hold the same vector learn what one does with √2 times that vector.
func (w *writer) addBlock(x *target, p position) {
	var known [][]float32
	for _, word := range p.words {
		if vector, ok := w.vectors.Lookup(word); ok {
			known = append(known, vector)
		}
	}
	if len(known) == 0 {
		return
	}
	block := feature.Block{ID: w.number(&w.Blocks, p.name), Vector: known[0]}
	if block.ID < 0 {
		return
	}
	if len(known) > 1 || p.twice {
		share := 1 / float32(len(known))
		if p.twice {
			share *= math.Sqrt2
		}
		block.Vector = make([]float32, len(known[0]))
		for _, vector := range known {
			vec.Axpy32(share, vector, block.Vector)
		}
		// The mean of many words is short, and would count for little.
		if square := vec.Dot32(block.Vector, block.Vector); p.pooled && square > 0 {
			vec.Scale32(float32(1/math.Sqrt(float64(square))), block.Vector)
		}
	}
	x.Blocks = append(x.Blocks, block)
}

// addEncoded adds an encoder's vector. Blocks must be equally long, so beside word vectors it
// is cut into blocks of their length.
func (w *writer) addEncoded(x *target, vector []float32) {
	width := len(vector)
	if w.vectors != nil {
		width = w.vectors.Dimensions()
	}
	for start := 0; start < len(vector); start += width {
		block := feature.Block{ID: w.number(&w.Blocks, fmt.Sprint("encoder ", start)), Vector: make([]float32, width)}
		copy(block.Vector, vector[start:])
		x.Blocks = append(x.Blocks, block)
	}
}

// answerInOrder builds the result of Predict from a rule for the ith target.
func answerInOrder(blind *data.Dataset, answer func(i int, item *data.Item) data.Answer) [][]data.Answer {
	i := -1
	return task.AnswerEach(blind, func(_ *data.Sentence, item *data.Item) data.Answer {
		i++
		return answer(i, item)
	})
}
