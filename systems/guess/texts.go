package guess

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"reprise/data"
	"reprise/data/records"
	"reprise/systems/classify"
)

// usualTextColumns are the names that a column of texts often has.
var usualTextColumns = []string{
	"text", "sentence", "review", "tweet", "message", "comment", "comment_text", "utterance", "question", "headline",
	"title", "body", "content", "description", "abstract",
	"premise", "hypothesis", "sentence1", "sentence2", "question1", "question2", "text1", "text2", "text_a", "text_b",
}

// fromTexts drafts the classification of a table's rows.
func (d *Draft) fromTexts(f data.File, t *table) error {
	label := t.labelColumn()
	texts := t.textColumns(label)
	if label == nil || len(texts) == 0 || t.rows == 0 {
		return f.Errorf(0, "found no rows with a text and a label, and no sentences with a token and its label on each line; "+
			"see docs/own-data.md for the formats")
	}
	d.Task, d.sentences = classifyTask, t.rows
	if t.named {
		d.useNames(t, texts, label)
	} else {
		d.giveNames(t, texts, label)
	}
	labels, several := d.readLabels(t, label)
	d.nameNumbers(f, labels, "the labels are numbers; give their names, from 0, to see them in tables")
	if err := d.dropUnlabelledTest(t, label); err != nil {
		return err
	}

	d.Seen = fmt.Sprintf("The training file has %d texts to classify, with %d labels.", t.rows, len(labels))
	d.tables = systems("loglinear") + svm(t.rows) + transformer
	if several {
		d.Seen += " A text may have several."
		d.tables += "\n[select]\n" + line("metric", "f1", "micro F1; accuracy would ask that all of a text's labels are right")
	}
	return nil
}

// manyTexts is the number of rows from which character n-grams take gigabytes.
const manyTexts = 200_000

func svm(rows int) string {
	if rows >= manyTexts {
		return system("svm", line("char_ngrams", []string{}, "with this many texts, character n-grams need much memory"))
	}
	return system("svm")
}

// labelColumn returns the column with a usual name, or else the one whose values
// are fewest, and of those the shortest.
func (t *table) labelColumn() *column {
	if c := t.find(classify.UsualLabelColumns...); c != nil {
		return c
	}
	candidates := slices.DeleteFunc(t.usable(), func(c *column) bool { return len(c.counts) < 2 || hasName(usualTextColumns, c.name) })
	if len(candidates) == 0 {
		return nil
	}
	return slices.MinFunc(candidates, func(a, b *column) int {
		return cmp.Or(cmp.Compare(len(a.counts), len(b.counts)), cmp.Compare(a.words(), b.words()))
	})
}

// usable returns the columns that a setting can name.
func (t *table) usable() []*column {
	return slices.DeleteFunc(slices.Clone(t.columns), func(c *column) bool { return t.named && c.name == "" })
}

// leastWords is the mean length from which values are texts.
const leastWords = 3

// textColumns returns the columns with usual names, or else those that hold prose,
// or else the one that comes nearest.
func (t *table) textColumns(label *column) []*column {
	others := slices.DeleteFunc(t.usable(), func(c *column) bool { return c == label })
	named := slices.DeleteFunc(slices.Clone(others), func(c *column) bool { return !hasName(usualTextColumns, c.name) })
	prose := slices.DeleteFunc(slices.Clone(others), func(c *column) bool { return c.words() < leastWords || 4*len(c.counts) < t.rows })
	others = slices.DeleteFunc(others, func(c *column) bool { return c.words() == 0 })
	switch {
	case len(named) > 0:
		return named
	case len(prose) > 0 || len(others) == 0:
		return prose
	}
	return []*column{slices.MaxFunc(others, func(a, b *column) int { return cmp.Compare(a.words(), b.words()) })}
}

func hasLetter(word string) bool { return strings.ContainsFunc(word, unicode.IsLetter) }

// maxCategories is how many values a column may have to be worth a breakdown.
const maxCategories = 20

