// Package majority finds the most frequent label of each key, which is the
// baseline of every task. The key is a word for a tagger, a lexical unit for
// frames, and the same for all texts of a classifier.
//
//	var counter majority.Counter
//	counter.Add("run.v", "Self_motion")
//	table := counter.Table()
//	choice, seen := table.Find("run.v")
package majority

import (
	"maps"
	"slices"
)

// A Counter counts the labels of each key. The zero Counter is ready to use.
type Counter struct {
	byKey map[string]map[string]int
}

// Add counts one item.
func (c *Counter) Add(key, label string) {
	if c.byKey == nil {
		c.byKey = map[string]map[string]int{}
	}
	if c.byKey[key] == nil {
		c.byKey[key] = map[string]int{}
	}
	c.byKey[key][label]++
}

// A Choice is the most frequent label of some items. Of labels that are equally
// frequent, it is the first by name.
type Choice struct {
	Label string
	Share float64 // of the items that have the label
}

// A Table holds the choice for each key.
type Table struct {
	Keys    []string // sorted
	Choices []Choice // for each key
	Overall Choice   // for all items together; zero if there was none
}

// Table returns the choices for what has been counted.
func (c *Counter) Table() *Table {
	table := &Table{Keys: slices.Sorted(maps.Keys(c.byKey))}
	overall := map[string]int{}
	for _, key := range table.Keys {
		table.Choices = append(table.Choices, choose(c.byKey[key]))
		for label, count := range c.byKey[key] {
			overall[label] += count
		}
	}
	table.Overall = choose(overall)
	return table
}

// Find returns the choice for a key. For a key that was never counted, it returns
// the overall choice and false.
func (t *Table) Find(key string) (choice Choice, seen bool) {
	i, seen := slices.BinarySearch(t.Keys, key)
	if !seen {
		return t.Overall, false
	}
	return t.Choices[i], true
}

func choose(counts map[string]int) Choice {
	best, most, total := "", 0, 0
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		total += counts[label]
		if counts[label] > most {
			best, most = label, counts[label]
		}
	}
	return Choice{Label: best, Share: float64(most) / float64(max(1, total))}
}
