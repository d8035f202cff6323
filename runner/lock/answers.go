package lock

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"

	"reprise/metrics"
)

// An item is one question of a scored dataset: a token, a text or a target.
type item struct{ sentence, index int }

// answers holds what a run predicted for each item, without confidences. An item for
// which it predicted nothing may be absent.
type answers map[item]string

func answersOf(outcomes []metrics.Outcome) answers {
	// Where tokens are labelled, the rows of spans only repeat the tokens' answers.
	byToken := slices.ContainsFunc(outcomes, func(o metrics.Outcome) bool { return o.Kind == metrics.Token })
	parts := map[item][]string{}
	for _, o := range outcomes {
		if o.Predicted != "" && (o.Kind != metrics.Span || !byToken) {
			at := item{o.Sentence, o.Item}
			parts[at] = append(parts[at], fmt.Sprintf("%s %s %q", o.Kind, o.Span, o.Predicted))
		}
	}
	a := make(answers, len(parts))
	for at, texts := range parts {
		// A wrong label has two rows.
		slices.Sort(texts)
		a[at] = fmt.Sprint(slices.Compact(texts))
	}
	return a
}

// differing counts the items that have another answer in b.
func (a answers) differing(b answers) int {
	n := 0
	for at, answer := range a {
		if b[at] != answer {
			n++
		}
	}
	for at := range b {
		if _, ok := a[at]; !ok {
			n++
		}
	}
	return n
}

// A sketch stands for a run's answers in a few hundred bytes. From two sketches one can
// estimate how many answers differ, with a standard error of at most an eighth of that number.
//
// It is the sketch of Alon, Matias and Szegedy (1996). An answer adds +1 or −1 to each
// counter, by the bits of its hash. Equal answers cancel in the difference of two
// sketches, and each of the others adds 1 to the expected square of a counter.
type sketch [128]int64

func (a answers) sketch() (s sketch) {
	for at, answer := range a {
		// With the empty answer taken away, every change counts as one answer gone and one added.
		s.add(at, answer, 1)
		s.add(at, "", -1)
	}
	return s
}

func (s *sketch) add(at item, answer string, times int64) {
	hash := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", at.sentence, at.index, answer))
	for i := range s {
		bit := int64(hash[i/8] >> (i % 8) & 1)
		s[i] += times * (2*bit - 1)
	}
}

// differing estimates the number of items that have another answer in t.
func (s *sketch) differing(t sketch) int {
	var squares float64
	for i := range s {
		d := float64(s[i] - t[i])
		squares += d * d
	}
	return int(math.Round(squares / float64(len(s)) / 2))
}

// MarshalText writes the counters as varints in base64.
func (s *sketch) MarshalText() ([]byte, error) {
	var packed []byte
	for _, counter := range s {
		packed = binary.AppendVarint(packed, counter)
	}
	return base64.RawStdEncoding.AppendEncode(nil, packed), nil
}

// UnmarshalText reads what MarshalText wrote.
func (s *sketch) UnmarshalText(text []byte) error {
	damaged := errors.New("the sketch of the answers is damaged")
	packed, err := base64.RawStdEncoding.AppendDecode(nil, text)
	if err != nil {
		return damaged
	}
	for i := range s {
		counter, n := binary.Varint(packed)
		if n <= 0 {
			return damaged
		}
		s[i], packed = counter, packed[n:]
	}
	return nil
}
