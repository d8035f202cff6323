package arceager

import (
	"hash/fnv"
	"strings"
)

// A token is the hashes of what features read. The zero token is a missing one.
type token struct{ w, p, c uint64 } // word, part of speech, cluster

// lookahead is how far past the last token the features may read.
const lookahead = 4

// encode hashes a sentence's tokens into positions 1 and up.
func encode(tokens []token, s *Sentence) []token {
	tokens = append(tokens[:0], token{})
	for i, form := range s.Forms {
		t := token{w: hashText(strings.ToLower(form)), p: hashText(s.Tags[i])}
		if s.Clusters != nil {
			t.c = hashText(s.Clusters[i])
		}
		tokens = append(tokens, t)
	}
	return append(tokens, make([]token, lookahead)...)
}

func hashText(text string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(text))
	return mix(h.Sum64())
}

// mix is a bijection that spreads each bit over the whole word.
func mix(x uint64) uint64 {
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

const prime = 0x9e3779b97f4a7c55

// two, three and four conjoin values.
func two(a, b uint64) uint64        { return a*prime + b }
func three(a, b, c uint64) uint64   { return two(two(a, b), c) }
func four(a, b, c, d uint64) uint64 { return two(three(a, b, c), d) }

// A group is the feature templates that read the same part of a state. The states
// of a beam mostly agree on some parts, and then share those groups' scores.
type group int

const (
	ofTop       group = iota // the top of the stack and the tokens of its tree
	ofTopLabels              // the labels in that tree
	ofNext                   // the front of the buffer and the tokens after it
	ofNextTree               // the front of the buffer and its tree
	ofPair                   // the positions of the top and the front
	ofAround                 // those positions and their nearest relatives'
	groups
)

// A view is the part of a state that features read. In Zhang and Nivre's names,
// s0 is the top of the stack and n0 the front of the buffer.
type view struct {
	s0, n0 *node
	s1     int32 // the token below the top
}

func (c *chart) view(s *state) view {
	top := &c.nodes[s.top]
	return view{top, &c.nodes[s.next], c.nodes[top.below].token}
}

func pack(a, b int32) uint64 { return uint64(a)<<32 | uint64(b) }

// hash combines values whose order matters.
func hash(values ...uint64) (sum uint64) {
	for _, value := range values {
		sum = mix(sum + value)
	}
	return sum
}

func (s *side) tokens() uint64 { return two(pack(s.outer.token, s.inner.token), uint64(s.count)) }

func (s *side) relations() uint64 {
	return two(mix(s.labels), pack(int32(s.outer.label), int32(s.inner.label)))
}

// signatures hashes all that each group reads.
func (v view) signatures() [groups]uint64 {
	s0, n0 := v.s0, v.n0
	top, pair := pack(s0.token, v.s1), pack(s0.token, n0.token)
	return [groups]uint64{
		ofTop:       hash(uint64(s0.token), pack(s0.head.token, s0.grandhead.token), s0.left.tokens(), s0.right.tokens()),
		ofTopLabels: hash(top, pack(int32(s0.head.label), int32(s0.grandhead.label)), s0.left.relations(), s0.right.relations()),
		ofNext:      uint64(n0.token),
		ofNextTree:  hash(uint64(n0.token), n0.left.tokens(), n0.left.relations()),
		ofPair:      pair,
		ofAround:    hash(pair, pack(s0.head.token, v.s1), pack(s0.left.outer.token, s0.right.outer.token), uint64(n0.left.outer.token)),
	}
}

// An extractor lists the features of one sentence's states.
type extractor struct {
	tokens   []token
	extended bool // add templates to the 72 of Zhang and Nivre (2011), Tables 1 and 2
}

// appendFeatures appends the keys of a group's features.
func (e *extractor) appendFeatures(keys []uint64, g group, v view) []uint64 {
	first := len(keys)
	switch g {
	case ofTop:
		keys = e.top(keys, v)
	case ofTopLabels:
		keys = e.topLabels(keys, v)
	case ofNext:
		keys = e.next(keys, v)
	case ofNextTree:
		keys = e.nextTree(keys, v)
	case ofPair:
		keys = e.pair(keys, v)
	default:
		keys = e.around(keys, v)
	}
	values := keys[first:]
	for i, value := range values {
		template := uint64(g)<<8 + uint64(i) + 1
		values[i] = mix(value + template*0xc2b2ae3d27d4eb4f)
	}
	return keys
}

func (e *extractor) top(keys []uint64, v view) []uint64 {
	t, left, right := e.tokens, &v.s0.left, &v.s0.right
	s, h, h2 := &t[v.s0.token], &t[v.s0.head.token], &t[v.s0.grandhead.token]
	l, l2, r, r2 := &t[left.outer.token], &t[left.inner.token], &t[right.outer.token], &t[right.inner.token]
	vl, vr := uint64(left.count), uint64(right.count)
	keys = append(keys,
		two(s.w, s.p), s.w, s.p,
		// valency
		two(s.w, vr), two(s.p, vr), two(s.w, vl), two(s.p, vl),
		// unigrams
		h.w, h.p, l.w, l.p, r.w, r.p,
		// third order
		h2.w, h2.p, l2.w, l2.p, r2.w, r2.p,
		three(s.p, l.p, l2.p), three(s.p, r.p, r2.p), three(s.p, h.p, h2.p),
	)
	if !e.extended {
		return keys
	}
	return append(keys, s.c, two(s.c, s.p), h.c, two(s.p, l.w))
}

func (e *extractor) topLabels(keys []uint64, v view) []uint64 {
	s, left, right, label := &e.tokens[v.s0.token], &v.s0.left, &v.s0.right, uint64(v.s0.head.label)
	keys = append(keys,
		// unigrams and third order
		label, uint64(left.outer.label), uint64(right.outer.label),
		uint64(v.s0.grandhead.label), uint64(left.inner.label), uint64(right.inner.label),
		// label sets
		two(s.w, right.labels), two(s.p, right.labels), two(s.w, left.labels), two(s.p, left.labels),
	)
	if !e.extended {
		return keys
	}
	below := &e.tokens[v.s1]
	return append(keys, two(s.p, label), three(s.p, below.p, label), two(below.w, label))
}

func (e *extractor) next(keys []uint64, v view) []uint64 {
	t := e.tokens
	n, n1, n2 := &t[v.n0.token], &t[v.n0.token+1], &t[v.n0.token+2]
	keys = append(keys,
		two(n.w, n.p), n.w, n.p, two(n1.w, n1.p), n1.w, n1.p, two(n2.w, n2.p), n2.w, n2.p,
		two(n.p, n1.p), three(n.p, n1.p, n2.p),
	)
	if !e.extended {
		return keys
	}
	return append(keys, n.c, two(n.c, n.p), n1.c, two(n.c, n1.c), two(n.w, n1.w), three(n1.p, n2.p, t[v.n0.token+3].p))
}

func (e *extractor) nextTree(keys []uint64, v view) []uint64 {
	t, left := e.tokens, &v.n0.left
	n, l, l2, vl := &t[v.n0.token], &t[left.outer.token], &t[left.inner.token], uint64(left.count)
	keys = append(keys,
		// valency, unigrams, third order and label sets
		two(n.w, vl), two(n.p, vl),
		l.w, l.p, uint64(left.outer.label),
		l2.w, l2.p, uint64(left.inner.label), three(n.p, l.p, l2.p),
		two(n.w, left.labels), two(n.p, left.labels),
	)
	if !e.extended {
		return keys
	}
	return append(keys, two(n.p, l.w))
}

func (e *extractor) pair(keys []uint64, v view) []uint64 {
	t := e.tokens
	s, n, n1 := &t[v.s0.token], &t[v.n0.token], &t[v.n0.token+1]
	d := distance(v)
	keys = append(keys,
		four(s.w, s.p, n.w, n.p), three(s.w, s.p, n.w), three(s.w, n.w, n.p), three(s.w, s.p, n.p), three(s.p, n.w, n.p),
		two(s.w, n.w), two(s.p, n.p), three(s.p, n.p, n1.p),
		// distance
		two(s.w, d), two(s.p, d), two(n.w, d), two(n.p, d), three(s.w, n.w, d), three(s.p, n.p, d),
	)
	if !e.extended {
		return keys
	}
	beforeS, afterS, beforeN := &t[max(v.s0.token-1, 0)], &t[v.s0.token+1], &t[v.n0.token-1]
	return append(keys,
		two(s.c, n.c), two(s.c, n.p), two(s.p, n.c),
		three(beforeS.p, s.p, n.p), three(s.p, afterS.p, n.p), three(s.p, beforeN.p, n.p),
	)
}

// distance is exact up to 4, then 5 up to 9, then 10.
func distance(v view) uint64 {
	switch d := v.n0.token - v.s0.token; {
	case v.s0.token == 0:
		return 0
	case d >= 10:
		return 10
	default:
		return uint64(min(d, 5))
	}
}

func (e *extractor) around(keys []uint64, v view) []uint64 {
	t := e.tokens
	s, n, h := &t[v.s0.token], &t[v.n0.token], &t[v.s0.head.token]
	l, r, nl := &t[v.s0.left.outer.token], &t[v.s0.right.outer.token], &t[v.n0.left.outer.token]
	keys = append(keys, three(h.p, s.p, n.p), three(s.p, l.p, n.p), three(s.p, r.p, n.p), three(s.p, n.p, nl.p))
	if !e.extended {
		return keys
	}
	// In UD a preposition or a conjunction is its phrase's leftmost dependent, so
	// the word that decides an attachment is not one of the pair.
	return append(keys,
		two(s.w, nl.w), two(s.c, nl.w), three(s.p, n.p, nl.w), three(s.p, n.w, nl.w), four(s.p, l.w, n.p, nl.w),
		three(t[v.s1].p, s.p, n.p),
	)
}
