package arceager

import (
	"math/bits"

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

	// For averaging: the sum of each weight's changes times their dates.
	cellDates, denseDates []float64
}

type slot struct {
	key  uint64
	at   int32 // the first cell, or the dense row
	size int32 // the number of cells, or isDense; 0 in an empty slot
}

type cell struct {
	action action
	weight float32
}

const (
	isDense  = -1
	maxCells = 8 // a power of two
)

func newWeights(actions action, features int) *weights {
	const lanes = 8
	return &weights{
		slots: make([]slot, 1<<bits.Len(uint(2*features+1))),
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
const maxGroup = 48

var ones = func() (ones [maxGroup]float32) {
	for i := range ones {
		ones[i] = 1
	}
	return ones
}()

// sum sets scores to the sum of the features' rows.
func (w *weights) sum(scores []float32, keys []uint64) {
	// A loop without branches lets the processor wait for all cache misses at once.
	var found [maxGroup]slot
	mask := uint64(len(w.slots) - 1)
	for i, key := range keys {
		found[i] = w.slots[key&mask]
	}
	clear(scores)
	var rows [maxGroup]int32
	n := 0
	for i, key := range keys {
		s := &found[i]
		if s.key != key && s.size != 0 {
			s = w.find(key)
		}
		if s.size == isDense {
			rows[n] = s.at
			n++
			continue
		}
		for _, c := range w.cells[s.at : s.at+s.size] {
			scores[c.action] += c.weight
		}
	}
	vec.SumRows32(scores, w.dense, rows[:n], ones[:n])
}

// add changes the weight of a feature and an action, at a date.
func (w *weights) add(key uint64, a action, change float32, date float64) {
	s := w.find(key)
	if s.size == 0 {
		if w.used++; 2*w.used > len(w.slots) {
			w.grow()
			s = w.find(key)
		}
		s.key = key
	}
	dated := float64(float64(change) * date)
	for k := s.at; k < s.at+s.size; k++ {
		if w.cells[k].action == a {
			w.cells[k].weight += change
			w.cellDates[k] += dated
			return
		}
	}
	if s.size == maxCells {
		w.makeDense(s)
	}
	if s.size == isDense {
		k := int(s.at)*w.dense.Cols + int(a)
		w.dense.Data[k] += change
		w.denseDates[k] += dated
		return
	}
	// A list has room up to the next power of two, and then moves to the end.
	if s.size&(s.size-1) == 0 {
		from, to, room := s.at, s.at+s.size, max(s.size, 1)
		s.at = int32(len(w.cells))
		w.cells = append(append(w.cells, w.cells[from:to]...), make([]cell, room)...)
		w.cellDates = append(append(w.cellDates, w.cellDates[from:to]...), make([]float64, room)...)
	}
	w.cells[s.at+s.size], w.cellDates[s.at+s.size] = cell{a, change}, dated
	s.size++
}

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
	w.dense.Data = append(w.dense.Data, make([]float32, w.dense.Cols)...)
	w.dense.Rows++
	return int32(w.dense.Rows - 1)
}

func (w *weights) makeDense(s *slot) {
	row := w.addRow()
	w.denseDates = append(w.denseDates, make([]float64, w.dense.Cols)...)
	for k := s.at; k < s.at+s.size; k++ {
		i := int(row)*w.dense.Cols + int(w.cells[k].action)
		w.dense.Data[i], w.denseDates[i] = w.cells[k].weight, w.cellDates[k]
	}
	s.at, s.size = row, isDense
}

// Rows are weights at rest: feature i has the next Sizes[i] actions and values.
type Rows struct {
	Keys    []uint64
	Sizes   []int32
	Actions []int32
	Values  []float32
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
			keep(w.cells[k].action, w.cells[k].weight, w.cellDates[k])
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
	w := newWeights(actions, len(r.Keys))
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
				w.cells = append(w.cells, cell{action(r.Actions[k]), r.Values[k]})
			}
			k++
		}
		*w.find(key) = s
	}
	return w
}
