package sequence

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/columns"
	"reprise/systems/learn/crf"
)

// This file tells from the training file how its labels are meant. Scoring spans as
// tags counts every O as a hit, which gives a high F1 that looks plausible. So labels
// that could be meant in two ways are refused, with the setting that settles it.

var (
	// looksPrefixed also matches what was meant so, such as b-np, B_NP or NP-B.
	looksPrefixed = regexp.MustCompile(`^(?i:[BIMELSU]([-_].+)?|.+[-_][BIES])$`)
	// beginsOrContinues tells the prefixes that every scheme has from tags such as S and L-ACC.
	beginsOrContinues = regexp.MustCompile(`^(?i:[BI]([-_].+)?|.+[-_][BI])$`)
	// typedPrefix matches what is surely the label of a span.
	typedPrefix = regexp.MustCompile(`^[BI]-.`)
	// keyedLabel matches a span's label in a list such as SpaceAfter=No|name=B-PER.
	keyedLabel = regexp.MustCompile(`(?:^|\|)([^|=]+)=(?:O|[BIESLU]-[^|]+)(?:\||$)`)
	// joinedLabels matches the labels of several annotators or layers, such as B-LOC,B-PER.
	joinedLabels = regexp.MustCompile(`[,;|+ ]([BIMELSU]-.|O$)`)
)

// isPlaceholder reports whether people write this label in the place of O.
func isPlaceholder(label string) bool {
	return slices.Contains([]string{"o", "0", "_", "-", "*", "none", "other"}, strings.ToLower(label))
}

// A training is the training file, whose labels are in question.
type training struct {
	file data.File
	*columns.Labelled
}

// count returns the number of tokens whose label has a property.
func (t training) count(has func(label string) bool) int {
	n := 0
	for _, use := range t.Labels {
		if has(use.Label) {
			n += use.Count
		}
	}
	return n
}

// commonest returns the most frequent label. O wins a tie.
func (t training) commonest() columns.LabelUse {
	best := t.Labels[0]
	for _, use := range t.Labels {
		if use.Count > best.Count || use.Count == best.Count && use.Label == outside {
			best = use
		}
	}
	return best
}

// outsideLabel returns the label that stands for O: the commonest placeholder if the
// file has no O, and otherwise O itself.
func (t training) outsideLabel() string {
	best := columns.LabelUse{Label: outside}
	for _, use := range t.Labels {
		if use.Label == outside {
			return outside
		}
		if isPlaceholder(use.Label) && use.Count > best.Count {
			best = use
		}
	}
	return best.Label
}

// hasPrefixes reports whether most labels other than O seem to have a prefix. It is
// generous, so that a mistyped label is refused, and does not quietly turn the
// scores of spans into those of tags.
func (t training) hasPrefixes(scoring string) bool {
	isOutside := func(label string) bool { return label == outside || isPlaceholder(label) }
	with := t.count(func(label string) bool { return !isOutside(label) && looksPrefixed.MatchString(label) })
	without := t.count(func(label string) bool { return !isOutside(label) }) - with
	if t.count(beginsOrContinues.MatchString) > 0 {
		return with > without
	}
	// Without B and I, labels such as S-PER are prefixed only if O or the setting says so.
	typed := t.count(func(label string) bool { return looksPrefixed.MatchString(label) && len(label) > 1 })
	return typed > 0 && typed == with+without && (scoring == bySpans || t.count(isOutside) > 0)
}

