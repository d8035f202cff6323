package classify

import (
	"slices"

	"reprise/data/records"
	"reprise/systems/task"
)

// Columns names the columns of the files, in any letter case, and says how to read
// the labels.
type Columns struct {
	Names      []string `toml:"columns" help:"the names of the columns in order, for files without a header; _ skips a column"`
	Texts      []string `toml:"text_column" help:"the column with the text, or several, such as a premise and a hypothesis"`
	Label      string   `toml:"label_column" help:"the column with the label"`
	ID         string   `toml:"id_column" help:"the column that names each row, if the files have it; empty to number the rows"`
	Document   string   `toml:"document_column" help:"the column that keeps rows together in cross-validation, if the files have it"`
	Categories []string `toml:"category_columns" help:"report the scores for each value of these columns too"`

	Separator  string          `toml:"label_separator" help:"the separator between the labels of a row, such as a comma; a list of labels needs no separator"`
	LabelNames task.LabelNames `toml:"label_names" help:"the names of labels that are numbers, from 0: a list, or a file with a name on each line"`
	Literal    bool            `toml:"literal_labels" help:"each label is one class as it is written, even if it looks like a measurement or a list"`
}

// DefaultColumns returns the usual names of the columns.
func DefaultColumns() Columns {
	return Columns{Texts: []string{"text"}, Label: "label", ID: "id", Document: "document"}
}

// check keeps the label out of everything that a system sees.
func (c Columns) check() error {
	switch {
	case len(c.Texts) == 0 || slices.Contains(c.Texts, ""):
		return task.Errorf("text_column", "name the column with the text")
	case c.Label == "":
		return task.Errorf("label_column", "name the column with the label")
	case hasName(append([]string{c.ID, c.Document}, c.Texts...), c.Label):
		return task.Errorf("label_column", "%q is also the text, id or document column, which systems see; give each its own column", c.Label)
	case hasName(c.Categories, c.Label):
		return task.Errorf("category_columns", "leave %q out: systems see these columns, and each label is a category already", c.Label)
	case c.Literal && c.Separator != "":
		return task.Errorf("label_separator", "literal_labels takes each label whole; remove one of the two settings")
	}
	if err := checkDistinct("text_column", c.Texts); err != nil {
		return err
	}
	if err := checkDistinct("category_columns", c.Categories); err != nil {
		return err
	}
	return c.checkNames()
}

// checkNames sees that files without a header have the columns that are read.
func (c Columns) checkNames() error {
	if len(c.Names) == 0 {
		return nil
	}
	for _, name := range slices.Concat(c.Texts, []string{c.Label}, c.Categories) {
		if !hasName(c.Names, name) {
			return task.Errorf("columns", `none of the columns is called %q; name the file's columns in order, as in ["label", "text"]`, name)
		}
	}
	isSkipped := func(name string) bool { return name == records.Skipped }
	return checkDistinct("columns", slices.DeleteFunc(slices.Clone(c.Names), isSkipped))
}

func checkDistinct(key string, names []string) error {
	for i, name := range names {
		if hasName(names[:i], name) {
			return task.Errorf(key, "%q is listed twice; keep one", name)
		}
	}
	return nil
}

func hasName(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return records.SameName(other, name) })
}
