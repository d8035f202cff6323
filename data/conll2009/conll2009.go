// Package conll2009 reads the restrictiveness corpus of Stanovsky and Dagan
// (2016): the columns of the CoNLL-2009 shared task, then a label and a type on
// the head token of each modifier.
//
//	ID FORM LEMMA PLEMMA POS PPOS FEAT PFEAT HEAD PHEAD DEPREL PDEPREL FILLPRED PRED APRED... LABEL TYPE
//
// There is an APRED column for each predicate, so sentences differ in width.
// Only a token with a type is an item. The others carry a filler RESTR, or _,
// which is no gold label and is not read.
package conll2009

import (
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/columns"
	"reprise/data/tree"
)

// The labels of a modifier.
const (
	Restrictive    = "restrictive"
	NonRestrictive = "non-restrictive"
)

// The further columns of each sentence. English leaves them empty, so a user
// can fill them with annotation of their own.
const (
	Feat  = "feat"
	PFeat = "pfeat"
)

// Options choose between the gold columns and the predicted ones beside them.
type Options struct {
	GoldTags  bool // LEMMA and POS instead of PLEMMA and PPOS
	GoldHeads bool // HEAD and DEPREL instead of PHEAD and PDEPREL
}

// The positions of the gold columns. Each predicted one follows its gold one.
const (
	id, form, lemma, tag, feat, head, relation = 0, 1, 2, 4, 6, 8, 10

	minColumns = 16
	empty      = "_"
)

var names = [...]string{"ID", "FORM", "LEMMA", "PLEMMA", "POS", "PPOS", "FEAT", "PFEAT", "HEAD", "PHEAD", "DEPREL", "PDEPREL"}

var labels = map[string]string{
	"RESTR": Restrictive, "RSTR": Restrictive, "RESTRICTIVE": Restrictive,
	"NON-RESTR": NonRestrictive, "NON-RSTR": NonRestrictive, "NON-RESTRICTIVE": NonRestrictive,
}

var types = map[string]tree.Modifier{
	"PP-MOD":      tree.Prepositional,
	"PREADJ-MOD":  tree.Adjectival,
	"POSTADJ-MOD": tree.PostAdjectival,
	"APPOS-MOD":   tree.Appositive,
	"INF-MOD":     tree.NonFinite,
	"PREVERB-MOD": tree.Verbal,
	"RC-MOD":      tree.Relative,
}

// Item returns the item for a modifier that a token heads. Post-adjectival
// modifiers are too few to have a category, and Bal (2019) does not score them.
func Item(token int, kind tree.Modifier) data.Item {
	item := data.Item{Span: data.TokenSpan(token), Type: string(kind), Unscored: kind == tree.PostAdjectival}
	if !item.Unscored {
		item.Categories = []string{item.Type}
	}
	return item
}

