package skipgram

import (
	"math/rand/v2"
	"sync"

	"reprise/systems/learn/shard"
	"reprise/systems/learn/vec"
)

// Fetching the row of a random word from memory costs more than the arithmetic on
// it. So random words are drawn into a pool, which is gone through several times
// while its rows are in the cache. The expected gradient is the same.
const (
	poolSize = 64
	poolUses = 8
)

type tally struct {
	loss  float64
	pairs int
}

func (t *tally) add(other tally) { t.loss, t.pairs = t.loss+other.loss, t.pairs+other.pairs }

// descend runs the round's blocks, a diagonal of them at a time.
func (t *trainer) descend(rate float32) tally {
	var sum tally
	for shift := range groups {
		seed := t.random.Uint64()
		var tallies [groups]tally
		shard.Each(t.Workers, groups, func(_, g int) {
			tallies[g] = t.block(g, (g+shift)%groups, rate, seed)
		})
		for _, block := range tallies {
			sum.add(block)
		}
	}
	return sum
}

// block takes a step for each centre in group g, on those of its context words
// and its random words that are in the other group.
func (t *trainer) block(g, other int, rate float32, seed uint64) tally {
	var sum tally
	random := rand.NewPCG(seed, uint64(g))
	most := 2*t.Window*(1+t.Negatives) + 2
	rows, errors, move := make([]int32, most), make([]float32, most), make([]float32, t.Dimensions)
	table, noise := logistic(), t.noise[other]
	owed := 0.5 // the fraction of a random word that is carried to the next centre
	pool, drawn := [poolSize]int32{}, uint(0)
	for _, c := range t.centres[g] {
		n := 0
		for _, side := range [2][]int32{t.tokens[c.start:c.at], t.tokens[c.at+1 : c.end]} {
			for _, w := range side {
				rows[n] = w
				if int(w)&(groups-1) == other {
					n++
				}
			}
		}
		positives := n
		owed += float64(float64(c.end-c.start-1) * t.negatives[other])
		negatives := int(owed)
		owed -= float64(negatives)
		for range negatives {
			if drawn%(poolSize*poolUses) < poolSize {
				pool[drawn%poolSize] = noise.Draw(random.Uint64())
			}
			rows[n] = pool[drawn%poolSize]
			n, drawn = n+1, drawn+1
		}
		h := t.vectors[g].Row(int(t.slots[t.tokens[c.at]] - 1))
		sum.loss += float64(table.step(h, t.context, rows[:n], positives, rate, errors[:n], move))
		sum.pairs += positives
	}
	return sum
}

// step descends on the loss of h with the given rows of context, of which the
// first are true contexts and the rest random, and returns that loss. Errors and
// move are scratch space.
func (table *logisticTable) step(h []float32, context vec.Matrix32, rows []int32, positives int, rate float32, errors, move []float32) (loss float32) {
	clear(errors)
	vec.DotRows32(errors, context, rows, h)
	for i, score := range errors {
		sign := float32(-1)
		if i < positives {
			sign = 1
		}
		entry := table.at(sign * score)
		errors[i] = sign * entry.slope * rate
		loss += entry.loss
	}
	copy(move, h)
	vec.SumRows32(h, context, rows, errors)
	vec.AxpyRows32(context, rows, 1, errors, move)
	return loss
}

// The table covers margins from −tableReach to tableReach.
const (
	tableReach = 8
	tableSteps = 64 // to a unit
)

// A logisticEntry is −log σ(x), and σ(−x), at which it falls.
type logisticEntry struct{ loss, slope float32 }

type logisticTable [2 * tableReach * tableSteps]logisticEntry

var logistic = sync.OnceValue(func() *logisticTable {
	var table logisticTable
	for i := range table {
		e := vec.Exp(tableReach - float64((float64(i)+0.5)/tableSteps))
		table[i] = logisticEntry{float32(vec.Log(1 + e)), float32(e / (1 + e))}
	}
	return &table
})

func (table *logisticTable) at(x float32) logisticEntry {
	place := (x + tableReach) * tableSteps
	switch {
	case place >= float32(len(table)):
		return logisticEntry{}
	case place >= 0:
		return table[int(place)]
	}
	return table[0]
}
