package arceager

import (
	"math/bits"
	"slices"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// weights maps a feature to its weights for all actions, in one lookup. Most
// features have met one or two actions and keep a short list; the few common
// ones, which take most of the time, have a dense row for the vector kernels.
type weights struct {
	slots []slot // open addressing; a power of two, at most half full
	used  int
	cells []cell
	dense vec.Matrix32

	denseDates []float64 // see cell.dated
}

type slot struct {
	key  uint64
	at   int32 // the first cell, or the dense row
	size int32 // the number of cells, or isDense; 0 in an empty slot
}

type cell struct {
	action action
	weight float32
	dated  float64 // for averaging: the sum of the weight's changes times their dates
}

const (
	isDense  = -1
	maxCells = 8 // a power of two
)

func newWeights(actions action, features int) *weights {
	const lanes = 8
	return &weights{
		slots: make([]slot, 1<<bits.Len(uint(2*features+1))),
		cells: make([]cell, 1), // the first cell is never used
		dense: vec.Matrix32{Cols: (int(actions) + lanes - 1) / lanes * lanes},
	}
}

// find returns the feature's slot, or the empty one where it belongs.
func (w *weights) find(key uint64) *slot {
	mask := uint64(len(w.slots) - 1)
	for i := key; ; i++ {
		if s := &w.slots[i&mask]; s.key == key || s.size == 0 {
			return s
		}
	}
}

// maxGroup is at least the number of templates in a group.
const maxGroup = 32

var ones = func() (ones [maxGroup]float32) {
	for i := range ones {
		ones[i] = 1
	}
	return ones
}()

// A handle is one goroutine's access to the weights, with the memory that this needs.
type handle struct {
	*weights
	found   []slot
	places  []int
	touched float32 // keeps the compiler from dropping the reads that fill the cache
}

// lookUp returns the slot of each feature, until the next call, and brings the features'
// weights into the cache. In a loop without branches, the processor waits for many
// cache misses at once.
func (h *handle) lookUp(keys []uint64) []slot {
	h.found = slices.Grow(h.found[:0], len(keys))[:len(keys)]
	found, slots, mask := h.found, h.slots, uint64(len(h.slots)-1)
	for i, key := range keys {
		found[i] = slots[key&mask]
	}
	for i, key := range keys {
		if found[i].key != key && found[i].size != 0 {
			found[i] = *h.find(key)
		}
	}
	cells, touched := h.cells, float32(0)
	for _, s := range found {
		touched += cells[s.at&^(s.size>>31)].weight
	}
	h.touched = touched
	return found
}

// sum sets scores to the sum of the weights of some slots.
func (w *weights) sum(scores []float32, slots []slot) {
	var rows [maxGroup]int32
	var lists [maxGroup]slot
	dense, sparse := 0, 0
	for _, s := range slots {
		rows[dense], lists[sparse] = s.at, s
		dense += int(uint32(s.size) >> 31)
		sparse += int(uint32(-s.size) >> 31)
	}
	clear(scores)
	vec.SumRows32(scores, w.dense, rows[:dense], ones[:dense])
	for _, s := range lists[:sparse] {
		for _, c := range w.cells[s.at : s.at+s.size] {
			scores[c.action] += c.weight
		}
	}
}

// add changes the weights of some features for an action, at a date.
func (h *handle) add(keys []uint64, a action, change float32, date float64) {
	dated := float64(float64(change) * date)
	// The dense rows are changed last and without a branch, like the reads of lookUp.
	h.places = h.places[:0]
	for i, s := range h.lookUp(keys) {
		if s.size == isDense {
			h.places = append(h.places, int(s.at)*h.dense.Cols+int(a))
		} else {
			h.addToList(keys[i], cell{a, change, dated})
		}
	}
	for _, k := range h.places {
		h.dense.Data[k] += change
		h.denseDates[k] += dated
	}
}

// addToList adds a change to a feature that has no dense row, and may give it one.
func (w *weights) addToList(key uint64, change cell) {
	s := w.find(key)
	if s.size == 0 {
		w.used++
		if 2*w.used > len(w.slots) {
			w.grow()
			s = w.find(key)
		}
		s.key = key
	}
	for k := s.at; k < s.at+s.size; k++ {
		if c := &w.cells[k]; c.action == change.action {
			c.weight += change.weight
			c.dated += change.dated
			return
		}
	}
	if s.size == maxCells {
		w.makeDense(s, change)
		return
	}
	// A list has room up to the next power of two, and then moves to the end.
	if s.size&(s.size-1) == 0 {
		list := w.cells[s.at : s.at+s.size]
		s.at = int32(len(w.cells))
		w.cells = extend(w.cells, max(2*len(list), 1))
		copy(w.cells[s.at:], list)
	}
	w.cells[s.at+s.size] = change
	s.size++
}

// extend appends n zeros to a list that has never been shortened.
func extend[T any](list []T, n int) []T { return vec.Reserve(list, n)[:len(list)+n] }

func (w *weights) grow() {
	old := w.slots
	w.slots = make([]slot, 2*len(old))
	for _, s := range old {
		if s.size != 0 {
			*w.find(s.key) = s
		}
	}
}

// addRow appends a dense row of zeros, and returns its index.
func (w *weights) addRow() int32 {
	w.dense.Data = extend(w.dense.Data, w.dense.Cols)
	w.dense.Rows++
	return int32(w.dense.Rows - 1)
}

// makeDense moves a feature's list and one more cell to a dense row.
func (w *weights) makeDense(s *slot, more cell) {
	row := w.addRow()
	w.denseDates = extend(w.denseDates, w.dense.Cols)
	for _, c := range append([]cell{more}, w.cells[s.at:s.at+s.size]...) {
		i := int(row)*w.dense.Cols + int(c.action)
		w.dense.Data[i], w.denseDates[i] = c.weight, c.dated
	}
	s.at, s.size = row, isDense
}

// Rows are weights at rest: feature i has the next Sizes[i] actions and values.
type Rows struct {
	Keys    []uint64
	Sizes   []int32
	Actions []int32
	Values  feature.Floats
}

// average returns each weight's mean from date 0 to now, which is
// w − Σ change·date / now (Daumé 2006), leaving out those nearer to 0 than least.
func (w *weights) average(now, least float64) Rows {
	var r Rows
	keep := func(a action, weight float32, dated float64) {
		if mean := float64(weight) - dated/now; mean > least || mean < -least {
			r.Actions, r.Values = append(r.Actions, int32(a)), append(r.Values, float32(mean))
		}
	}
	for _, s := range w.slots {
		before := len(r.Values)
		for k := s.at; k < s.at+s.size; k++ {
			keep(w.cells[k].action, w.cells[k].weight, w.cells[k].dated)
		}
		for a := 0; s.size == isDense && a < w.dense.Cols; a++ {
			k := int(s.at)*w.dense.Cols + a
			keep(action(a), w.dense.Data[k], w.denseDates[k])
		}
		if size := len(r.Values) - before; size > 0 {
			r.Keys, r.Sizes = append(r.Keys, s.key), append(r.Sizes, int32(size))
		}
	}
	return r
}

// index returns the rows as weights that can be summed, but not trained.
func (r *Rows) index(actions action) *weights {
	w, cells, rows := newWeights(actions, len(r.Keys)), 0, 0
	for _, size := range r.Sizes {
		if size > maxCells {
			rows++
		} else {
			cells += int(size)
		}
	}
	w.cells, w.dense.Data = slices.Grow(w.cells, cells), make([]float32, 0, rows*w.dense.Cols)
	k := 0
	for i, key := range r.Keys {
		s := slot{key, int32(len(w.cells)), r.Sizes[i]}
		if s.size > maxCells {
			s.at, s.size = w.addRow(), isDense
		}
		for range r.Sizes[i] {
			if s.size == isDense {
				w.dense.Row(int(s.at))[r.Actions[k]] = r.Values[k]
			} else {
				w.cells = append(w.cells, cell{action: action(r.Actions[k]), weight: r.Values[k]})
			}
			k++
		}
		*w.find(key) = s
	}
	return w
}
