package columns

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/records"
)

// Tokens is the usual name of the list of tokens.
const Tokens = "tokens"

// An object is one line of JSON Lines.
type object map[string]json.RawMessage

// readLists reads JSON Lines as Hugging Face's datasets writes them:
//
//	{"tokens": ["Orla", "left"], "ner_tags": ["B-PER", "O"], "genre": "news"}
//
// Members that are not lists are the sentence's comments, and "document" names its
// document. A line without tokens poses no item and is skipped.
func (l Layout) readLists(f data.File, split string) (*Labelled, error) {
	var r *listReader
	err := f.Lines(func(number int, line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		o, err := records.DecodeLine[object](f, number, line)
		if err != nil {
			return err
		}
		if r == nil {
			r, err = l.newListReader(f, split, number, o)
		}
		if err != nil {
			return err
		}
		return r.read(number, o)
	})
	if err != nil {
		return nil, err
	}
	return r.labelled(), nil
}

type listReader struct {
	*builder
	file data.File
	keys []string // the member that holds each of the builder's columns
}

// newListReader finds the wanted lists in the file's first object.
func (l Layout) newListReader(f data.File, split string, line int, first object) (*listReader, error) {
	lists := first.lists()
	tokens, ok := first.find(cmp.Or(l.Tokens, Tokens))
	if !ok {
		return nil, f.Errorf(line, "found no list %q among the lists %.40q; set text_column to the name of the list of tokens", tokens, lists)
	}
	lists = slices.DeleteFunc(lists, func(key string) bool { return key == tokens })
	label, ok := first.find(l.labelName())
	switch {
	case ok && label != tokens:
	case l.Label == "" && len(lists) == 1:
		label = lists[0]
	default:
		return nil, f.Errorf(line, "cannot tell which list holds the labels; set label_column to one of %.40q", lists)
	}

	names, keys := []string{Label}, []string{label}
	for _, name := range l.Inputs() {
		key, ok := first.find(name)
		if name == Form {
			key, ok = tokens, true
		}
		// A model that reads a column that is left out here stops and names it.
		if ok && key != label {
			names, keys = append(names, name), append(keys, key)
		}
	}
	return &listReader{newBuilder(split, names, 0), f, keys}, nil
}

func (r *listReader) read(line int, o object) error {
	var tokens []row
	for c, key := range r.keys {
		values, err := r.list(line, o, key, r.names[c] == Form)
		if err != nil {
			return err
		}
		if c == 0 {
			tokens = make([]row, len(values))
		}
		if len(values) != len(tokens) {
			return r.file.Errorf(line, "the list %q has %d values and %q has %d; give every list one value for each token", r.keys[0], len(tokens), key, len(values))
		}
		for i, value := range values {
			tokens[i].Number = line
			tokens[i].fields = append(tokens[i].fields, value)
		}
	}
	if len(tokens) == 0 {
		return nil
	}
	comments, document := o.scalars(), ""
	for _, comment := range comments {
		if strings.EqualFold(comment.Name, "document") {
			document = comment.Value
		}
	}
	r.add(r.sentence(tokens), document, comments)
	return nil
}

// list returns the values of a member. Only a token keeps the spaces around it.
func (r *listReader) list(line int, o object, key string, isTokens bool) ([]string, error) {
	key, ok := o.find(key)
	var scalars []records.Scalar
	if !ok || json.Unmarshal(o[key], &scalars) != nil {
		return nil, r.file.Errorf(line, "expected %q to be a list with a string or a number for each token", key)
	}
	if len(scalars) > data.MaxSentenceTokens {
		return nil, r.file.Errorf(line, "this sentence is longer than the limit of %d tokens; split it", data.MaxSentenceTokens)
	}
	values := make([]string, len(scalars))
	for i, scalar := range scalars {
		values[i] = string(scalar)
		if !isTokens {
			values[i] = strings.TrimSpace(values[i])
		}
		if values[i] == "" {
			return nil, r.file.Errorf(line, "value %d of the list %q is empty; fill it in, or remove the token from every list", i+1, key)
		}
	}
	return values, nil
}

// lists returns the keys of the members that are lists, sorted.
func (o object) lists() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(o)), func(key string) bool { return o[key][0] != '[' })
}

// find returns the key of the list that has this name in any letter case.
func (o object) find(name string) (key string, ok bool) {
	lists := o.lists()
	if slices.Contains(lists, name) {
		return name, true
	}
	for _, key := range lists {
		if strings.EqualFold(key, name) {
			return key, true
		}
	}
	return name, false
}

// scalars returns the members that are a text, a number or a truth value.
func (o object) scalars() []data.Field {
	var fields []data.Field
	for _, key := range slices.Sorted(maps.Keys(o)) {
		var value records.Scalar
		if value.UnmarshalJSON(o[key]) == nil && value != "" {
			fields = append(fields, data.Field{Name: key, Value: strings.TrimSpace(string(value))})
		}
	}
	return fields
}