// notation says how the labels are read under the setting scoring.
func (t training) notation(scoring string) (notation, error) {
	if err := t.checkColumns(scoring); err != nil {
		return tags, err
	}
	if scoring == byTags {
		return tags, nil
	}
	if err := t.checkNames(); err != nil {
		return tags, err
	}
	commonest, tokens := t.commonest(), t.count(func(string) bool { return true })
	o := slices.IndexFunc(t.Labels, func(use columns.LabelUse) bool { return use.Label == outside })
	switch {
	case t.hasPrefixes(scoring):
		return prefixed, nil
	case scoring == bySpans, commonest.Label == outside && len(t.Labels) > 1:
		return bare, nil
	case len(t.Labels) == 1 && (o >= 0 || isPlaceholder(commonest.Label)):
		return tags, t.file.Errorf(commonest.Line, "every token has the label %q; check that columns or label_column names the column with the labels", commonest.Label)
	case o >= 0:
		return tags, t.file.Errorf(t.Labels[o].Line, `the label O may be a tag, or may mark the tokens outside all spans; set scoring = "tags" or scoring = "spans"`)
	case isPlaceholder(commonest.Label) && 2*commonest.Count > tokens:
		return tags, t.file.Errorf(commonest.Line, `most tokens have the label %q; set scoring = "spans" if it marks the tokens outside all spans, `+
			`or scoring = "tags" if it is a tag like the others`, commonest.Label)
	}
	return tags, nil
}

// checkNames refuses labels that hide whether they mark spans.
func (t training) checkNames() error {
	isName := func(label string) bool {
		_, err := strconv.ParseFloat(label, 64)
		return err != nil
	}
	if t.count(isName) == 0 {
		return t.file.Errorf(t.Labels[0].Line, `the labels are numbers, which do not show whether they mark spans; `+
			`name them, as in label_names = ["O", "B-PER", "I-PER"], or set scoring = "tags" to score each token`)
	}
	for _, use := range t.Labels {
		if match := keyedLabel.FindStringSubmatch(use.Label); match != nil {
			return t.file.Errorf(use.Line, `the label %q holds the label of a span under the key %s; `+
				`for CoNLL-U, remove columns and set label_column = "misc.%[2]s", or else set scoring = "tags"`, use.Label, match[1])
		}
	}
	return nil
}

// checkColumns refuses a file whose columns seem to be named in the wrong order.
func (t training) checkColumns(scoring string) error {
	forms := map[string]bool{}
	tokens, spanLabels, outsides, numbered := 0, 0, 0, 0
	for i := range t.Sentences {
		for k, form := range t.Sentences[i].Forms {
			forms[form] = true
			tokens++
			switch {
			case form == outside:
				outsides++
			case len(form) > 2 && form[1] == '-' && typedPrefix.MatchString(form):
				spanLabels++
			case form == strconv.Itoa(k+1) || form == strconv.Itoa(k):
				numbered++
			}
		}
	}
	const labelFirst = `if the label comes first, set columns = ["label", "form"]`
	line := t.Labels[0].Line
	switch {
	case spanLabels > 0 && 2*(spanLabels+outsides) > tokens:
		return t.file.Errorf(line, "the column named form holds labels such as O and B-PER, not words; %s", labelFirst)
	case numbered == tokens && len(forms) > 1:
		return t.file.Errorf(line, `the column named form holds the numbers of the tokens; skip it with _, as in columns = ["_", "form", "label"]`)
	case len(t.Labels) > crf.MaxLabels:
		return t.file.Errorf(0, "the file has %d different labels, and the limit is %d; check that columns names the columns in their order", len(t.Labels), crf.MaxLabels)
	case scoring == byLabels && len(t.Labels) > 2*len(forms):
		return t.file.Errorf(line, `the file has %d different labels but only %d different words; %s, and otherwise set scoring`, len(t.Labels), len(forms), labelFirst)
	}
	return nil
}

// check refuses a label of any split that does not fit the notation.
func (n notation) check(file data.File, use columns.LabelUse) error {
	_, isPrefixed := parseLabel(use.Label)
	switch {
	case n == prefixed && !isPrefixed:
		return file.Errorf(use.Line, `the label %q marks no span; write O, or one of B, I, E, S, L, U and M with a hyphen and a type, `+
			`as in B-NP, or set scoring = "tags"`, use.Label)
	case n == prefixed && joinedLabels.MatchString(use.Label):
		return file.Errorf(use.Line, `the label %q joins several labels; give each token one, or set scoring = "tags"`, use.Label)
	case n == bare && typedPrefix.MatchString(use.Label):
		return file.Errorf(use.Line, `the label %q has a prefix, and most training labels have none; write all labels in one way, or set scoring = "tags"`, use.Label)
	}
	return nil
}
