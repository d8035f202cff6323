package loglinear

import (
	"cmp"
	"iter"
	"slices"
)

// Pairs numbers the (feature, label) or (block, label) pairs that have weights.
// The pairs of row r are those from Starts[r] up to Starts[r+1], by label.
type Pairs struct {
	Starts []int32
	Labels []int32
}

type pair struct{ row, label int32 }

// newPairs numbers the distinct pairs of the lists, whose rows are below rows.
func newPairs(rows int, lists []iter.Seq[pair]) Pairs {
	ends := make([]int, rows+1)
	for _, list := range lists {
		for p := range list {
			ends[p.row+1]++
		}
	}
	for r := range rows {
		ends[r+1] += ends[r]
	}
	labels := make([]int32, ends[rows])
	for _, list := range lists {
		for p := range list {
			labels[ends[p.row]] = p.label
			ends[p.row]++
		}
	}
	starts, from, kept := make([]int32, rows+1), 0, 0
	for r := range rows {
		row := labels[from:ends[r]]
		slices.Sort(row)
		kept += copy(labels[kept:], slices.Compact(row))
		from, starts[r+1] = ends[r], int32(kept)
	}
	return Pairs{starts, slices.Clone(labels[:kept])}
}

func (p *Pairs) rows() int { return max(0, len(p.Starts)-1) }

// A candidateAt is a label's position among the candidates.
type candidateAt struct{ label, position int32 }

// byLabel appends the candidates with their positions, sorted by label.
func byLabel(sorted []candidateAt, candidates []int32) []candidateAt {
	for i, label := range candidates {
		sorted = append(sorted, candidateAt{label, int32(i)})
	}
	slices.SortFunc(sorted, func(a, b candidateAt) int { return cmp.Compare(a.label, b.label) })
	return sorted
}

// meet calls each with the pairs of a row whose labels are candidates. A row may
// be far longer or far shorter than the candidates, so both are searched.
func (p *Pairs) meet(row int32, sorted []candidateAt, each func(pair, position int32)) {
	if row < 0 || int(row) >= p.rows() {
		return
	}
	at, end := p.Starts[row], p.Starts[row+1]
	for at < end && len(sorted) > 0 {
		switch label, wanted := p.Labels[at], sorted[0].label; {
		case label == wanted:
			each(at, sorted[0].position)
			at, sorted = at+1, sorted[1:]
		case label < wanted:
			skip, _ := slices.BinarySearch(p.Labels[at+1:end], wanted)
			at += 1 + int32(skip)
		default:
			skip := 1
			if len(sorted) > 32 {
				skip, _ = slices.BinarySearchFunc(sorted, label, func(p candidateAt, label int32) int { return cmp.Compare(p.label, label) })
			}
			sorted = sorted[skip:]
		}
	}
}
