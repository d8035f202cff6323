package columns

import (
	"slices"
	"strings"
	"unicode"

	"reprise/data/conllu"
)

// comment returns a line that starts with # as a comment.
func (l Line) comment() conllu.Comment {
	return conllu.Comment{Line: l.Number, Text: strings.TrimPrefix(l.Text, "#")}
}

// isComment tells a comment from a token that starts with #, such as the pound
// sign of the Penn Treebank or a hashtag. A leading line precedes every token
// of its sentence.
func (r *reader) isComment(row row, leading bool) (bool, error) {
	fits := len(row.fields) == len(r.names)
	if strings.HasPrefix(row.fields[0], "# ") {
		return true, nil // a comment that holds tabs
	}
	if fits && strings.Contains(row.Text, "\t") {
		return false, nil
	}
	label := row.fields[len(row.fields)-1]
	if fits {
		label = row.fields[r.label]
	}
	if len(row.fields) > 1 && r.isLabel(label) && !slices.Contains(row.fields, "=") {
		if !fits {
			return false, r.ragged(row)
		}
		return false, nil
	}
	switch {
	case !fits, r.tabbed, leading && strings.Trim(row.fields[0], "#") == "":
		return true, nil
	case !strings.ContainsFunc(label, unicode.IsLower):
		return false, nil // a tag that only this token has
	}
	return false, r.file.Errorf(row.Number, "%.80q could be a comment or a token with the new label %q; "+
		"remove it if it is a comment, or separate the file's columns with tabs", row.Text, label)
}

// isLabel reports whether other tokens have this label, or it is shaped like the
// tag of a span, or it is the Penn Treebank's tag for # itself.
func (r *reader) isLabel(label string) bool {
	return r.labels[label] > 0 || label == "#" ||
		len(label) > 2 && label[1] == '-' && strings.ContainsRune("BIESLU", rune(label[0]))
}

// isHeader reports whether the file's first row names the columns: it heads the
// words as people do, and no token has its label.
func (r *reader) isHeader(row row) bool {
	form := strings.ToLower(row.fields[r.form])
	label := row.fields[r.label]
	named := strings.EqualFold(label, r.names[r.label]) ||
		slices.Contains([]string{"label", "labels", "tag", "tags", "chunk", "ner", "entity", "pos", "class"}, strings.ToLower(label))
	return named && r.labels[label] == 1 && slices.Contains([]string{"form", "word", "words", "token", "tokens", "text"}, form)
}
