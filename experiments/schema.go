package experiments

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A TaskSchema says what an experiment on a task may declare.
type TaskSchema struct {
	Name       string
	Settings   Schema
	Models     []ModelSchema
	Metrics    []string // the first is the headline
	Categories []string // nil if they come from the data
	Refit      bool
}

// A ModelSchema says what a system with this model may declare.
type ModelSchema struct {
	Name     string
	Settings Schema
}

// A Schema lists settings.
type Schema []Setting

// A Setting is a key with its type, range, default and help.
type Setting struct {
	Key, Help string
	Kind      Kind // of each element, for a list
	List      bool
	Default   Value
	Min, Max  float64
	Above     float64 // an exclusive minimum
	OneOf     []string
	Index     []int // of the struct field
}

// IsTable reports whether the setting takes any keys below its own, as test.NAME.
func (s Setting) IsTable() bool { return s.Kind == Free || s.Kind == NamedPaths }

// A KindOf names the kind of the types that reflection alone would misread.
type KindOf func(reflect.Type) (kind Kind, list, ok bool)

// SchemaOf derives a schema from a struct of defaults and its tags: toml, help,
// min, max, above and oneof. A nested struct gives dotted keys.
func SchemaOf(defaults reflect.Value, special KindOf) Schema {
	var schema Schema
	for i := range defaults.NumField() {
		field := defaults.Type().Field(i)
		key := field.Tag.Get("toml")
		if key == "-" || !field.Anonymous && (key == "" || !field.IsExported()) {
			continue
		}
		if setting, ok := settingOf(field.Type, field.Tag, special); ok {
			setting.Key, setting.Index, setting.Default = key, []int{i}, valueOf(defaults.Field(i))
			if setting.Kind == Names {
				setting.Default = Value{Kind: List}
			}
			schema = append(schema, setting)
			continue
		}
		for _, nested := range SchemaOf(defaults.Field(i), special) {
			if key != "" {
				nested.Key = key + "." + nested.Key
			}
			nested.Index = append([]int{i}, nested.Index...)
			schema = append(schema, nested)
		}
	}
	return schema
}

// settingOf describes a field that holds a value, and reports false for one that
// holds a table.
func settingOf(t reflect.Type, tag reflect.StructTag, special KindOf) (Setting, bool) {
	bound := func(name string, otherwise float64) float64 {
		if v, err := strconv.ParseFloat(tag.Get(name), 64); err == nil {
			return v
		}
		return otherwise
	}
	s := Setting{Help: tag.Get("help"), Min: bound("min", math.Inf(-1)), Max: bound("max", math.Inf(1)), Above: bound("above", math.Inf(-1))}
	if choices := tag.Get("oneof"); choices != "" {
		s.OneOf = strings.Split(choices, ",")
	}
	if special != nil {
		if kind, list, ok := special(t); ok {
			s.Kind, s.List = kind, list
			return s, true
		}
	}
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Slice:
		s, ok := settingOf(t.Elem(), tag, special)
		s.List = true
		return s, ok
	case t.Kind() == reflect.Struct, t.Kind() == reflect.Map:
		return s, false
	case zero.CanUint():
		s.Kind, s.Min = Int, max(s.Min, 0)
	default:
		s.Kind = valueOf(zero).Kind
	}
	return s, true
}

func valueOf(v reflect.Value) Value {
	switch {
	case v.Kind() == reflect.Bool:
		return Value{Kind: Bool, Bool: v.Bool()}
	case v.CanInt():
		return Value{Kind: Int, Number: float64(v.Int())}
	case v.CanUint():
		return Value{Kind: Int, Number: float64(v.Uint())}
	case v.CanFloat():
		return Value{Kind: Float, Number: v.Float()}
	case v.Kind() == reflect.String:
		return Value{Text: v.String()}
	case v.Kind() == reflect.Slice:
		list := Value{Kind: List}
		for i := range v.Len() {
			list.List = append(list.List, valueOf(v.Index(i)))
		}
		return list
	}
	return Value{}
}

// Assign stores a checked value in a field of the plain type that its setting
// was derived from.
func (v Value) Assign(field reflect.Value) {
	switch {
	case v.Kind == List:
		field.Set(reflect.MakeSlice(field.Type(), len(v.List), len(v.List)))
		for i, element := range v.List {
			element.Assign(field.Index(i))
		}
	case v.Kind == Bool:
		field.SetBool(v.Bool)
	case v.Kind == Text:
		field.SetString(v.Text)
	case field.CanInt():
		field.SetInt(int64(v.Number))
	case field.CanUint():
		field.SetUint(uint64(v.Number))
	default:
		field.SetFloat(v.Number)
	}
}

