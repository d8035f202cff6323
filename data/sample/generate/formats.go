package main

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"
)

// writeCoNLLU writes a sentence with its targets, if any, as comments.
func writeCoNLLU(w *bytes.Buffer, at place, s sentence, targets []string) {
	if at.number == 1 {
		fmt.Fprintf(w, "# newdoc id = %s\n", at.document)
	}
	fmt.Fprintf(w, "# sent_id = %s\n# text = %s\n", at.id(), s.text())
	for _, target := range targets {
		fmt.Fprintf(w, "# target = %s\n", target)
	}
	for i, t := range s {
		misc := "_"
		if s.joined(i + 1) {
			misc = "SpaceAfter=No"
		}
		fmt.Fprintf(w, "%d\t%s\t%s\t%s\t%s\t_\t%d\t%s\t_\t%s\n", i+1, t.form, t.lemma, universalTag(&t), t.tag, t.head+1, t.relation, misc)
	}
	w.WriteByte('\n')
}

var universalTags = map[string]string{
	"CC": "CCONJ", "CD": "NUM", "DT": "DET", "EX": "PRON", "IN": "ADP", "JJ": "ADJ", "MD": "AUX",
	"NN": "NOUN", "PO": "PART", "PR": "PRON", "RB": "ADV", "RP": "ADP", "TO": "PART", "VB": "VERB",
	"WD": "PRON", "WP": "PRON", "WR": "ADV",
}

func universalTag(t *token) string {
	switch {
	case t.isPunctuation():
		return "PUNCT"
	case t.is("NNP"):
		return "PROPN"
	case t.has("aux", "aux:pass", "cop"):
		return "AUX"
	case t.is("IN") && t.has("mark"):
		return "SCONJ"
	case t.is("DT") && !t.has("det"):
		return "PRON"
	case t.lemma == "not":
		return "PART"
	}
	return universalTags[t.tag[:2]]
}

func writeColumns(w *bytes.Buffer, at place, s sentence, labels []string) {
	if at.number == 1 {
		w.WriteString("-DOCSTART- -X- O\n\n")
	}
	for i, t := range s {
		fmt.Fprintln(w, strings.Join([]string{t.form, t.tag, labels[i]}, " "))
	}
	w.WriteByte('\n')
}

func writeGenre(w *bytes.Buffer, at place, s sentence) error {
	if w.Len() == 0 {
		w.WriteString("id,document,text,label\n")
	}
	return csv.NewWriter(w).WriteAll([][]string{{at.id(), at.document, s.text(), at.genre}})
}
