package stats

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"math"
	"slices"
)

// A term is what one sentence, or each sentence of a group, adds to one sum.
type term struct {
	row, sum int32
	value    float64
}

// groups holds sentences that add the same to every sum, once each.
type groups struct {
	sizes   []int    // the number of sentences in each group
	columns [][]term // for each sum; a term's row is its group
	totals  []float64
	active  int               // the sentences that add anything
	digest  [sha256.Size]byte // of all the above
}

// collapse groups the sentences by their terms. Groups are ordered by content,
// so results do not depend on the order of the sentences. If some sentences add
// nothing, they are group 0.
func collapse(terms []term, sentences, sums int) *groups {
	rows, counts, space := make([][]term, sentences), make([]int32, sentences), make([]term, len(terms))
	for _, t := range terms {
		counts[t.row]++
	}
	for i, n := range counts {
		rows[i], space = space[:0:n], space[n:]
	}
	for _, t := range terms {
		rows[t.row] = append(rows[t.row], t)
	}
	type group struct {
		key   string
		terms []term
		size  int
	}
	var found []*group
	var key []byte
	byKey := map[string]*group{}
	for _, row := range rows {
		row, key = mergeTerms(row), key[:0]
		for _, t := range row {
			key = binary.BigEndian.AppendUint32(key, uint32(t.sum))
			key = binary.BigEndian.AppendUint64(key, math.Float64bits(t.value))
		}
		same := byKey[string(key)]
		if same == nil {
			same = &group{key: string(key), terms: row}
			byKey[same.key] = same
			found = append(found, same)
		}
		same.size++
	}
	slices.SortFunc(found, func(a, b *group) int { return cmp.Compare(a.key, b.key) })

	g := &groups{columns: make([][]term, sums), totals: make([]float64, sums)}
	key = binary.AppendUvarint(key[:0], uint64(sums))
	for i, same := range found {
		key = append(binary.AppendUvarint(binary.AppendUvarint(key, uint64(same.size)), uint64(len(same.key))), same.key...)
		g.sizes = append(g.sizes, same.size)
		if len(same.terms) > 0 {
			g.active += same.size
		}
		for _, t := range same.terms {
			g.columns[t.sum] = append(g.columns[t.sum], term{int32(i), t.sum, t.value})
			g.totals[t.sum] += float64(float64(same.size) * t.value)
		}
	}
	g.digest = sha256.Sum256(key)
	return g
}

// mergeTerms leaves one term for each sum, in order, and none that is zero.
func mergeTerms(row []term) []term {
	slices.SortStableFunc(row, func(a, b term) int { return cmp.Compare(a.sum, b.sum) })
	merged := row[:0]
	for _, t := range row {
		if n := len(merged) - 1; n >= 0 && merged[n].sum == t.sum {
			merged[n].value += t.value
		} else {
			merged = append(merged, t)
		}
	}
	return slices.DeleteFunc(merged, func(t term) bool { return t.value == 0 })
}

// lanes is the number of resamples that are summed in one pass over the terms.
// Their sums are independent, so the processor overlaps them.
const lanes = 4

// resample calls visit with the sums of each of n resamples. The function draw
// says how many sentences each lane's resample takes from each group.
func (g *groups) resample(n int, draw func(taken [][lanes]float64), visit func(sums []float64)) {
	weights := make([][lanes]float64, len(g.sizes))
	var sums [lanes][]float64
	for lane := range sums {
		sums[lane] = make([]float64, len(g.columns))
	}
	for done := 0; done < n; done += lanes {
		draw(weights)
		for c, column := range g.columns {
			var s0, s1, s2, s3 float64
			for _, t := range column {
				w := &weights[t.row]
				s0 += float64(w[0] * t.value)
				s1 += float64(w[1] * t.value)
				s2 += float64(w[2] * t.value)
				s3 += float64(w[3] * t.value)
			}
			sums[0][c], sums[1][c], sums[2][c], sums[3][c] = s0, s1, s2, s3
		}
		for lane := range min(lanes, n-done) {
			visit(sums[lane])
		}
	}
}
