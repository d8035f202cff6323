package outside

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"slices"

	"reprise/data"
	"reprise/data/records"
)

// The exchange format counts tokens from 1, as CoNLL files do: a range includes
// its last token, and the root's head is 0.
type sentenceJSON struct {
	ID        string              `json:"id"`
	Document  string              `json:"document,omitempty"`
	Text      string              `json:"text"`
	Texts     []string            `json:"texts,omitempty"`
	Fields    map[string]string   `json:"fields,omitempty"`
	Tokens    []string            `json:"tokens"`
	Lemmas    []string            `json:"lemmas,omitempty"`
	Tags      []string            `json:"tags,omitempty"`
	Heads     []int               `json:"heads,omitempty"`
	Relations []string            `json:"relations,omitempty"`
	Columns   map[string][]string `json:"columns,omitempty"`
	Items     []itemJSON          `json:"items"`
}

type itemJSON struct {
	ID         string   `json:"id"`
	Span       [][]int  `json:"span"`
	Text       string   `json:"text"`
	Type       string   `json:"type,omitempty"`
	Categories []string `json:"categories,omitempty"`
	Unscored   bool     `json:"unscored,omitempty"`
	Unseen     bool     `json:"unseen,omitempty"`
	Given      string   `json:"given,omitempty"`

	Label      labelJSON      `json:"label,omitzero"`
	Head       *int           `json:"head,omitempty"`
	Arguments  []argumentJSON `json:"arguments,omitempty"`
	Confidence float64        `json:"confidence,omitempty"`
}

type argumentJSON struct {
	Role string  `json:"role"`
	Span [][]int `json:"span"`
	Text string  `json:"text"`
}

// A labelJSON is one label, or a list of them.
type labelJSON struct {
	one  records.Scalar
	list []records.Scalar // nil unless it is a list
}

// MarshalJSON implements [json.Marshaler].
func (l labelJSON) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	if l.list != nil {
		err := newEncoder(&text).Encode(l.list)
		return text.Bytes(), err
	}
	err := newEncoder(&text).Encode(l.one)
	return text.Bytes(), err
}

// UnmarshalJSON implements [json.Unmarshaler].
func (l *labelJSON) UnmarshalJSON(raw []byte) error {
	if raw[0] == '[' {
		return json.Unmarshal(raw, &l.list)
	}
	return json.Unmarshal(raw, &l.one)
}

func listOf(labels []string) labelJSON {
	list := make([]records.Scalar, len(labels))
	for i, label := range labels {
		list[i] = records.Scalar(label)
	}
	return labelJSON{list: list}
}

// Write writes each sentence as a line of JSON, with its items and the given
// answers to them. If answers is nil it writes none, whatever the sentences hold.
func Write(w io.Writer, sentences []data.Sentence, answers [][]data.Answer) error {
	var s Scheme
	for _, own := range answers {
		s.Several = s.Several || data.MultiLabel([]data.Sentence{{Answers: own}})
	}
	return s.Write(w, sentences, answers)
}

// Write is like [Write], but the scheme, and not these answers, says whether labels are lists.
func (s Scheme) Write(w io.Writer, sentences []data.Sentence, answers [][]data.Answer) error {
	return writeLines(w, len(sentences), func(i int) sentenceJSON {
		out := exportSentence(&sentences[i])
		if answers != nil {
			s.addAnswers(out.Items, &sentences[i], answers[i])
		}
		return out
	})
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func writeLines[T any](w io.Writer, n int, line func(i int) T) error {
	buffered := bufio.NewWriter(w)
	encoder := newEncoder(buffered)
	for i := range n {
		if err := encoder.Encode(line(i)); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func exportSentence(s *data.Sentence) sentenceJSON {
	out := sentenceJSON{
		ID: s.ID, Document: s.Document, Text: s.Text(data.Span{{End: len(s.Forms)}}),
		Tokens: s.Forms, Lemmas: s.Lemmas, Tags: s.Tags, Relations: s.Relations,
		Texts: textsOf(s), Fields: map[string]string{},
		Columns: map[string][]string{}, Items: make([]itemJSON, len(s.Items)),
	}
	for _, field := range s.Fields {
		out.Fields[field.Name] = field.Value
	}
	for _, head := range s.Heads {
		out.Heads = append(out.Heads, head+1)
	}
	for _, c := range s.Columns {
		if c.Name != data.SpaceAfter && c.Name != data.TextColumn {
			out.Columns[c.Name] = c.Values
		}
	}
	for k, item := range s.Items {
		out.Items[k] = itemJSON{
			ID: data.ItemID(s.ID, k), Span: exportSpan(item.Span), Text: s.Text(item.Span),
			Type: item.Type, Categories: item.Categories, Unscored: item.Unscored, Unseen: item.Unseen, Given: item.Given,
		}
	}
	return out
}

// textsOf returns the texts of a row that has several, and otherwise nil.
func textsOf(s *data.Sentence) []string {
	var texts []string
	names, start := s.Column(data.TextColumn), 0
	for i, name := range names {
		if i+1 == len(names) || names[i+1] != name {
			texts = append(texts, s.Text(data.Span{{Start: start, End: i + 1}}))
			start = i + 1
		}
	}
	return texts
}

func (s Scheme) addAnswers(items []itemJSON, sentence *data.Sentence, answers []data.Answer) {
	tree := isTree(answers)
	for k, a := range answers {
		item := &items[k]
		item.Label, item.Confidence = labelJSON{one: records.Scalar(a.Label)}, a.Confidence
		if s.Several {
			item.Label = listOf(a.LabelSet())
		}
		if tree {
			item.Head = new(a.Head + 1)
		}
		for _, argument := range a.Arguments {
			item.Arguments = append(item.Arguments, argumentJSON{argument.Role, exportSpan(argument.Span), sentence.Text(argument.Span)})
		}
	}
}

// isTree reports whether a sentence's answers are attachments. Other tasks leave
// every head at zero, which no tree does.
func isTree(answers []data.Answer) bool {
	return slices.ContainsFunc(answers, func(a data.Answer) bool { return a.Head != 0 })
}

func exportSpan(span data.Span) [][]int {
	ranges := make([][]int, len(span))
	for i, r := range span {
		ranges[i] = []int{r.Start + 1, r.End}
	}
	return ranges
}
