package guess

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/columns"
	"reprise/data/records"
)

// tokenRows are the lines of what may be a column file, by their number of fields.
type tokenRows struct {
	byWidth   map[int][][]string
	lines     int
	spaced    int // lines with a space inside a field
	sentences int
	documents []string // their ids, which may be empty
}

func readTokenRows(f data.File) (*tokenRows, error) {
	t := &tokenRows{byWidth: map[int][][]string{}}
	inSentence := false
	err := f.Lines(func(_ int, text string) error {
		switch text = strings.Trim(text, " \t"); {
		case text == "":
			inSentence = false
		case strings.HasPrefix(text, "-DOCSTART-") || strings.HasPrefix(text, "# newdoc"):
			_, id, _ := strings.Cut(text, "=")
			t.documents = append(t.documents, strings.TrimSpace(id))
		case text[0] != '#':
			if !inSentence {
				t.sentences++
			}
			inSentence = true
			t.add(columns.Fields(text))
		}
		return nil
	})
	return t, err
}

func (t *tokenRows) add(fields []string) {
	t.lines++
	t.byWidth[len(fields)] = append(t.byWidth[len(fields)], fields)
	if slices.ContainsFunc(fields, func(field string) bool { return strings.Contains(field, " ") }) {
		t.spaced++
	}
}

// width returns the commonest number of fields.
func (t *tokenRows) width() int {
	best := 0
	for _, width := range slices.Sorted(maps.Keys(t.byWidth)) {
		if len(t.byWidth[width]) > len(t.byWidth[best]) {
			best = width
		}
	}
	return best
}

// longestMeanSentence tells sentences from a table that has a few empty rows.
const longestMeanSentence = 500

// plausible reports whether nearly all lines have the same number of fields, of one
// word each, and whether empty lines or labels such as B-PER show them to be tokens.
func (t *tokenRows) plausible() bool {
	width := t.width()
	rows := t.byWidth[width]
	if width < 2 || 10*len(rows) < 9*t.lines || 10*t.spaced >= t.lines {
		return false
	}
	inSentences := t.sentences > 1 && t.lines > t.sentences && t.lines <= longestMeanSentence*t.sentences
	return inSentences || slices.ContainsFunc(columnsOf(rows, width), (*column).marksSpans)
}

// fromColumnFile drafts the labelling of a file with a token on each line.
func (d *Draft) fromColumnFile(f data.File, t *tokenRows) error {
	width := t.width()
	all := columnsOf(t.byWidth[width], width)
	form := slices.IndexFunc(all, (*column).holdsWords)
	if form >= 0 && form+1 < width && len(all[form+1].counts) > 2*len(all[form].counts) {
		form++ // the first column is too poor for words, and holds labels or sentences' names
	}
	label := labelAmong(all, form)
	if form < 0 || label < 0 {
		return f.Errorf(0, "found no column of words beside a column of labels; write a token and its label on each line")
	}
	names := slices.Repeat([]string{columns.Skip}, width)
	names[form], names[label] = columns.Form, columns.Label
	reason := "the files' columns in order"
	if width > 2 {
		reason += "; _ is not read, and a column that you name can be used in features"
	}
	d.set(line("columns", names, reason))
	d.sentences = t.sentences
	d.labelTokens(f, all[label])
	d.useDocuments(t.documents)
	return nil
}

// useDocuments suggests a breakdown if the documents' ids start with one of a few
// words, as they do where those name a genre.
func (d *Draft) useDocuments(ids []string) {
	d.documents = len(ids)
	starts := map[string]bool{}
	for _, id := range ids {
		start, _, found := strings.Cut(id, "-")
		if !found {
			return
		}
		starts[start] = true
	}
	if len(starts) > 1 && len(starts) <= min(maxCategories, len(ids)/2) {
		d.suggest(line("sentence_categories", []string{"document = {genre}-*"}, "breaks the scores down by the first part of the documents' ids"))
	}
}

// holdsWords reports whether a column varies, and is not mostly numbers, as that of
// the tokens' positions is.
func (c *column) holdsWords() bool {
	words := 0
	for value, count := range c.counts {
		if hasLetter(value) {
			words += count
		}
	}
	return len(c.counts) > 1 && 2*words > len(c.values) && !c.marksSpans()
}

