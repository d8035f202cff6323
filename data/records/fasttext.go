package records

import (
	"regexp"
	"strings"

	"reprise/data"
)

// fastTextLabel matches a word that is a label, wherever it stands in its line.
var fastTextLabel = regexp.MustCompile(`(?:^|[\s\p{Zs}])__label__([^\s\p{Zs}]+)`)

var fastTextNames = []string{"label", "text"}

func readFastText(f data.File, lines []string, columns []Column) ([]Record, error) {
	places, err := positions(f, 0, fastTextNames, columns)
	if err != nil {
		return nil, err
	}
	var records []Record
	for i, line := range lines {
		if blank(line) {
			continue
		}
		labels, text := splitFastText(line)
		if len(labels) == 0 {
			return nil, f.Errorf(i+1, "the file is in fastText's format, but this line has no label; start it with one, as in __label__good")
		}
		r := newRecord(i+1, columns)
		r.Fields = []data.Field{{Name: fastTextNames[0], Value: strings.Join(labels, " ")}, {Name: fastTextNames[1], Value: text}}
		for k, at := range places {
			if at >= 0 {
				r.Values[k] = r.Fields[at].Value
			}
			if at == 0 {
				r.Lists[k] = labels
			}
		}
		records = append(records, r)
	}
	return records, nil
}

func splitFastText(line string) (labels []string, text string) {
	var rest strings.Builder
	end := 0
	for _, match := range fastTextLabel.FindAllStringSubmatchIndex(line, -1) {
		rest.WriteString(line[end:match[0]])
		labels = append(labels, line[match[2]:match[3]])
		end = match[1]
	}
	rest.WriteString(line[end:])
	return labels, strings.TrimSpace(rest.String())
}
