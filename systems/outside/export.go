package outside

import (
	"bufio"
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
	answerJSON
}

type answerJSON struct {
	Label      records.Scalar `json:"label,omitempty"`
	Head       *int           `json:"head,omitempty"`
	Arguments  []argumentJSON `json:"arguments,omitempty"`
	Confidence float64        `json:"confidence,omitempty"`
}

type argumentJSON struct {
	Role string  `json:"role"`
	Span [][]int `json:"span"`
	Text string  `json:"text"`
}

// Write writes each sentence as a line of JSON, with its items and the given
// answers to them. If answers is nil it writes none, whatever the sentences hold.
func Write(w io.Writer, sentences []data.Sentence, answers [][]data.Answer) error {
	return writeLines(w, len(sentences), func(i int) sentenceJSON {
		if answers == nil {
			return exportSentence(&sentences[i], nil)
		}
		return exportSentence(&sentences[i], answers[i])
	})
}

func writeLines[T any](w io.Writer, n int, line func(i int) T) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	for i := range n {
		if err := encoder.Encode(line(i)); err != nil {
			return err
		}
	}
	return buffered.Flush()
}

func exportSentence(s *data.Sentence, answers []data.Answer) sentenceJSON {
	out := sentenceJSON{
		ID: s.ID, Document: s.Document, Text: s.Text(data.Span{{End: len(s.Forms)}}),
		Tokens: s.Forms, Lemmas: s.Lemmas, Tags: s.Tags, Relations: s.Relations,
		Columns: map[string][]string{}, Items: make([]itemJSON, len(s.Items)),
	}
	for _, head := range s.Heads {
		out.Heads = append(out.Heads, head+1)
	}
	for _, c := range s.Columns {
		if c.Name != data.SpaceAfter {
			out.Columns[c.Name] = c.Values
		}
	}
	for k, item := range s.Items {
		out.Items[k] = itemJSON{
			ID: data.ItemID(s.ID, k), Span: exportSpan(item.Span), Text: s.Text(item.Span),
			Type: item.Type, Categories: item.Categories, Unscored: item.Unscored, Unseen: item.Unseen, Given: item.Given,
		}
	}
	tree := isTree(answers)
	for k, a := range answers {
		item := &out.Items[k]
		item.Label, item.Confidence = records.Scalar(a.Label), a.Confidence
		if tree {
			item.Head = new(a.Head + 1)
		}
		for _, argument := range a.Arguments {
			item.Arguments = append(item.Arguments, argumentJSON{argument.Role, exportSpan(argument.Span), s.Text(argument.Span)})
		}
	}
	return out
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

type frameJSON struct {
	Frame      string     `json:"frame"`
	Definition string     `json:"definition"`
	Roles      []roleJSON `json:"roles"`
	Units      []string   `json:"units"`
}

type roleJSON struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// writeLexicon writes a line for each frame, without the units that the setup
// withholds from these sentences.
func writeLexicon(w io.Writer, d *data.Dataset) error {
	if d.Lexicon == nil {
		return nil
	}
	withheld := map[string]bool{}
	for i := range d.Sentences {
		for _, item := range d.Sentences[i].Items {
			withheld[item.Type] = withheld[item.Type] || item.Unseen
		}
	}
	return writeLines(w, len(d.Lexicon.Frames), func(i int) frameJSON {
		frame := &d.Lexicon.Frames[i]
		out := frameJSON{frame.Name, frame.Definition, []roleJSON{}, []string{}}
		for _, role := range frame.Roles {
			out.Roles = append(out.Roles, roleJSON(role))
		}
		for _, unit := range frame.Units {
			if !withheld[unit.Name] {
				out.Units = append(out.Units, unit.Name)
			}
		}
		return out
	})
}
