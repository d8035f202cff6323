// Package crf is the linear-chain conditional random field of Lafferty, McCallum
// and Pereira (2001), with CRFsuite's choice of weights and its objective:
//
//	Σ -log p(labels | chain) + L1·‖w‖₁ + L2·‖w‖²
//
// A position of a chain has attributes, which are numbers. There is a weight for
// each attribute and label that were seen together in training, and for each
// pair of labels that were seen next to each other. There are no bias, start or
// end weights, other than those of attributes that the caller supplies.
//
// Chains are worked on in batches of about a hundred positions, which fit the
// CPU's cache. The weights of an attribute that has many labels are spread over
// a dense row for the vector kernels; the rest are read where they lie. Terms of
// the gradient are rounded to a grid, some 1e-10 apart, on which their sum is
// exact: each worker keeps one total, and neither the number of workers nor
// their timing changes a bit of the model.
package crf

// MaxLabels bounds the number of labels, whose square is the cost of a position.
const MaxLabels = 2048

// A Kind is a kind of attribute. Each kind numbers its attributes from 0.
type Kind int

// The kinds.
const (
	Binary     Kind = iota // present or absent; listed twice, it counts twice
	Real                   // with a value
	Transition             // has a weight for each pair of the previous label and this one
	Plain                  // the one transition attribute, 0, that every position has unlisted
	kinds
)

// A Model is what [Train] learns. It holds the weights that are not zero.
type Model struct {
	Labels  int
	Tables  [kinds]Table
	Keys    []Key // one for each weight
	Weights []float64
}

// A Table says where the weights of each attribute lie: those of attribute a
// from t[a] up to t[a+1].
type Table []int32

func (t Table) attributes() int { return len(t) - 1 }

// A Key names the label of a weight, and for a transition the label before it.
type Key uint32

func pairKey(previous, label int32) Key { return Key(previous<<16 | label) }

// Label returns the label at the position.
func (k Key) Label() int { return int(k & 0xffff) }

// Previous returns the label at the position before.
func (k Key) Previous() int { return int(k >> 16) }

// Each visits the weights of one kind.
func (m *Model) Each(kind Kind, visit func(attribute int32, key Key, weight float64)) {
	table := m.Tables[kind]
	for a := range table.attributes() {
		for i := table[a]; i < table[a+1]; i++ {
			visit(int32(a), m.Keys[i], m.Weights[i])
		}
	}
}

// prune drops the weights that are zero.
func (m *Model) prune() {
	kept := int32(0)
	for _, table := range m.Tables {
		from := table[0]
		table[0] = kept
		for a := range table.attributes() {
			for ; from < table[a+1]; from++ {
				if m.Weights[from] != 0 {
					m.Keys[kept], m.Weights[kept] = m.Keys[from], m.Weights[from]
					kept++
				}
			}
			table[a+1] = kept
		}
	}
	m.Keys, m.Weights = m.Keys[:kept], m.Weights[:kept]
}
