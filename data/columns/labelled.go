package columns

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"reprise/data"
)

// Labelled is what a file holds.
type Labelled struct {
	Sentences []data.Sentence
	Labels    []LabelUse // in the order in which the file first has them
}

// A LabelUse says where a file has a label first, and how often it has it.
type LabelUse struct {
	Label       string
	Line, Count int
}

// A row is a token's value in each column.
type row struct {
	Line
	fields []string
}

// A builder turns the rows of any format into sentences.
type builder struct {
	split string
	names []string // of a row's fields
	label int      // the field that holds the label

	sentences []data.Sentence
	uses      map[string]*LabelUse
	items     data.SharedItems
}

func newBuilder(split string, names []string, label int) *builder {
	return &builder{split: split, names: names, label: label, uses: map[string]*LabelUse{}}
}

// sentence makes a sentence that lacks its name. It does not keep the rows.
func (b *builder) sentence(tokens []row) *data.Sentence {
	s := &data.Sentence{Items: b.items.For(len(tokens)), Answers: make([]data.Answer, len(tokens))}
	for i, token := range tokens {
		s.Answers[i].Label = b.count(token.fields[b.label], token.Number)
	}
	for c, name := range b.names {
		if c == b.label || name == Skip || name == Label {
			continue
		}
		values := make([]string, len(tokens))
		for i, token := range tokens {
			values[i] = token.fields[c]
		}
		switch name {
		case Form:
			s.Forms = values
		case "lemma":
			s.Lemmas = values
		case "tag":
			s.Tags = values
		default:
			s.Columns = append(s.Columns, data.Column{Name: name, Values: values})
		}
	}
	return s
}

// count notes one use of a label, and returns the label.
func (b *builder) count(label string, line int) string {
	use := b.uses[label]
	if use == nil {
		use = &LabelUse{Label: label, Line: line}
		b.uses[label] = use
	}
	use.Line = min(use.Line, line)
	use.Count++
	return use.Label
}

// add makes a sentence the file's next.
func (b *builder) add(s *data.Sentence, document string, comments []data.Field) {
	s.ID = b.split + "-" + strconv.Itoa(len(b.sentences)+1)
	s.Document, s.Comments = document, comments
	b.sentences = append(b.sentences, *s)
}

func (b *builder) labelled() *Labelled {
	labelled := &Labelled{Sentences: b.sentences}
	for _, label := range slices.Sorted(maps.Keys(b.uses)) {
		labelled.Labels = append(labelled.Labels, *b.uses[label])
	}
	slices.SortStableFunc(labelled.Labels, func(x, y LabelUse) int { return cmp.Compare(x.Line, y.Line) })
	return labelled
}

// Rename replaces each label by its new name, and stops at the first error.
func (l *Labelled) Rename(name func(LabelUse) (string, error)) error {
	renamed := map[string]string{}
	var merged []LabelUse
	places := map[string]int{} // in merged
	for _, use := range l.Labels {
		label, err := name(use)
		if err != nil {
			return err
		}
		if label != use.Label {
			renamed[use.Label] = label
		}
		if i, ok := places[label]; ok {
			merged[i].Count += use.Count
			continue
		}
		places[label] = len(merged)
		merged = append(merged, LabelUse{Label: label, Line: use.Line, Count: use.Count})
	}
	l.Labels = merged
	for _, s := range l.Sentences {
		for k := range s.Answers {
			if label, ok := renamed[s.Answers[k].Label]; ok {
				s.Answers[k].Label = label
			}
		}
	}
	return nil
}
