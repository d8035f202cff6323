package records

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"reprise/data"
)

// A Scalar is a JSON string, or a number or truth value as it was written. Null
// is empty.
type Scalar string

var errNotScalar = errors.New("found a list or an object where a string or a number was expected")

// UnmarshalJSON implements [json.Unmarshaler].
func (s *Scalar) UnmarshalJSON(raw []byte) error {
	switch raw[0] {
	case '{', '[':
		return errNotScalar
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
	case errors.As(err, &syntax) && notANumber.MatchString(line[syntax.Offset-min(syntax.Offset, 1):]):
		return value, f.Errorf(number, "found NaN or Infinity, which JSON does not allow; write a number or null, or leave the key out")
	case mismatch != nil || syntax != nil:
		return value, f.Errorf(number, "the line is not one whole JSON object; "+
			"write one object a line, with no list around them and no commas between them")
	}
	return value, f.Errorf(number, "%v", err)
}

// notANumber matches what Python writes for a number that is not finite.
var notANumber = regexp.MustCompile(`^-?(NaN|Infinity)\b`)

func readObjects(f data.File, lines []string, columns []Column) ([]Record, error) {
	var records []Record
	for i, line := range lines {
		if blank(line) {
			continue
		}
		r, err := readObject(f, i+1, line, columns)
		if err != nil {
			return nil, err
		}
		records = append(records, r)
	}
	return records, nil
}

func readObject(f data.File, number int, line string, columns []Column) (Record, error) {
	r := newRecord(number, columns)
	object, err := DecodeLine[map[string]json.RawMessage](f, number, line)
	if err != nil {
		return r, err
	}
	keys := slices.Sorted(maps.Keys(object))
	places, err := positions(f, number, keys, columns)
	if err != nil {
		return r, err
	}
	for _, key := range keys {
		r.Fields = append(r.Fields, data.Field{Name: key, Value: textOf(object[key])})
	}
	for k, at := range places {
		if at < 0 {
			continue
		}
		r.Values[k] = r.Fields[at].Value
		switch raw := object[keys[at]]; {
		case raw[0] == '[' && columns[k].List:
			r.Lists[k], err = jsonList(raw)
		case raw[0] == '[' || raw[0] == '{':
			err = errNotScalar
		case columns[k].List:
			r.Lists[k] = ListInText(r.Values[k])
		}
		if err != nil {
			return r, f.Errorf(number, "%s: %v", columns[k].Name, err)
		}
	}
	return r, nil
}

// textOf returns a scalar without surrounding spaces, and a list or an object as
// it was written.
func textOf(raw json.RawMessage) string {
	var value Scalar
	if value.UnmarshalJSON(raw) != nil {
		return string(raw)
	}
	return strings.TrimSpace(string(value))
}
