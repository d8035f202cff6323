package network

import (
	"math"

	"reprise/systems/learn/vec"
)

// weights are a matrix under training. RMSProp keeps one running mean for each row, and
// only the rows that a batch has touched are stepped.
type weights struct {
	values, gradient vec.Matrix32
	rows             []rowState
	touched          []int32
}

type rowState struct {
	squares, count float64 // both decay, and their ratio is the mean squared gradient
	touched        bool
}

const (
	decay = 0.99
	// leastGradient keeps a row that is nearly right from taking full steps.
	leastGradient = 1e-3
)

func newWeights(values vec.Matrix32) *weights {
	return &weights{values: values, gradient: vec.NewMatrix32(values.Rows, values.Cols), rows: make([]rowState, values.Rows)}
}

func (w *weights) touch(rows []int32) {
	for _, row := range rows {
		if !w.rows[row].touched {
			w.rows[row].touched, w.touched = true, append(w.touched, row)
		}
	}
}

func (w *weights) touchAll() {
	for row := range int32(len(w.rows)) {
		w.touch([]int32{row})
	}
}

// step moves the touched rows against their gradients, which it then clears.
func (w *weights) step(rate float64) {
	for _, row := range w.touched {
		state, gradient := &w.rows[row], w.gradient.Row(int(row))
		state.squares = float64(decay*state.squares) + float64(vec.Dot32(gradient, gradient))/float64(len(gradient))
		state.count = float64(decay*state.count) + 1
		size := math.Sqrt(state.squares/state.count) + leastGradient
		vec.Axpy32(float32(-rate/size), gradient, w.values.Row(int(row)))
		clear(gradient)
		state.touched = false
	}
	w.touched = w.touched[:0]
}
