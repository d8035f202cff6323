package records

import (
	"encoding/json"
	"regexp"
	"strings"
)

// jsonList returns the elements of a JSON list of scalars. They are never nil.
func jsonList(raw []byte) ([]string, error) {
	var scalars []Scalar
	if err := json.Unmarshal(raw, &scalars); err != nil {
		return nil, err
	}
	elements := make([]string, len(scalars))
	for i, s := range scalars {
		elements[i] = string(s)
	}
	return elements, nil
}

const pythonElement = `'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|-?\d+(?:\.\d+)?`

var (
	pythonElements = regexp.MustCompile(pythonElement)
	pythonList     = regexp.MustCompile(`^\[\s*(?:` + pythonElement + `)(?:[,\s]+(?:` + pythonElement + `))*\s*\]$`)
	pythonEscapes  = strings.NewReplacer(`\\`, `\`, `\'`, `'`, `\"`, `"`)
)

// ListInText returns the elements of a list that was written into a table's cell,
// or nil if the text is no list. Beside JSON it takes what pandas writes for a
// list or an array of texts or numbers: ['a', 'b'] and [1 2].
func ListInText(text string) []string {
	if !strings.HasPrefix(text, "[") {
		return nil
	}
	if elements, err := jsonList([]byte(text)); err == nil {
		return elements
	}
	if !pythonList.MatchString(text) {
		return nil
	}
	elements := pythonElements.FindAllString(text, -1)
	for i, element := range elements {
		if element[0] == '\'' || element[0] == '"' {
			elements[i] = pythonEscapes.Replace(element[1 : len(element)-1])
		}
	}
	return elements
}
