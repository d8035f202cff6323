package classify

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/records"
)

// UsualLabelColumns are the names that a column of labels often has, the likeliest first.
var UsualLabelColumns = []string{
	"label", "labels", "gold_label", "class", "class index", "target", "category", "sentiment", "intent",
	"topic", "polarity", "emotion", "emotions", "tag", "tags", "y",
}

// answers returns the gold answer of each row, as a list of one. Rows whose labels are
// written alike share their list.
func (c Columns) answers(f data.File, rows []records.Record) ([][]data.Answer, error) {
	if err := c.checkLabelColumn(f, rows); err != nil {
		return nil, err
	}
	names, err := c.LabelNames.Read()
	if err != nil {
		return nil, err
	}
	type spelling struct {
		value  string
		isList bool
	}
	answers, known := make([][]data.Answer, len(rows)), map[spelling][]data.Answer{}
	for i, row := range rows {
		key := spelling{row.Values[labelAt], row.Lists[labelAt] != nil}
		if known[key] == nil {
			answer, err := c.answer(f, row, names.Name)
			if err != nil {
				return nil, err
			}
			known[key] = []data.Answer{answer}
		}
		answers[i] = known[key]
	}
	return answers, checkLabelSets(f, answers)
}

func (c Columns) answer(f data.File, row records.Record, name func(label string) (string, error)) (answer data.Answer, err error) {
	labels := c.labelsOf(row)
	for k, label := range labels {
		if strings.Contains(label, "\r") {
			return answer, f.Errorf(row.Line, "the label %.60q holds a carriage return; give all lines the same line end", label)
		}
		labels[k], err = name(label)
		if err != nil {
			return answer, f.Errorf(row.Line, "%v", err)
		}
	}
	answer = data.AnswerWith(labels...)
	if len(answer.LabelSet()) < len(labels) {
		return answer, f.Errorf(row.Line, "the row has a label twice in %.60q; "+
			"list each label that it has once, and not a 0 or 1 for every label", row.Values[labelAt])
	}
	return answer, nil
}

// labelsOf returns a row's labels as the file spells them.
func (c Columns) labelsOf(row records.Record) []string {
	value, list := row.Values[labelAt], row.Lists[labelAt]
	switch {
	case list != nil:
		return trimmed(list)
	case c.Separator != "":
		return trimmed(strings.Split(value, c.Separator))
	}
	return []string{value}
}

// trimmed returns the labels that are not empty, without surrounding spaces.
func trimmed(pieces []string) []string {
	var labels []string
	for _, piece := range pieces {
		if label := strings.TrimSpace(piece); label != "" {
			labels = append(labels, label)
		}
	}
	return labels
}

// checkLabelSets refuses a file in which the sets of labels can tell nothing.
func checkLabelSets(f data.File, answers [][]data.Answer) error {
	differs := func(a []data.Answer) bool { return !slices.Equal(a[0].LabelSet(), answers[0][0].LabelSet()) }
	switch {
	case len(answers) == 0 || slices.ContainsFunc(answers, differs):
		return nil
	case len(answers[0][0].LabelSet()) == 0:
		return f.Errorf(0, "no row has a label, and a file without its labels cannot be scored; "+
			"remove it from [data], and label it with reprise predict")
	case len(answers) > 1 && slices.Equal(answers[0][0].Labels, []string{"0", "1"}):
		return f.Errorf(0, "every row has the labels 0 and 1; list the labels that a row has, and not a 0 or 1 for every label")
	}
	return nil
}

// checkLabelColumn refuses values that would be taken for classes, and are
// probably something else.
func (c Columns) checkLabelColumn(f data.File, rows []records.Record) error {
	if c.Literal {
		return nil
	}
	counts := map[string]int{}
	for _, row := range rows {
		if row.Lists[labelAt] == nil {
			counts[row.Values[labelAt]]++
		}
	}
	labels := slices.Sorted(maps.Keys(counts))
	const otherwise = "or literal_labels = true if each is one class"
	if len(c.Names) > 0 && len(rows) > 1 {
		first := rows[0].Values[labelAt]
		if counts[first] == 1 && hasName(UsualLabelColumns, first) {
			return f.Errorf(rows[0].Line, "this line looks like a header, but columns is for files without one; "+
				"set text_column and label_column in its place, %s", otherwise)
		}
	}
	if c.Separator != "" {
		return nil
	}
	if separator, example := LabelSeparator(labels); separator != "" {
		return f.Errorf(0, "labels such as %.60q look like several labels; set label_separator = %q, %s", example, separator, otherwise)
	}
	if decimals := decimalsAmong(labels); len(decimals) >= manyDecimals && 2*len(decimals) > len(labels) {
		return f.Errorf(0, "the column %q has %d different decimal numbers, such as %s, "+
			"which look like measurements, and this task predicts classes; "+
			"set label_column to a column of classes, %s",
			c.Label, len(decimals), decimals[0], otherwise)
	}
	return nil
}

// manyDecimals is more than a scale of ratings has, even one from 0 to 10 in halves.
const manyDecimals = 20

func decimalsAmong(labels []string) (decimals []string) {
	for _, label := range labels {
		number, err := strconv.ParseFloat(strings.Replace(label, ",", ".", 1), 64)
		if err == nil && number != math.Trunc(number) {
			decimals = append(decimals, label)
		}
	}
	return decimals
}

// LabelSeparator returns what seems to join several labels in these distinct values,
// with such a value, or nothing. Most values that hold it must be made of pieces that
// are values too. A space can only join numbers, since "very good" is one label.
func LabelSeparator(values []string) (separator, example string) {
	isValue := map[string]bool{}
	for _, value := range values {
		isValue[value] = true
	}
	for _, separator := range []string{",", ";", "|", " "} {
		isNoLabel := func(piece string) bool {
			return !isValue[piece] || separator == " " && strings.Trim(piece, "0123456789") != ""
		}
		var joined []string
		holders := 0
		for _, value := range values {
			pieces := trimmed(strings.Split(value, separator))
			if len(pieces) < 2 {
				continue
			}
			holders++
			if !slices.ContainsFunc(pieces, isNoLabel) {
				joined = append(joined, value)
			}
		}
		if len(joined) > 0 && 2*len(joined) >= holders {
			return separator, joined[0]
		}
	}
	return "", ""
}

func countLabels(texts []data.Sentence) map[string]int {
	counts := map[string]int{}
	for i := range texts {
		for _, label := range texts[i].Answers[0].LabelSet() {
			counts[label]++
		}
	}
	return counts
}