var spanLabel = regexp.MustCompile(`^[BIESLUM]-.`)

// marksSpans reports whether most of the distinct values are like B-PER.
func (c *column) marksSpans() bool {
	marked := 0
	for label := range c.counts {
		if label == "O" || spanLabel.MatchString(label) {
			marked++
		}
	}
	return len(c.counts) > 1 && 2*marked > len(c.counts)
}

// labelAmong returns the last column that marks spans, or else the last that is
// mostly filled and does not count the tokens. It is -1 if there is none.
func labelAmong(all []*column, form int) int {
	label := -1
	for at, c := range slices.Backward(all) {
		filled := len(c.values) - c.counts["-"] - c.counts["_"]
		switch {
		case at == form:
		case c.marksSpans():
			return at
		case label < 0 && len(c.counts) > 1 && 2*filled > len(c.values) && !c.countsUp():
			label = at
		}
	}
	return label
}

// countsUp reports whether most values are one more than the value before.
func (c *column) countsUp() bool {
	steps := 0
	for i := 1; i < len(c.values); i++ {
		before, err := strconv.Atoi(c.values[i-1])
		if err == nil && c.values[i] == strconv.Itoa(before+1) {
			steps++
		}
	}
	return 2*steps > len(c.values)
}

// labelTokens ends every draft of the task sequence.
func (d *Draft) labelTokens(f data.File, tags *column) {
	labels := tags.distinct()
	d.Task, d.tables = sequenceTask, systems("crf")+transformer
	d.Seen = fmt.Sprintf("The training file has %d sentences, with one of %d labels on each token.", d.sentences, len(labels))
	switch {
	case d.nameNumbers(f, labels, "the labels are numbers; give their names, from 0"):
		d.suggest(line("scoring", "tags", "or, if they mark no spans, score each token"))
		d.Advice = append(d.Advice, `The labels are numbers, so spans cannot be seen. Fill in label_names first, or set scoring = "tags".`)
	case isNumber(labels[0]):
		// Their names decide how they are scored.
	case tags.marksSpans() || 2*tags.counts["O"] > len(tags.values):
		d.set(line("scoring", "spans", `whole spans must be right; "tags" scores each token`))
	default:
		d.set(line("scoring", "tags", `each token is scored; "spans" is for labels such as B-PER`))
	}
}

// tokensKey is the list of words in JSON Lines.
const tokensKey = "tokens"

// tagLists returns the columns that have a list as long as that of the tokens, in
// the first rows.
func (t *table) tagLists() (lists []*column) {
	tokens := t.find(tokensKey)
	if tokens == nil {
		return nil
	}
	n := min(t.rows, sampleRows)
	asLong := func(a, b string) bool {
		list := records.ListInText(a)
		return list != nil && len(list) == len(records.ListInText(b))
	}
	for _, c := range t.columns {
		if c != tokens && slices.EqualFunc(c.values[:n], tokens.values[:n], asLong) {
			lists = append(lists, c)
		}
	}
	return lists
}

// fromTokenLists drafts the labelling of JSON Lines with lists of tokens and tags.
func (d *Draft) fromTokenLists(f data.File, t *table) error {
	lists := t.tagLists()
	if lists == nil {
		return f.Errorf(0, "found no list %q with a list of labels beside it", tokensKey)
	}
	tags := cmp.Or((&table{columns: lists}).find("ner_tags", "labels", "tags"), lists[len(lists)-1])
	var others []string
	for _, c := range lists {
		if c != tags {
			others = append(others, c.name)
		}
	}
	reason := "the list with a label for each token"
	if others != nil {
		reason += fmt.Sprintf("; the others are %.40q", others)
	}
	d.set(line("label_column", tags.name, reason))
	var labels []string
	for value := range tags.counts {
		labels = append(labels, records.ListInText(value)...)
	}
	if labels == nil {
		return f.Errorf(0, "the lists %q are all empty", tags.name)
	}
	d.sentences = t.rows
	d.labelTokens(f, newColumn("", labels))
	return nil
}
