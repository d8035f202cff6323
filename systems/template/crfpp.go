package template

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"reprise/systems/task"
)

// CRF++ writes U01:%x[-1,0]/%x[0,1] for the first column of the token before, together
// with the second column of this token. A template that starts with B weighs pairs of labels.
var (
	crfppTerm   = regexp.MustCompile(`%x\[\s*([-+]?\d+)\s*,\s*(\d+)\s*\]`)
	crfppBigram = regexp.MustCompile(`^B\d*:?$`)
)

// refuseCRFPP returns an error that translates the first of CRF++'s templates, if there
// is one. The columns are those of the user's file, in their order.
func refuseCRFPP(key string, texts, columns []string) error {
	for _, text := range texts {
		if advice := translateCRFPP(strings.TrimSpace(text), columns); advice != "" {
			return &task.SettingError{Key: key, Found: text, Message: fmt.Sprintf("%q is a CRF++ template; %s", text, advice)}
		}
	}
	return nil
}

// translateCRFPP says what to write instead of a template, or "" if it is not one of CRF++.
func translateCRFPP(text string, columns []string) string {
	if crfppBigram.MatchString(text) {
		return "leave it out, because the CRF always has weights for neighbouring labels"
	}
	var terms []string
	for _, match := range crfppTerm.FindAllStringSubmatch(text, -1) {
		name := ""
		column, err := strconv.Atoi(match[2])
		if err == nil && column < len(columns) && columns[column] != "_" {
			name = columns[column]
		}
		terms = append(terms, cmp.Or(name, "NAME_OF_COLUMN_"+match[2])+"["+match[1]+"]")
	}
	if terms == nil {
		return ""
	}
	setting := "features"
	if strings.HasPrefix(text, "B") {
		setting = "transitions"
	}
	return fmt.Sprintf("write %q under %s", strings.Join(terms, "|"), setting)
}
