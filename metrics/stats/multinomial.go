package stats

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// A multinomial draws how often each group occurs among n sentences that are
// picked with replacement.
//
// Independent Poisson counts, given their total, are multinomial. So it draws a
// Poisson count for each group, at a rate that leaves the total about √n short
// of n, starts again if the total overshoots, and picks the rest one by one.
// That is exact, and takes O(groups + √n) steps in place of n (Devroye 1986,
// Non-Uniform Random Variate Generation, on Poissonisation).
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
	rate := 1 - 1/math.Sqrt(float64(len(m.groupOf)+1))
	bySize := map[int]*poisson{}
	for _, size := range sizes {
		if bySize[size] == nil {
			bySize[size] = newPoisson(rate * float64(size))
		}
		m.counts = append(m.counts, bySize[size])
	}
	return m
}

func (m *multinomial) draw(taken []int32) {
	n := len(m.groupOf)
	total := n + 1
	for total > n {
		total = 0
		for i, p := range m.counts {
			taken[i] = p.invert(m.random.Uint64())
			total += int(taken[i])
		}
	}
	for range n - total {
		sentence, _ := bits.Mul64(m.random.Uint64(), uint64(n))
		taken[m.groupOf[sentence]]++
	}
}

// A poisson is a Poisson distribution, tabulated for inversion.
type poisson struct {
	least      int32
	cumulative []uint64   // of least, least+1, …, in units of 2⁻⁵³
	guide      [256]int32 // where to start looking, by the top byte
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
	for top := range p.guide {
		for p.cumulative[i] <= uint64(top)<<45 {
			i++
		}
		p.guide[top] = i
	}
	return p
}

func (p *poisson) invert(uniform uint64) int32 {
	i := p.guide[uniform>>56]
	for p.cumulative[i] <= uniform>>11 {
		i++
	}
	return p.least + i
}
