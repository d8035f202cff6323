// Package assign chooses the best set of labelled spans under hard constraints.
//
// Hermann et al. (2014, §4) and Punyakanok et al. (2008) hand this to an integer
// linear program. It has more structure than that. Choosing spans that do not
// overlap is interval scheduling, which one pass over the sentence solves, and
// every other constraint asks only whether a label has been used. With the set S
// of labels used so far as its state, the pass stays exact:
//
//	V(i, S) = max( V(i+1, S),  gain(o) + V(end(o), S ∪ {label(o)}) )
//
// over the options o that start at i and that S allows. The table doubles with
// each label in S, so S begins empty and takes in only the labels whose
// constraints the last solution broke. A solution that breaks none is optimal,
// since it is the best of a relaxed problem.
package assign

import (
	"errors"
	"math"
	"slices"

	"reprise/data"
)

// None stands for no label.
const None = -1

// A Label holds the constraints on one role.
type Label struct {
	Once    bool // it labels at most one span
	Needs   int  // a label, earlier in the list, that must be used too; or None
	Earlier bool // the label that it needs must come before it
}

// An Option is one label for one span, and what it gains over leaving the span
// without one.
type Option struct {
	data.Range
	Label int
	Gain  float64
}

// MaxCells limits the table. A sentence of 500 tokens reaches it only if sixteen
// roles are each the best label of several spans.
const MaxCells = 1 << 24

// ErrTooLarge is the error for a problem beyond [MaxCells].
var ErrTooLarge = errors.New("too many roles compete for too many spans to find the best assignment exactly; split the sentence")

// A Solver keeps its memory from one problem to the next. The zero Solver is
// ready. It is not safe for concurrent use.
type Solver struct {
	labels  []Label
	options []Option // those that can help, by start
	place   []int    // of each option's start, among the distinct starts
	next    []int    // the first place at or after each option's end
	places  int

	found   []int32
	credit  []float64
	bits    []int // of each label in a state; zero if it is not tracked
	states  int
	values  []float64
	first   []int // where each label is first among the choices, from 1
	choices []Option
}

// Best returns the options with the greatest total gain that do not overlap and
// that meet the labels' constraints, from left to right. They are valid until
// the next call.
func (s *Solver) Best(labels []Label, options []Option) ([]Option, error) {
	s.load(labels, options)
	for {
		if s.states > MaxCells/(s.places+1) {
			return nil, ErrTooLarge
		}
		s.fill()
		s.trace()
		if !s.trackBroken() {
			return s.choices, nil
		}
	}
}

func zeroed[T any](memory []T, n int) []T {
	memory = slices.Grow(memory[:0], n)[:n]
	clear(memory)
	return memory
}

// load keeps the options that can help. One that loses can still pay for itself,
// by allowing options that need its label, but by no more than they all gain.
func (s *Solver) load(labels []Label, options []Option) {
	s.labels, s.states = labels, 1
	s.bits, s.credit = zeroed(s.bits, len(labels)), zeroed(s.credit, len(labels))
	for _, i := range s.gaining(options) {
		for l := labels[options[i].Label].Needs; l != None; l = labels[l].Needs {
			s.credit[l] += options[i].Gain
		}
	}
	s.options = s.options[:0]
	for _, i := range s.gaining(options) {
		s.options = append(s.options, options[i])
	}
	slices.SortStableFunc(s.options, func(a, b Option) int { return a.Start - b.Start })

	s.place, s.next, s.places = s.place[:0], s.next[:0], 0
	for i, o := range s.options {
		if i == 0 || o.Start != s.options[i-1].Start {
			s.places++
		}
		s.place = append(s.place, s.places-1)
	}
	s.place = append(s.place, s.places)
	for _, o := range s.options {
		after, _ := slices.BinarySearchFunc(s.options, o.End, func(o Option, end int) int { return o.Start - end })
		s.next = append(s.next, s.place[after])
	}
}

// gaining returns the options that gain, with their label's credit. They are few and
// scattered, so the loop does without a branch.
func (s *Solver) gaining(options []Option) []int32 {
	s.found = slices.Grow(s.found[:0], len(options))
	found, credit, n := s.found[:len(options)], s.credit, 0
	for i := range options {
		o, gains := &options[i], 0
		if o.Gain+credit[o.Label] > 0 {
			gains = 1
		}
		found[n], n = int32(i), n+gains
	}
	return found[:n]
}

func (s *Solver) row(place int) []float64 { return s.values[place*s.states:][:s.states] }

// allows returns the test of whether a state allows a label: state&mask == want.
func (s *Solver) allows(label int) (mask, want int) {
	l := s.labels[label]
	if l.Earlier && l.Needs != None {
		want = s.bits[l.Needs]
	}
	if l.Once {
		mask = s.bits[label]
	}
	return mask | want, want
}

// fill computes V from right to left.
func (s *Solver) fill() {
	s.values = slices.Grow(s.values[:0], (s.places+1)*s.states)[:(s.places+1)*s.states]
	last := s.row(s.places)
	clear(last)
	for label, l := range s.labels {
		if l.Needs == None || s.bits[label] == 0 || s.bits[l.Needs] == 0 {
			continue
		}
		for state := range last {
			if state&s.bits[label] != 0 && state&s.bits[l.Needs] == 0 {
				last[state] = math.Inf(-1)
			}
		}
	}
	for i, o := range slices.Backward(s.options) {
		row, after := s.row(s.place[i]), s.row(s.next[i])
		if s.place[i+1] != s.place[i] {
			copy(row, s.row(s.place[i]+1))
		}
		mask, want := s.allows(o.Label)
		bit := s.bits[o.Label]
		for state := range row {
			if value := o.Gain + after[state|bit]; state&mask == want && value > row[state] {
				row[state] = value
			}
		}
	}
}

// trace follows the best choices from the left. Of equals it prefers no span,
// and then the option that was listed first.
func (s *Solver) trace() {
	s.choices = s.choices[:0]
	place, state := 0, 0
	for i, o := range s.options {
		if s.place[i] < place {
			continue
		}
		value := s.row(s.place[i])[state]
		mask, want := s.allows(o.Label)
		if value > s.row(s.place[i] + 1)[state] && state&mask == want && value == o.Gain+s.row(s.next[i])[state|s.bits[o.Label]] {
			s.choices = append(s.choices, o)
			place, state = s.next[i], state|s.bits[o.Label]
		}
	}
}

// trackBroken adds to the state the labels of each constraint that the choices
// break, and reports whether there was one.
func (s *Solver) trackBroken() bool {
	before := s.states
	track := func(label int) {
		if s.bits[label] == 0 && s.states <= MaxCells {
			s.bits[label], s.states = s.states, 2*s.states
		}
	}
	s.first = zeroed(s.first, len(s.labels))
	for i, o := range s.choices {
		if s.first[o.Label] == 0 {
			s.first[o.Label] = i + 1
		} else if s.labels[o.Label].Once {
			track(o.Label)
		}
	}
	for i, o := range s.choices {
		l := s.labels[o.Label]
		if l.Needs != None && (s.first[l.Needs] == 0 || l.Earlier && s.first[l.Needs] > i) {
			if track(l.Needs); !l.Earlier {
				track(o.Label)
			}
		}
	}
	return s.states != before
}