// useNames sets the columns of a file that names them.
func (d *Draft) useNames(t *table, texts []*column, label *column) {
	d.setTexts(texts)
	d.set(line("label_column", label.name, ""))
	usual := classify.DefaultColumns()
	isTaken := func(c *column) bool { return c == label || slices.Contains(texts, c) }
	if id := t.find(usual.ID); id != nil && (!id.identifies() || isTaken(id)) {
		d.set(line("id_column", "", "the column id does not tell the rows apart"))
	}
	switch document := t.find(usual.Document); {
	case document == nil:
	case document.counts[""] > 0 || isTaken(document):
		d.set(line("document_column", "", "the column document does not name each row's document"))
	default:
		d.documents = len(document.counts)
	}
	var categories []string
	for _, c := range t.usable() {
		if !isTaken(c) && len(c.counts) > 1 && len(c.counts) <= min(maxCategories, t.rows/2) {
			categories = append(categories, c.name)
		}
	}
	if categories != nil {
		d.suggest(line("category_columns", categories, "breaks the scores down"))
	}
}

// giveNames names the columns of a file without a header.
func (d *Draft) giveNames(t *table, texts []*column, label *column) {
	usual := classify.DefaultColumns()
	label.name = usual.Label
	for k, c := range texts {
		c.name = usual.Texts[0]
		if len(texts) > 1 {
			c.name += strconv.Itoa(k + 1)
		}
	}
	var names []string
	for _, c := range t.columns {
		if c.name == "" && c.identifies() && !slices.Contains(names, usual.ID) {
			c.name = usual.ID
		}
		names = append(names, cmp.Or(c.name, records.Skipped))
	}
	d.set(line("columns", names, "the files have no header, so these are the names of their columns"))
	if len(texts) > 1 {
		d.setTexts(texts)
	}
}

func (d *Draft) setTexts(texts []*column) {
	var names []string
	for _, c := range texts {
		names = append(names, c.name)
	}
	if len(names) == 1 {
		d.set(line("text_column", names[0], ""))
		return
	}
	d.set(line("text_column", names, "each row has several texts"))
}

// readLabels returns the distinct labels, and whether a row may have several.
func (d *Draft) readLabels(t *table, label *column) (labels []string, several bool) {
	values := label.distinct()
	separator := " "
	if t.format != records.FastText {
		separator = d.findSeparator(values)
	}
	seen := map[string]bool{}
	for _, value := range values {
		pieces := records.ListInText(value)
		switch {
		case pieces != nil:
		case separator != "":
			pieces = strings.Split(value, separator)
		default:
			pieces = []string{value}
		}
		several = several || len(pieces) != 1
		for _, piece := range pieces {
			seen[strings.TrimSpace(piece)] = true
		}
	}
	delete(seen, "")
	return slices.Sorted(maps.Keys(seen)), several
}

func (d *Draft) findSeparator(values []string) string {
	isList := func(value string) bool { return records.ListInText(value) != nil }
	separator, example := classify.LabelSeparator(slices.DeleteFunc(slices.Clone(values), isList))
	if separator != "" {
		d.set(line("label_separator", separator, fmt.Sprintf("a row may have several labels, as in %.40q", example)))
	}
	return separator
}

// withheld are the values that stand for a label which is kept secret.
var withheld = []string{"", "-1", "?", "-"}

// dropUnlabelledTest leaves out a test file that cannot be scored.
func (d *Draft) dropUnlabelledTest(train *table, label *column) error {
	if d.splits.test == "" || !train.named {
		return nil
	}
	test, err := readTable(d.file(d.splits.test))
	if err != nil {
		return err
	}
	c := test.find(label.name)
	if c == nil || len(c.counts) == 1 && slices.Contains(withheld, c.values[0]) && label.counts[c.values[0]] == 0 {
		d.set(fmt.Sprintf("# The test file %q has no labels, and is left out; reprise predict can label it.\n", d.splits.test))
		d.splits.test = ""
	}
	return nil
}
