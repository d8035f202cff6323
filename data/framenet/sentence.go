package framenet

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode"

	"reprise/data"
	"reprise/data/markup"
)

// A sentence is as the XML has it, with spans counted in characters.
type sentence struct {
	text        string
	annotations []annotation
	entities    []label
	hasEntities bool // it has the layer, which may be empty
}

// An annotation is an annotation set with a frame.
type annotation struct {
	entry
	manual bool
	target []label
	roles  []label

	categories []string // those that no rule gives; see [UnseenByDas]
}

// A label marks the characters from first to last, inclusive.
type label struct {
	name        string
	first, last int
}

// readDocument reads a file of fulltext/ or of lu/. In the latter, the root
// element names the unit and the frame of every annotation set.
func readDocument(file data.File, root string) (document, error) {
	d := document{name: documentName(file)}
	var (
		s       *sentence
		set     *annotation
		layer   *[]label // nil in a layer that is not read
		ofLU    entry
		isLU    = root == "lexUnit"
		ignored annotation
	)
	err := markup.Scan(file, root, func(e *markup.Element) {
		switch {
		case e.Is("label"):
			if layer == nil {
				return
			}
			// A null instantiation has no offsets.
			if first, overt := e.Int("start"); overt {
				last, ok := e.Int("end")
				if !ok {
					last = -1
				}
				*layer = append(*layer, label{e.Need("name"), first, last})
			}
		case e.Is("layer") && e.In("annotationSet") && set != nil:
			layer = nil
			switch name := e.Attr("name"); {
			case name == "Target":
				layer = &set.target
			case name == "FE" && cmp.Or(e.Attr("rank"), "1") == "1":
				layer = &set.roles
			case name == "NER":
				layer, s.hasEntities = &s.entities, true
			}
		case e.Is("annotationSet") && e.In("sentence"):
			a := annotation{entry: ofLU, manual: e.Attr("status") == "MANUAL"}
			if !isLU {
				a.entry = entry{e.Attr("luName"), e.Attr("frameName")}
			}
			set, layer = &ignored, nil
			if a.frame != "" {
				s.annotations = append(s.annotations, a)
				set = &s.annotations[len(s.annotations)-1]
			}
		case e.Is("sentence"):
			d.sentences = append(d.sentences, sentence{})
			s, set, layer = &d.sentences[len(d.sentences)-1], nil, nil
		case e.Is("text") && e.In("sentence"):
			s.text = sentenceText(e)
		case e.Is("lexUnit") && isLU:
			ofLU = entry{e.Need("name"), e.Need("frame")}
		}
	})
	return d, err
}

func sentenceText(e *markup.Element) string {
	text := e.Text()
	if len(text) > data.MaxSentenceTokens && len(strings.Fields(text)) > data.MaxSentenceTokens {
		e.Failf("the sentence is longer than the limit of %d tokens; split it", data.MaxSentenceTokens)
	}
	return text
}

// tokens are the words of a text, and the characters of each.
type tokens struct {
	forms      []string
	characters []data.Range
}

func tokenise(text string) tokens {
	t := tokens{forms: strings.Fields(text)}
	t.characters = make([]data.Range, 0, len(t.forms))
	position, inWord := 0, false
	for _, r := range text {
		space := unicode.IsSpace(r)
		if !space {
			if !inWord {
				t.characters = append(t.characters, data.Range{Start: position})
			}
			t.characters[len(t.characters)-1].End = position + 1
		}
		position, inWord = position+1, !space
	}
	return t
}

// touched returns the tokens that a label touches, if there are any.
func (t tokens) touched(l label) (data.Range, bool) {
	n := len(t.characters)
	r := data.Range{
		Start: sort.Search(n, func(i int) bool { return t.characters[i].End > l.first }),
		End:   sort.Search(n, func(i int) bool { return t.characters[i].Start > l.last }),
	}
	return r, l.first <= l.last && r.Start < r.End
}

// convert gives the sentence in tokens, and the number of labels that mark none.
func (s sentence) convert() (converted data.Sentence, skipped int) {
	t := tokenise(s.text)
	converted.Forms = t.forms
	for _, a := range s.annotations {
		var target data.Span
		for _, l := range a.target {
			if r, ok := t.touched(l); ok {
				target = append(target, r)
			} else {
				skipped++
			}
		}
		if target == nil {
			continue
		}
		answer := data.Answer{Label: a.frame}
		for _, l := range a.roles {
			r, ok := t.touched(l)
			if !ok {
				skipped++
				continue
			}
			i := slices.IndexFunc(answer.Arguments, func(a data.Argument) bool { return a.Role == l.name })
			if i < 0 {
				i = len(answer.Arguments)
				answer.Arguments = append(answer.Arguments, data.Argument{Role: l.name})
			}
			answer.Arguments[i].Span = append(answer.Arguments[i].Span, r)
		}
		for i := range answer.Arguments {
			answer.Arguments[i].Span = ordered(answer.Arguments[i].Span)
		}
		slices.SortStableFunc(answer.Arguments, func(a, b data.Argument) int { return a.Span[0].Start - b.Span[0].Start })
		converted.Items = append(converted.Items, data.Item{Span: ordered(target), Type: a.unit, Categories: a.categories})
		converted.Answers = append(converted.Answers, answer)
	}
	supersede(converted.Items)
	return converted, skipped
}

// supersede leaves the last item of each span scored.
func supersede(items []data.Item) {
	for i := range items {
		items[i].Unscored = slices.ContainsFunc(items[i+1:], func(later data.Item) bool {
			return slices.Equal(later.Span, items[i].Span)
		})
	}
}

// ordered sorts ranges and joins those that overlap. Ranges that only touch
// stay apart, because SemEval's scorer compares piece by piece.
func ordered(ranges data.Span) data.Span {
	slices.SortFunc(ranges, func(a, b data.Range) int { return a.Start - b.Start })
	span := ranges[:1]
	for _, r := range ranges[1:] {
		if last := &span[len(span)-1]; r.Start < last.End {
			last.End = max(last.End, r.End)
		} else {
			span = append(span, r)
		}
	}
	return span
}
