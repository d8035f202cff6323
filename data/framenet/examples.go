package framenet

import (
	"context"
	"strings"

	"reprise/data"
	"reprise/data/markup"
)

// ExampleText returns the words of each distinct example sentence in lu/.
//
// The examples include the sentences of the full text, the test documents too.
// Whoever learns from them must first drop those of the evaluation corpus.
func ExampleText(ctx context.Context, source data.Source, workers int) ([][]string, error) {
	files, err := markup.Files(source, "lu")
	if err != nil {
		return nil, err
	}
	texts, err := markup.ReadEach(ctx, workers, files, func(file data.File) (texts []string, err error) {
		err = markup.Scan(file, "lexUnit", func(e *markup.Element) {
			if e.Is("text") && e.In("sentence") {
				texts = append(texts, sentenceText(e))
			}
		})
		return texts, err
	})
	if err != nil {
		return nil, err
	}
	var sentences [][]string
	seen := map[string]bool{"": true}
	for _, ofUnit := range texts {
		for _, text := range ofUnit {
			text = strings.TrimSpace(text)
			if !seen[text] {
				seen[text] = true
				sentences = append(sentences, strings.Fields(text))
			}
		}
	}
	return sentences, nil
}

// Examples returns each distinct example sentence that has a target, with its
// targets and roles as [Read] gives them. Document is the file in which the
// sentence first occurs. The warning on [ExampleText] holds here too.
func Examples(ctx context.Context, source data.Source, workers int) ([]data.Sentence, error) {
	files, err := markup.Files(source, "lu")
	if err != nil {
		return nil, err
	}
	units, err := markup.ReadEach(ctx, workers, files, func(file data.File) (sentences []data.Sentence, err error) {
		d, err := readDocument(file, "lexUnit")
		for i, s := range d.sentences {
			// A label that marks no word means that all the offsets are in doubt.
			if converted, skipped := s.convert(); len(converted.Items) > 0 && skipped == 0 {
				converted.ID, converted.Document = d.sentenceID(i), d.name
				sentences = append(sentences, converted)
			}
		}
		return sentences, err
	})
	if err != nil {
		return nil, err
	}
	var sentences []data.Sentence
	index := map[string]int{}
	for _, unit := range units {
		for _, s := range unit {
			text := strings.Join(s.Forms, " ")
			i, seen := index[text]
			if !seen {
				index[text] = len(sentences)
				sentences = append(sentences, s)
				continue
			}
			first := &sentences[i]
			first.Items, first.Answers = append(first.Items, s.Items...), append(first.Answers, s.Answers...)
			supersede(first.Items)
		}
	}
	return sentences, nil
}