// Read reads one split, whose sentences it names split-1, split-2 and so on.
func Read(f data.File, split string, o Options) ([]data.Sentence, error) {
	var sentences []data.Sentence
	modifiers := 0
	err := columns.Blocks(f, func(block []columns.Line) error {
		t, err := newTable(f, block)
		if err != nil || len(t.rows) == 0 {
			return err
		}
		s, err := t.sentence(o)
		s.ID = split + "-" + strconv.Itoa(len(sentences)+1)
		sentences = append(sentences, s)
		modifiers += len(s.Items)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(sentences) > 0 && modifiers == 0 {
		return nil, f.Errorf(0, "no token has a modifier type; the last two columns must hold a label and a type, such as NON-RESTR and APPOS-MOD")
	}
	return sentences, nil
}

// A table is the rows of one sentence, all of one width.
type table struct {
	file  data.File
	rows  [][]string
	lines []int
}

func newTable(f data.File, block []columns.Line) (*table, error) {
	t := &table{file: f}
	for _, line := range block {
		// A token's line starts with its number, so # always opens a comment.
		if line.Text[0] == '#' {
			continue
		}
		row := columns.Fields(line.Text)
		if len(t.rows) == 0 && len(row) > form && strings.EqualFold(row[id], names[id]) && strings.EqualFold(row[form], names[form]) {
			continue
		}
		if len(row) < minColumns {
			return nil, f.Errorf(line.Number, "expected at least %d columns (CoNLL-2009's, then a label and a modifier type) but found %d; "+
				"separate them with tabs, and write _ in an empty one", minColumns, len(row))
		}
		if want := strconv.Itoa(len(t.rows) + 1); row[id] != want {
			return nil, f.Errorf(line.Number, "expected token %s but found %.40q; number the tokens from 1, and put a blank line after each sentence", want, row[id])
		}
		t.rows, t.lines = append(t.rows, row), append(t.lines, line.Number)
	}
	return t, t.checkWidth()
}

// checkWidth blames a row that differs from most, which may be the first.
func (t *table) checkWidth() error {
	count, usual := map[int]int{}, 0
	for _, row := range t.rows {
		if count[len(row)]++; count[len(row)] > count[usual] {
			usual = len(row)
		}
	}
	for i, row := range t.rows {
		if len(row) != usual {
			return t.file.Errorf(t.lines[i], "found %d columns where the other rows of this sentence have %d; write _ in an empty column", len(row), usual)
		}
	}
	return nil
}

func (t *table) column(c int) []string {
	values := make([]string, len(t.rows))
	for i, row := range t.rows {
		values[i] = row[c]
	}
	return values
}

func predicted(gold bool) int {
	if gold {
		return 0
	}
	return 1
}

func (t *table) sentence(o Options) (data.Sentence, error) {
	tags, heads := predicted(o.GoldTags), predicted(o.GoldHeads)
	s := data.Sentence{
		Forms:     t.column(form),
		Lemmas:    t.column(lemma + tags),
		Tags:      t.column(tag + tags),
		Relations: t.column(relation + heads),
		Columns:   []data.Column{{Name: Feat, Values: t.column(feat)}, {Name: PFeat, Values: t.column(feat + 1)}},
	}
	for i, value := range s.Tags {
		if value == empty {
			return s, t.unfilled(i, tag+tags, "tags")
		}
	}
	var err error
	if s.Heads, err = t.heads(head + heads); err != nil {
		return s, err
	}
	// A damaged tree is a fault of the file, even in the column that is not used.
	if other := head + 1 - heads; t.rows[0][other] != empty {
		if _, err := t.heads(other); err != nil {
			return s, err
		}
	}
	return s, t.addModifiers(&s)
}

func (t *table) unfilled(i, c int, key string) error {
	other := "gold"
	if c%2 == 0 {
		other = "predicted"
	}
	return t.file.Errorf(t.lines[i], "column %d (%s) is empty; fill it, or set %s = %q", c+1, names[c], key, other)
}

func (t *table) heads(c int) ([]int, error) {
	heads := make([]int, len(t.rows))
	for i, row := range t.rows {
		if row[c] == empty {
			return nil, t.unfilled(i, c, "heads")
		}
		n, err := strconv.Atoi(row[c])
		if err != nil || n < 0 {
			return nil, t.file.Errorf(t.lines[i], "column %d (%s) holds %.40q; write the number of the token's head, or 0 for a root", c+1, names[c], row[c])
		}
		heads[i] = n - 1
	}
	if fault := tree.Check(heads); fault != nil {
		return nil, t.file.Errorf(t.lines[fault.Token], "column %d (%s): %s", c+1, names[c], fault.Message)
	}
	return heads, nil
}

func (t *table) addModifiers(s *data.Sentence) error {
	for i, row := range t.rows {
		written, writtenType := row[len(row)-2], row[len(row)-1]
		label, labelled := labels[strings.ToUpper(written)]
		kind, typed := types[strings.ToUpper(writtenType)]
		switch {
		case !labelled && written != empty:
			return t.file.Errorf(t.lines[i], "the second-last column holds %.40q; write RESTR, NON-RESTR or _", written)
		case !typed && writtenType != empty:
			return t.file.Errorf(t.lines[i], "the last column holds %.40q; write PP-MOD, PREADJ-MOD, POSTADJ-MOD, APPOS-MOD, INF-MOD, PREVERB-MOD, RC-MOD or _", writtenType)
		case typed && !labelled:
			return t.file.Errorf(t.lines[i], "this %s has no label; write RESTR or NON-RESTR before it", writtenType)
		case !typed && label == NonRestrictive:
			return t.file.Errorf(t.lines[i], "this %s token has no modifier type; write one, such as APPOS-MOD, in the last column", written)
		case typed:
			s.Items = append(s.Items, Item(i, kind))
			s.Answers = append(s.Answers, data.Answer{Label: label})
		}
	}
	return nil
}
