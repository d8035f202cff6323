package words

import (
	"bytes"
	"encoding/gob"
)

// Clusters put words into classes. They are safe for concurrent use.
type Clusters struct {
	stored storedClusters
	index  index
}

type storedClusters struct {
	Words []string
	IDs   []int32  // of each word's cluster
	Names []string // by ID
}

// Unclustered is the name of cluster 0, which holds every unknown word.
const Unclustered = "none"

// newClusters takes each word's cluster by name.
func newClusters(words, names []string) *Clusters {
	stored := storedClusters{Words: words, IDs: make([]int32, len(words)), Names: []string{Unclustered}}
	ids := map[string]int32{}
	for i, name := range names {
		if ids[name] == 0 {
			ids[name] = int32(len(stored.Names))
			stored.Names = append(stored.Names, name)
		}
		stored.IDs[i] = ids[name]
	}
	return &Clusters{stored, newIndex(words)}
}

// Len returns the number of clusters, counting [Unclustered].
func (c *Clusters) Len() int { return len(c.stored.Names) }

// ID returns the number, below Len, of the cluster of a word or of another case
// of it. It is 0 for an unknown word.
func (c *Clusters) ID(word string) int {
	if i, ok := c.index.find(word); ok {
		return int(c.stored.IDs[i])
	}
	return 0
}

// Lookup returns the name of a word's cluster: a number, the path that a file
// gave it, or [Unclustered].
func (c *Clusters) Lookup(word string) string { return c.stored.Names[c.ID(word)] }

// MarshalBinary implements encoding.BinaryMarshaler.
func (c *Clusters) MarshalBinary() ([]byte, error) {
	var b bytes.Buffer
	err := gob.NewEncoder(&b).Encode(c.stored)
	return b.Bytes(), err
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (c *Clusters) UnmarshalBinary(b []byte) error {
	err := gob.NewDecoder(bytes.NewReader(b)).Decode(&c.stored)
	c.index = newIndex(c.stored.Words)
	return err
}
