package experiments

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Kind is the type of a value or of a setting.
type Kind int

// The kinds. A value is one of the first five; the others describe settings.
const (
	Text Kind = iota
	Bool
	Int
	Float
	List
	Path       // a text that names a file
	Feature    // a text that is a feature template or the name of a group
	Names      // a text in a list of names; alone, it is the path of a file of them
	Free       // any value, under any key below the setting's own
	NamedPaths // a path under any key below the setting's own
)

// A Value is a TOML value with its position. A default has no position.
type Value struct {
	Kind   Kind
	Text   string
	Bool   bool
	Number float64
	List   []Value
	At     Position

	typed string // as it stood in a --set, where a string needs no quotes
	layer int    // files that extend others, and overrides, lie higher
}

// String returns a text as it is, and anything else as JSON.
func (v Value) String() string {
	if v.Kind == Text {
		return v.Text
	}
	return v.JSON()
}

// JSON returns the value in the notation that JSON and TOML share.
func (v Value) JSON() string {
	switch v.Kind {
	case Bool:
		return strconv.FormatBool(v.Bool)
	case Int:
		return strconv.FormatInt(int64(v.Number), 10)
	case Float:
		text := strconv.FormatFloat(v.Number, 'f', -1, 64)
		if !strings.Contains(text, ".") {
			text += ".0"
		}
		return text
	case List:
		parts := make([]string, len(v.List))
		for i, element := range v.List {
			parts[i] = element.JSON()
		}
		return "[" + strings.Join(parts, ", ") + "]"
	}
	return Quote(v.Text)
}

// Texts returns the elements of a list of texts.
func (v Value) Texts() []string {
	texts := make([]string, len(v.List))
	for i, element := range v.List {
		texts[i] = element.String()
	}
	return texts
}

// asList takes one value for a list of one.
func (v Value) asList() Value {
	if v.Kind == List {
		return v
	}
	return v.withList([]Value{v})
}

func (v Value) withList(elements []Value) Value {
	return Value{Kind: List, List: elements, At: v.At, layer: v.layer}
}

// Settings are values by their dotted keys.
type Settings map[string]Value

// Keys returns the keys, sorted.
func (s Settings) Keys() []string { return slices.Sorted(maps.Keys(s)) }

// With returns the settings with the changes applied, and leaves s as it is.
func (s Settings) With(changes Settings) Settings {
	if len(changes) == 0 {
		return s
	}
	merged := make(Settings, len(s))
	maps.Copy(merged, s)
	maps.Copy(merged, changes)
	return merged
}

// Quote returns a text in the notation that JSON and TOML share.
func Quote(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return `"` + text + `"`
	}
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	encoder.Encode(text) //nolint:errcheck // a string always encodes
	return strings.TrimSuffix(quoted.String(), "\n")
}
