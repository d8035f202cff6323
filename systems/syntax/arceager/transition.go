package arceager

// An action is shift, reduce, or an arc with its label. Left arcs come before
// right arcs, so that the legal actions of a state are a few ranges.
type action int32

const (
	shift action = iota
	reduce
	firstArc
)

// Arcs lists the relations that can be drawn in each direction.
type Arcs struct {
	Left, Right []string // to a dependent on the left, and on the right; sorted
	Root        string
}

func (a *Arcs) firstRight() action { return firstArc + action(len(a.Left)) }
func (a *Arcs) actions() action    { return a.firstRight() + action(len(a.Right)) }

// A link is a neighbour in the tree, and the action that drew the arc. Tokens
// count from 1 here, so that the zero link is a missing neighbour.
type link struct {
	token int32
	label action
}

// A side sums up the dependents on one side of a token.
type side struct {
	outer, inner link // the outermost dependent, and the one next to it
	count        int32
	labels       uint64 // a set; labels 64 apart share a bit
}

func (s *side) add(l link) {
	s.inner, s.outer = s.outer, l
	s.count++
	s.labels |= 1 << (l.label % 64)
}

// A node is a token on the stack or at the front of the buffer, with what the
// features know of its tree so far. Nodes never change, so states share them.
type node struct {
	token           int32
	below           int32 // the next node down the stack; 0 is the empty stack
	head, grandhead link
	left, right     side
}

// A state is a parser configuration, reached by an action from another.
type state struct {
	top, next int32 // nodes
	headless  int32 // tokens on the stack without a head
	previous  int32
	action    action
	score     float64
}

// A chart holds the states of one sentence. State 0 is the start, and node i,
// up to one past the last token, is token i without any arc.
type chart struct {
	arcs   *Arcs
	length int32
	nodes  []node
	states []state
}

func (c *chart) reset(length int) {
	c.length, c.nodes = int32(length), c.nodes[:0]
	for i := range c.length + 2 {
		c.nodes = append(c.nodes, node{token: i})
	}
	c.states = append(c.states[:0], state{next: 1})
}

// steps is the length of every derivation: each token is pushed and popped.
func (c *chart) steps() int { return 2 * int(c.length) }

// moves says which kinds of action are legal.
type moves struct{ shift, reduce, left, right bool }

// legal adds one constraint to Nivre's: the last token is pushed only if that
// leaves exactly one token without a head. Until then the top can always be
// popped, so every derivation ends in a tree with one root.
func (c *chart) legal(s *state) moves {
	next := c.nodes[s.next].token
	if next > c.length {
		return moves{reduce: true}
	}
	last, empty, attached := next == c.length, s.top == 0, c.nodes[s.top].head.token != 0
	return moves{
		shift:  !last || empty,
		reduce: attached,
		left:   !empty && !attached,
		right:  !empty && (!last || s.headless == 1),
	}
}

// apply adds the state that follows a legal action, and returns its index.
func (c *chart) apply(from int32, a action, score float64) int32 {
	s := c.states[from]
	s.previous, s.action, s.score = from, a, score
	top, next := c.nodes[s.top], c.nodes[s.next]
	switch {
	case a == shift:
		next.below = s.top
		s.top, s.next = c.add(next), next.token+1
		s.headless++
	case a == reduce:
		s.top = top.below
	case a < c.arcs.firstRight():
		next.left.add(link{top.token, a})
		s.top, s.next = top.below, c.add(next)
		s.headless--
	default:
		top.right.add(link{next.token, a})
		next.head, next.grandhead, next.below = link{top.token, a}, top.head, c.add(top)
		s.top, s.next = c.add(next), next.token+1
	}
	c.states = append(c.states, s)
	return int32(len(c.states) - 1)
}

func (c *chart) add(n node) int32 {
	c.nodes = append(c.nodes, n)
	return int32(len(c.nodes) - 1)
}

// tree reads the arcs off the derivation of a final state. The token without an
// arc gets the head -1, which is data.Root.
func (c *chart) tree(final int32) (heads []int, relations []string) {
	heads, relations = make([]int, c.length), make([]string, c.length)
	for i := range heads {
		heads[i], relations[i] = -1, c.arcs.Root
	}
	for at := final; at != 0; at = c.states[at].previous {
		a, from := c.states[at].action, &c.states[c.states[at].previous]
		top, next := int(c.nodes[from.top].token-1), int(c.nodes[from.next].token-1)
		switch right := c.arcs.firstRight(); {
		case a >= right:
			heads[next], relations[next] = top, c.arcs.Right[a-right]
		case a >= firstArc:
			heads[top], relations[top] = next, c.arcs.Left[a-firstArc]
		}
	}
	return heads, relations
}
