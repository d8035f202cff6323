package wsabie

import (
	"encoding/binary"

	"reprise/systems/learn/feature"
	"reprise/systems/learn/vec"
)

// A projection is M while it trains. It is asked for the examples in the order
// that it was told at the start of the epoch.
type projection struct {
	examples []example
	rows     vec.Matrix32 // of the features
	scratch  scratch
}

// An example is an input in the projection's terms.
type example struct {
	rows    []int32
	reads   []float32 // how often the example has a feature of each row
	writes  []float32 // how often it has any one of them
	blocks  []*block
	vectors []int32
}

func newProjection(inputs []feature.Input, dimensions int) *projection {
	columns := columnsOf(inputs)
	p := &projection{examples: make([]example, len(inputs))}
	p.addFeatures(columns.Features, dimensions)
	vectors := matrix(columns.Vectors.Values, columns.Vectors.Width)
	for _, uses := range columns.Blocks {
		b := newBlock(uses, vectors, dimensions)
		for _, use := range uses {
			x := &p.examples[use.Example]
			x.blocks, x.vectors = append(x.blocks, b), append(x.vectors, use.Vector)
		}
	}
	return p
}

// addFeatures gives one row to all features that the same examples have, since
// they take the same steps. Most features are had by one example alone.
func (p *projection) addFeatures(columns [][]int32, dimensions int) {
	var lists feature.Index
	var key []byte
	var first, sharing []int // for each row, its first feature and its number of features
	for f, examples := range columns {
		key = key[:0]
		for _, i := range examples {
			key = binary.LittleEndian.AppendUint32(key, uint32(i))
		}
		row := lists.Add(key)
		if int(row) == len(first) {
			first, sharing = append(first, f), append(sharing, 0)
		}
		sharing[row]++
	}
	for row, f := range first {
		for _, i := range columns[f] {
			x := &p.examples[i]
			if n := len(x.rows); n == 0 || x.rows[n-1] != int32(row) {
				x.rows, x.reads, x.writes = append(x.rows, int32(row)), append(x.reads, 0), append(x.writes, 0)
			}
			x.reads[len(x.rows)-1] += float32(sharing[row])
			x.writes[len(x.rows)-1]++
		}
	}
	p.rows = vec.NewMatrix32(len(first), dimensions)
}

func (p *projection) startEpoch(order []int32) {
	for _, i := range order {
		x := &p.examples[i]
		for k, b := range x.blocks {
			b.queue = append(b.queue, x.vectors[k])
		}
	}
}

// embed sets z to M(x) for example i.
func (p *projection) embed(z []float32, i int32) {
	x := &p.examples[i]
	clear(z)
	vec.SumRows32(z, p.rows, x.rows, x.reads)
	for _, b := range x.blocks {
		b.addTo(z, &p.scratch)
	}
}

// step adds x ⊗ δ to M, for the example that was last embedded.
func (p *projection) step(delta []float32, i int32) {
	x := &p.examples[i]
	vec.AxpyRows32(p.rows, x.rows, 1, x.writes, delta)
	for _, b := range x.blocks {
		b.step(delta)
	}
}
