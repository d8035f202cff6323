package task

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
)

// LabelNames is the type of the setting label_names, which names labels that are
// numbers. The user gives a list, or the path of a file with a name on each line.
type LabelNames struct {
	List []string
	File data.File
}

// IsSet reports whether the user gave names.
func (n LabelNames) IsSet() bool { return len(n.List) > 0 || n.File.IsSet() }

// MaxLabelNames is the limit on the names in a file.
const MaxLabelNames = 1_000_000

// NumberedLabels holds the name of each number. It is nil if there are no names.
type NumberedLabels map[int]string

// Read returns the names. They are numbered from 0, unless each line of the file
// starts with its own number and a tab.
func (n LabelNames) Read() (NumberedLabels, error) {
	if n.File.IsSet() {
		return readLabelNames(n.File)
	}
	if len(n.List) == 0 {
		return nil, nil
	}
	names := NumberedLabels{}
	for number, name := range n.List {
		names[number] = strings.TrimSpace(name)
		if names[number] == "" {
			return nil, Errorf("label_names", "the name of the label %d is empty; give each number a name", number)
		}
	}
	return names, nil
}

func readLabelNames(f data.File) (NumberedLabels, error) {
	names := NumberedLabels{}
	emptyLine := 0 // the first since the last name
	numbered := false
	err := f.Lines(func(line int, text string) error {
		text = strings.TrimSpace(text)
		if text == "" {
			if emptyLine == 0 {
				emptyLine = line
			}
			return nil
		}
		first, rest, hasTab := strings.Cut(text, "\t")
		if len(names) == 0 {
			numbered = hasTab
		}
		number, name := len(names), text
		switch {
		case len(names) == MaxLabelNames:
			return f.Errorf(line, "the file is past the limit of %d names", MaxLabelNames)
		case numbered || hasTab:
			var err error
			number, err = strconv.Atoi(strings.TrimSpace(first))
			name = strings.TrimSpace(rest)
			if err != nil || !numbered || name == "" || names[number] != "" {
				return f.Errorf(line, "found %.60q; write one name on each line, or else a new number, a tab and a name on each line", text)
			}
		case len(names) == 0 && slices.Contains(notNames, strings.ToLower(text)):
			return f.Errorf(line, "found %q, which is not a label's name; write only the names, one on each line", text)
		case len(names) > 0 && emptyLine > 0:
			return f.Errorf(emptyLine, "an empty line stands between the names, so their numbers are in doubt; remove it")
		}
		names[number], emptyLine = name, 0
		return nil
	})
	if err == nil && len(names) < 2 {
		err = f.Errorf(0, "the file has fewer than two names; write one name on each line, and the name of 0 first")
	}
	return names, err
}

// notNames are first lines that would shift every number by one: a header, or
// the start of JSON.
var notNames = []string{"label", "labels", "name", "names", "class", "classes", "[", "{"}

// Name returns the name of a label. Without names, every label is its own name.
// The caller adds the file and the line to an error.
func (names NumberedLabels) Name(label string) (string, error) {
	if names == nil {
		return label, nil
	}
	// A data frame writes 1.0 for 1.
	number, err := strconv.ParseFloat(label, 64)
	if err != nil || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		return "", fmt.Errorf("the label %.60q is not a whole number, so label_names cannot name it; check which column is the label, or remove label_names", label)
	}
	if name, ok := names[int(number)]; ok {
		return name, nil
	}
	if number < 0 {
		return "", fmt.Errorf("label_names has no name for the label %s, which often means that the labels were withheld; "+
			"a file without its labels cannot be scored, so remove it from [data]", label)
	}
	return "", fmt.Errorf("label_names has %d names, and none for the label %s; "+
		"the first name is that of 0, so put an unused name first if your labels start at 1", len(names), label)
}
