package crf

import "slices"

// Chains are sequences of positions with attributes. They are built in order:
// the attributes of a position, EndPosition, and after the last, EndChain. The
// zero value is empty and ready.
type Chains struct {
	batches []*batch
	open    batch
	spare   []*batch   // that tagging is done with
	lengths [Plain]int // one more than the greatest attribute of each kind
	count   int        // of positions
}

// batchSize is the number of positions at which a batch takes no further chain.
const batchSize = 96

// A batch is a run of whole chains.
type batch struct {
	first  int     // the number of positions in earlier batches
	chains []int32 // the position after the last of each chain
	lists  [Plain]lists
	values []float32 // one for each real attribute

	// layout.pack leaves rows of the dense table in lists[Binary], and moves the
	// attributes that have none here.
	singles []occurrence // one for each weight, with its label added to row
	sparse  []occurrence
	runs    []run
}

// lists holds a list of attributes for each position.
type lists struct {
	ids  []int32
	ends []int32
}

func (l *lists) bounds(t int) (start, end int32) {
	if t > 0 {
		start = l.ends[t-1]
	}
	return start, l.ends[t]
}

func (l *lists) at(t int) []int32 {
	start, end := l.bounds(t)
	return l.ids[start:end]
}

func (b *batch) positions() int { return len(b.lists[Binary].ends) }

// eachChain visits the chains' first positions and those after their last.
func (b *batch) eachChain(visit func(start, end int)) {
	start := 0
	for _, end := range b.chains {
		visit(start, int(end))
		start = int(end)
	}
}

// Add gives the position a binary attribute.
func (c *Chains) Add(attribute int32) { c.add(Binary, attribute) }

// AddReal gives the position a real attribute, whose value must be finite.
func (c *Chains) AddReal(attribute int32, value float32) {
	c.add(Real, attribute)
	c.open.values = append(c.open.values, value)
}

// AddTransition gives an attribute to the transition into the position. The
// first position of a chain has no such transition, and ignores it.
func (c *Chains) AddTransition(attribute int32) {
	c.lengths[Transition] = max(c.lengths[Transition], int(attribute)+1)
	if c.open.positions() > c.chainStart() {
		c.add(Transition, attribute)
	}
}

func (c *Chains) add(kind Kind, attribute int32) {
	c.open.lists[kind].ids = append(c.open.lists[kind].ids, attribute)
	c.lengths[kind] = max(c.lengths[kind], int(attribute)+1)
}

func (c *Chains) chainStart() int {
	if n := len(c.open.chains); n > 0 {
		return int(c.open.chains[n-1])
	}
	return 0
}

// EndPosition completes a position.
func (c *Chains) EndPosition() {
	for kind := range c.open.lists {
		l := &c.open.lists[kind]
		l.ends = append(l.ends, int32(len(l.ids)))
	}
	c.count++
}

// EndChain completes a chain. One with no position is ignored.
func (c *Chains) EndChain() {
	n := c.open.positions()
	if n > c.chainStart() {
		c.open.chains = append(c.open.chains, int32(n))
	}
	if n >= batchSize {
		c.flush()
	}
}

// flush moves the open batch to storage of its own size.
func (c *Chains) flush() {
	open := &c.open
	if len(open.chains) == 0 {
		return
	}
	b := &batch{}
	if n := len(c.spare); n > 0 {
		b, c.spare = c.spare[n-1], c.spare[:n-1]
	}
	b.first, b.chains, b.values = c.count-open.positions(), append(b.chains[:0], open.chains...), append(b.values[:0], open.values...)
	for kind, l := range open.lists {
		b.lists[kind] = lists{append(b.lists[kind].ids[:0], l.ids...), append(b.lists[kind].ends[:0], l.ends...)}
		open.lists[kind] = lists{l.ids[:0], l.ends[:0]}
	}
	open.chains, open.values = open.chains[:0], open.values[:0]
	c.batches = append(c.batches, b)
}

// take returns the batches, which their user will change, and empties c.
func (c *Chains) take() []*batch {
	c.EndChain()
	c.flush()
	batches := c.batches
	c.batches, c.count, c.lengths = nil, 0, [Plain]int{}
	return batches
}

// An occurrence is an attribute without a dense row, at some position.
type occurrence struct {
	row    int32 // where the position's scores begin
	weight int32 // the attribute's first
}

// A run is the occurrences, up to end, whose attributes have the same number of
// weights. The loop over those then has a length that the CPU predicts.
type run struct{ weights, end int32 }

// sortRuns stores the occurrences, given by their number of weights, and the
// singles in the place of those with none.
func (b *batch) sortRuns(byWeights [][]occurrence) {
	b.singles, byWeights[0] = append(b.singles[:0], byWeights[0]...), byWeights[0][:0]
	total := 0
	for _, group := range byWeights {
		total += len(group)
	}
	b.sparse, b.runs = slices.Grow(b.sparse[:0], total), b.runs[:0]
	for n, group := range byWeights {
		if len(group) > 0 {
			b.sparse = append(b.sparse, group...)
			b.runs = append(b.runs, run{int32(n), int32(len(b.sparse))})
			byWeights[n] = group[:0]
		}
	}
}
