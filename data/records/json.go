package records

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"reprise/data"
)

// A Scalar is a JSON string, or a number or truth value as it was written. Null
// is empty.
type Scalar string

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Scalar) UnmarshalJSON(raw []byte) error {
	switch raw[0] {
	case '{', '[':
		return errors.New("found a list or an object where one text or number was due")
	case '"', 'n':
		return json.Unmarshal(raw, (*string)(s))
	}
	*s = Scalar(raw)
	return nil
}

// DecodeLine decodes one line of a JSON Lines file.
func DecodeLine[T any](f data.File, number int, line string) (T, error) {
	var value T
	err := json.Unmarshal([]byte(line), &value)
	var syntax *json.SyntaxError
	var mismatch *json.UnmarshalTypeError
	switch {
	case err == nil:
		return value, nil
	case errors.As(err, &mismatch) && mismatch.Field != "":
		return value, f.Errorf(number, "%q cannot be a JSON %s; see the manual for the format", mismatch.Field, mismatch.Value)
	case mismatch != nil || errors.As(err, &syntax):
		return value, f.Errorf(number, "the line is not one whole JSON object; write one object a line, with no list around them and no commas between them")
	}
	return value, f.Errorf(number, "%v", err)
}

func readObjects(f data.File, lines []string, columns []Column) (records []Record, present []bool, err error) {
	present = make([]bool, len(columns))
	for i, line := range lines {
		if blank(line) {
			continue
		}
		object, err := DecodeLine[map[string]json.RawMessage](f, i+1, line)
		if err != nil {
			return nil, nil, err
		}
		keys := slices.Sorted(maps.Keys(object))
		r := Record{Line: i + 1, Values: make([]string, len(columns))}
		for k, c := range columns {
			at, err := position(f, r.Line, keys, c)
			if err != nil {
				return nil, nil, err
			}
			if at < 0 {
				continue
			}
			var value Scalar
			if err := value.UnmarshalJSON(object[keys[at]]); err != nil {
				return nil, nil, f.Errorf(r.Line, "%s: %v", c.Name, err)
			}
			r.Values[k], present[k] = strings.TrimSpace(string(value)), true
		}
		records = append(records, r)
	}
	return records, present, nil
}
