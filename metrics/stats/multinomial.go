package stats

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// A multinomial draws how often each group occurs among n sentences that are
// picked with replacement.
//
// Independent Poisson counts, given their total, are multinomial. So it draws a
// Poisson count for each group, at a rate that leaves the total about 2√n short
// of n, starts again if the total overshoots, and picks the rest one by one.
// That is exact, and takes O(groups + √n) steps in place of n.
type multinomial struct {
	random  *rand.PCG
	counts  []*poisson // for each group
	groupOf []int32    // for each sentence
}

func newMultinomial(sizes []int, random *rand.PCG) *multinomial {
	m := &multinomial{random: random}
	for group, size := range sizes {
		for range size {
			m.groupOf = append(m.groupOf, int32(group))
		}
	}
	rate := 1 - 2/math.Sqrt(float64(len(m.groupOf)+4))
	bySize := map[int]*poisson{}
	for _, size := range sizes {
		if bySize[size] == nil {
			bySize[size] = newPoisson(rate * float64(size))
		}
		m.counts = append(m.counts, bySize[size])
	}
	return m
}

func (m *multinomial) draw(taken [][lanes]float64) {
	n := len(m.groupOf)
	totals := [lanes]int32{int32(n) + 1}
	for int(slices.Max(totals[:])) > n {
		var t0, t1, t2, t3 int32
		for i, p := range m.counts {
			// One random word serves all lanes, and mostly settles their counts.
			u := m.random.Uint64()
			k0, k1, k2, k3 := p.quick[u%cells], p.quick[u>>16%cells], p.quick[u>>32%cells], p.quick[u>>48%cells]
			if k0|k1|k2|k3 < 0 {
				k0, k1, k2, k3 = p.settle(u, m.random), p.settle(u>>16, m.random), p.settle(u>>32, m.random), p.settle(u>>48, m.random)
			}
			w := &taken[i]
			w[0], w[1], w[2], w[3] = float64(k0), float64(k1), float64(k2), float64(k3)
			t0, t1, t2, t3 = t0+k0, t1+k1, t2+k2, t3+k3
		}
		totals = [lanes]int32{t0, t1, t2, t3}
	}
	for lane, total := range totals {
		var sentence, rest uint64
		for i := range n - int(total) {
			if i%2 == 0 { // what one pick leaves of a word is enough for another
				rest = m.random.Uint64()
			}
			sentence, rest = bits.Mul64(rest, uint64(n))
			taken[m.groupOf[sentence]][lane]++
		}
	}
}

// The unit interval is cut into cells, so that inversion is mostly one look-up.
const (
	cellBits = 11
	cells    = 1 << cellBits
	restBits = 53 - cellBits
)

// A poisson is a Poisson distribution, tabulated for inversion.
type poisson struct {
	least      int32
	cumulative []uint64 // of least, least+1, …, in units of 2⁻⁵³
	// quick holds each cell's count. If the cell spans several, it holds the
	// complement of the first one's index in cumulative.
	quick [cells]int32
}

// newPoisson works outwards from the mode by P(k+1)/P(k) = mean/(k+1). That
// needs no exponential, whose last bit differs between processors.
func newPoisson(mean float64) *poisson {
	mode, reach := int(mean), int(9*math.Sqrt(mean))+20
	least := max(0, mode-reach)
	mass := make([]float64, mode+reach-least+1)
	mass[mode-least] = 1
	for k := mode; k < mode+reach; k++ {
		mass[k+1-least] = mass[k-least] * mean / float64(k+1)
	}
	for k := mode; k > least; k-- {
		mass[k-1-least] = mass[k-least] * float64(k) / mean
	}
	for i := 1; i < len(mass); i++ {
		mass[i] += mass[i-1]
	}
	p := &poisson{least: int32(least), cumulative: make([]uint64, len(mass))}
	for i, below := range mass {
		p.cumulative[i] = uint64(below / mass[len(mass)-1] * (1 << 53))
	}
	var i int32
	for cell := range uint64(cells) {
		for p.cumulative[i] <= cell<<restBits {
			i++
		}
		if p.quick[cell] = p.least + i; p.cumulative[i] < (cell+1)<<restBits {
			p.quick[cell] = ^i
		}
	}
	return p
}

// settle returns the count for the cell in u's low bits, drawing more if it must.
func (p *poisson) settle(u uint64, random *rand.PCG) int32 {
	k := p.quick[u%cells]
	if k >= 0 {
		return k
	}
	i, uniform := ^k, u%cells<<restBits|random.Uint64()>>(64-restBits)
	for p.cumulative[i] <= uniform {
		i++
	}
	return p.least + i
}
