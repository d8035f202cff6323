package task

import (
	"errors"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
)

func namesFile(text string) LabelNames {
	return LabelNames{File: data.File{Name: "f", Path: "names.txt", FS: fstest.MapFS{"f": {Data: []byte(text)}}}}
}

func TestLabelNamesAsPeopleSaveThem(t *testing.T) {
	want := NumberedLabels{0: "1 star", 1: "2 stars"}
	for form, names := range map[string]LabelNames{
		"list":     {List: []string{"1 star", "2 stars"}},
		"file":     namesFile("1 star\n2 stars"),
		"Windows":  namesFile("\ufeff\r\n1 star \r\n2 stars\t\r\n\r\n"),
		"numbered": namesFile("1\t2 stars\n\n0\t1 star\n"),
	} {
		if got, err := names.Read(); err != nil || !maps.Equal(got, want) {
			t.Errorf("%s: %v, %v", form, got, err)
		}
	}
	for text, want := range map[string]string{
		"a\n\nb\n":      "names.txt:2: an empty line",
		"Label\na\nb\n": "names.txt:1: found \"Label\"",
		"a\t0\nb\t1\n":  "names.txt:1: found",
		"0\ta\n0\tb\n":  "names.txt:2: found",
		"0\ta\nb\n":     "names.txt:2: found",
		"a, b\n":        "fewer than two",
	} {
		if _, err := namesFile(text).Read(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestNumbersGetTheirNames(t *testing.T) {
	names := NumberedLabels{0: "O", 1: "B-PER"}
	for label, want := range map[string]string{"0": "O", "1": "B-PER", "1.0": "B-PER"} {
		if got, err := names.Name(label); got != want || err != nil {
			t.Errorf("%s is named %q, %v", label, got, err)
		}
	}
	for label, want := range map[string]string{"2": "start at 1", "-1": "withheld", "0.5": "whole number", "NaN": "whole number", "O": "whole number"} {
		if _, err := names.Name(label); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", label, err, want)
		}
	}
}

func FuzzLabelNames(f *testing.F) {
	f.Add("O\nB-PER\n")
	f.Add("1\ta\n2\tb\n")
	f.Fuzz(func(t *testing.T, text string) {
		names, err := namesFile(text).Read()
		if _, located := errors.AsType[*data.Error](err); err != nil && !located {
			t.Fatalf("an error without a file: %v", err)
		}
		for number, name := range names {
			if name == "" {
				t.Fatalf("%d has an empty name", number)
			}
		}
	})
}