// find returns the setting for a key in any letter case, with Key as the value
// is to be stored.
func (s Schema) find(key string) (Setting, bool) {
	for _, setting := range s {
		if setting.IsTable() {
			if head, rest, ok := strings.Cut(key, "."); ok && strings.EqualFold(head, setting.Key) {
				setting.Key += "." + rest
				return setting, true
			}
		} else if strings.EqualFold(key, setting.Key) {
			return setting, true
		}
	}
	return Setting{}, false
}

func (s Schema) keys() []string {
	keys := make([]string, len(s))
	for i, setting := range s {
		keys[i] = setting.Key
		if setting.IsTable() {
			keys[i] += ".NAME"
		}
	}
	return keys
}

func (s Schema) defaults() Settings {
	settings := Settings{}
	for _, setting := range s {
		if !setting.IsTable() {
			settings[setting.Key] = setting.Default
		}
	}
	return settings
}

// check returns the value as the setting wants it: a list for one value, a float
// for an integer, a choice in its own letter case.
func (s Setting) check(v Value) (Value, error) {
	if s.Kind == Free {
		return v, nil
	}
	if !s.List {
		return s.checkOne(v)
	}
	checked := v.withList(nil)
	for _, element := range v.asList().List {
		element, err := s.checkOne(element)
		if err != nil {
			return v, err
		}
		checked.List = append(checked.List, element)
	}
	return checked, nil
}

func (s Setting) checkOne(v Value) (Value, error) {
	want := s.Kind
	switch {
	case want == Path, want == NamedPaths, want == Feature, want == Names:
		want = Text
	case want == Float && v.Kind == Int, want == Int && v.Kind == Float && v.Number == math.Trunc(v.Number) && math.Abs(v.Number) <= maxInteger:
		v.Kind = want
	}
	if want == Text && v.Kind != List && v.Kind != Text && v.typed != "" {
		v = Value{Text: v.typed, At: v.At, layer: v.layer}
	}
	if v.Kind != want {
		return v, v.At.Errorf("%s must be %s, but is %s", s.Key, s.Describe(), v.JSON())
	}
	if (want == Int || want == Float) && (v.Number < s.Min || v.Number > s.Max || v.Number <= s.Above) {
		return v, v.At.Errorf("%s = %s is out of range; it must be %s", s.Key, v, s.Describe())
	}
	if s.OneOf != nil && want == Text {
		if family, name, ok := strings.Cut(v.Text, "."); ok && slices.Contains(s.OneOf, strings.ToLower(family)+".NAME") {
			v.Text = strings.ToLower(family) + "." + name
			return v, nil
		}
		i := slices.IndexFunc(s.OneOf, func(choice string) bool { return strings.EqualFold(choice, v.Text) })
		if i < 0 {
			return v, v.At.Errorf("%s cannot be %q%s", s.Key, v.Text, Suggest(v.Text, s.OneOf))
		}
		v.Text = s.OneOf[i]
	}
	return v, nil
}

// Describe says in words which values the setting takes.
func (s Setting) Describe() string {
	if s.Kind == Names {
		return "a list of names in quotes, or the path of a file of them"
	}
	text := map[Kind]string{
		Text: "a string in quotes", Bool: "true or false", Int: "a whole number", Float: "a number",
		Path: "a path in quotes", NamedPaths: "a path in quotes",
		Feature: "a template or group in quotes", Free: "any value",
	}[s.Kind]
	if s.OneOf != nil {
		text = "one of " + strings.Join(s.OneOf, ", ")
	}
	var bounds []string
	for _, b := range []struct {
		words string
		value float64
	}{{"above", s.Above}, {"at least", s.Min}, {"at most", s.Max}} {
		if !math.IsInf(b.value, 0) {
			bounds = append(bounds, fmt.Sprintf("%s %s", b.words, strconv.FormatFloat(b.value, 'f', -1, 64)))
		}
	}
	if bounds != nil {
		text += ", " + strings.Join(bounds, " and ")
	}
	if s.List {
		text = "a list in which each value is " + text
	}
	return text
}
