package wsabie

import "reprise/systems/learn/feature"

// Columns list, for each feature and each block, the inputs that have it.
type Columns struct {
	Features [][]int32
	Blocks   [][]Use
	Vectors  feature.Vectors
}

// A Use is the vector that one input has in a block.
type Use struct{ Example, Vector int32 }

// columnsOf skips negative features, which stand for unknown names.
func columnsOf(inputs []feature.Input) Columns {
	var c Columns
	known := map[*float32]int32{} // most vectors are rows of one table, and need not be compared again
	for i, x := range inputs {
		for _, f := range x.Features {
			if f >= 0 {
				c.Features = appendAt(c.Features, f, int32(i))
			}
		}
		for _, b := range x.Blocks {
			id, ok := known[&b.Vector[0]]
			if !ok {
				id = c.Vectors.Add(b.Vector)
				known[&b.Vector[0]] = id
			}
			c.Blocks = appendAt(c.Blocks, b.ID, Use{int32(i), id})
		}
	}
	return c
}

func appendAt[T any](lists [][]T, at int32, value T) [][]T {
	for int(at) >= len(lists) {
		lists = append(lists, nil)
	}
	lists[at] = append(lists[at], value)
	return lists
}
