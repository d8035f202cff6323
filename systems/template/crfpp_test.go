package template

import (
	"strings"
	"testing"
)

func TestCRFPPTemplatesAreRefusedWithTheirTranslation(t *testing.T) {
	schema := Schema{Text: []string{"form", "pos"}, InFile: []string{"_", "form", "pos", "label"}}
	for text, want := range map[string]string{
		"U00:%x[-1,1]":          `write "form[-1]" under features`,
		"U15:%x[-2,2]/%x[0, 1]": `write "pos[-2]|form[0]" under features`,
		"B01:%x[0,2]":           `write "pos[0]" under transitions`,
		"U01:%x[1,9]":           `write "NAME_OF_COLUMN_9[1]"`,
		"B":                     "leave it out",
	} {
		if err := Defaults("form[0]", text).Check(schema); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
