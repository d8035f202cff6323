package framenet

import (
	"context"
	"slices"

	"reprise/data"
)

// entityTypes are the types of the NER layer that are kept. Annotators marked
// countries and cities as either of two.
var entityTypes = map[string]string{
	"person": "person", "organization": "organization", "location": "location", "GPE": "location",
}

// Entities reads the NER layer of the full text as a tagging corpus: each token
// is an item, and its answer is O, or B- or I- with person, organization or
// location. Documents in which no name is marked are left out. Of two names
// that overlap, the longer is kept.
func Entities(ctx context.Context, source data.Source, workers int) ([]data.Sentence, error) {
	documents, err := readFullText(ctx, source, workers)
	if err != nil {
		return nil, err
	}
	var sentences []data.Sentence
	for _, d := range documents {
		if !slices.ContainsFunc(d.sentences, func(s sentence) bool { return len(s.entities) > 0 }) {
			continue
		}
		for i, s := range d.sentences {
			if t := tokenise(s.text); s.hasEntities && len(t.forms) > 0 {
				sentences = append(sentences, data.Sentence{
					ID: d.sentenceID(i), Document: d.name, Forms: t.forms,
					Items: data.TokenItems(len(t.forms)), Answers: iob2(t, s.entities),
				})
			}
		}
	}
	if len(sentences) == 0 {
		return nil, source.File("fulltext").Errorf(0, "no document has an NER layer; use release 1.5")
	}
	return sentences, nil
}

func iob2(t tokens, entities []label) []data.Answer {
	answers := slices.Repeat([]data.Answer{{Label: "O"}}, len(t.forms))
	slices.SortStableFunc(entities, func(a, b label) int { return (b.last - b.first) - (a.last - a.first) })
	for _, l := range entities {
		r, ok := t.touched(l)
		kind := entityTypes[l.name]
		if !ok || kind == "" || slices.ContainsFunc(answers[r.Start:r.End], func(a data.Answer) bool { return a.Label != "O" }) {
			continue
		}
		answers[r.Start].Label = "B-" + kind
		for i := r.Start + 1; i < r.End; i++ {
			answers[i].Label = "I-" + kind
		}
	}
	return answers
}
