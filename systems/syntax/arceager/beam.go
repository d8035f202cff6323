package arceager

import "math"

// A candidate is a state that may enter the next beam.
type candidate struct {
	from   int32
	action action
	score  float64
}

// A search is the memory with which one goroutine parses sentence after sentence.
type search struct {
	chart
	scorer
	width int

	beam       []int32     // states, best first
	candidates []candidate // best first; of equals, the earlier
	floor      float64     // the score that a candidate has to beat

	// In training, the gold action's rivals get a head start.
	gold   candidate
	margin float32
}

func newSearch(arcs *Arcs, w *weights, width int, extended bool) *search {
	return &search{arcs: arcs, scorer: newScorer(w, extended), width: width}
}

// start begins a sentence that [encode] has hashed.
func (s *search) start(tokens []token) {
	s.tokens = tokens
	s.reset(len(tokens) - 1 - lookahead)
	s.restart(0)
}

// restart makes one state the whole beam.
func (s *search) restart(at int32) {
	s.beam = append(s.beam[:0], at)
	s.forget()
}

// advance replaces the beam with its best successors.
func (s *search) advance() {
	s.candidates, s.floor = s.candidates[:0], math.Inf(-1)
	right, end := s.arcs.firstRight(), s.arcs.actions()
	s.prepare(&s.chart, s.beam)
	for k, from := range s.beam {
		legal, scores := s.legal(&s.states[from]), s.score(k)
		if s.margin > 0 && from == s.gold.from {
			for a := range end {
				if a != s.gold.action {
					scores[a] += s.margin
				}
			}
		}
		if legal.shift {
			s.offer(from, scores, shift, shift+1)
		}
		if legal.reduce {
			s.offer(from, scores, reduce, reduce+1)
		}
		if legal.left {
			s.offer(from, scores, firstArc, right)
		}
		if legal.right {
			s.offer(from, scores, right, end)
		}
	}
	s.beam = s.beam[:0]
	for _, c := range s.candidates {
		s.beam = append(s.beam, s.apply(c.from, c.action, c.score))
	}
}

// offer ranks a range of a state's actions among the candidates.
func (s *search) offer(from int32, scores []float32, first, end action) {
	base, floor := s.states[from].score, s.floor
	for k, gain := range scores[first:end] {
		score := base + float64(gain)
		if score <= floor {
			continue
		}
		if len(s.candidates) < s.width {
			s.candidates = append(s.candidates, candidate{})
		}
		best := s.candidates
		i := len(best) - 1
		for ; i > 0 && best[i-1].score < score; i-- {
			best[i] = best[i-1]
		}
		best[i] = candidate{from, first + action(k), score}
		if len(best) == s.width {
			floor = best[len(best)-1].score
		}
	}
	s.floor = floor
}
