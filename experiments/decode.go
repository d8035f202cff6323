package experiments

import (
	"reflect"
	"slices"
	"strings"
)

// decode fills a struct from a table, whose every key must be one of its fields.
// It does nothing if n is nil.
func decode[T any](n *node, into *T) error {
	if n == nil {
		return nil
	}
	return decodeField(n, reflect.ValueOf(into).Elem(), "")
}

func decodeField(n *node, field reflect.Value, tag reflect.StructTag) error {
	if field.Type() == reflect.TypeFor[*node]() {
		field.Set(reflect.ValueOf(n))
		return nil
	}
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	if setting, ok := settingOf(field.Type(), tag, nil); ok {
		setting.Key = n.key
		if n.value == nil {
			return n.at.Errorf("%s must be %s, but is a table", n.key, setting.Describe())
		}
		value, err := setting.check(*n.value)
		if err == nil {
			value.Assign(field)
		}
		return err
	}
	if err := n.mustBeTable(); err != nil {
		return err
	}
	if field.Kind() == reflect.Struct {
		return decodeStruct(n, field)
	}
	field.Set(reflect.MakeMap(field.Type()))
	for _, c := range n.children {
		element := reflect.New(field.Type().Elem()).Elem()
		if err := decodeField(c, element, ""); err != nil {
			return err
		}
		field.SetMapIndex(reflect.ValueOf(c.key), element)
	}
	return nil
}

func decodeStruct(n *node, into reflect.Value) error {
	var fields []reflect.StructField
	var keys []string
	for _, f := range reflect.VisibleFields(into.Type()) {
		if key := f.Tag.Get("toml"); key != "" && key != "-" {
			fields, keys = append(fields, f), append(keys, key)
		}
	}
	seen := make([]*node, len(fields))
	for _, c := range n.children {
		i := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, c.key) })
		if i < 0 {
			return c.unknownKey(keys)
		}
		if seen[i] != nil {
			return c.twice(seen[i].at)
		}
		seen[i] = c
		if err := decodeField(c, into.FieldByIndex(fields[i].Index), fields[i].Tag); err != nil {
			return err
		}
	}
	return nil
}

// unknownKey also knows the commonest slip: a line added at the end of the file.
func (n *node) unknownKey(choices []string) error {
	for _, f := range reflect.VisibleFields(reflect.TypeFor[Header]()) {
		if n.at.Line > 0 && strings.EqualFold(f.Tag.Get("toml"), n.key) {
			return n.at.Errorf("%s is not a key of this table; to set it for the experiment, move it above the first [table]", n.key)
		}
	}
	return n.at.unknown("key", n.key, choices)
}

func (n *node) twice(first Position) error {
	return n.at.Errorf("%s is also set, in other letter case, at %s; keep one", n.key, first)
}

func (n *node) mustBeTable() error {
	switch {
	case n == nil:
	case n.tables != nil:
		return n.at.Errorf("write [%s.NAME] with single brackets, not a list of tables", n.key)
	case n.value != nil:
		return n.at.Errorf("%s must be a table, but is %s", n.key, n.value.JSON())
	}
	return nil
}

// named returns the tables below n, such as each [system.NAME].
func (n *node) named() ([]*node, error) {
	if err := n.mustBeTable(); err != nil {
		return nil, err
	}
	for _, c := range n.entries() {
		if !c.isTable() {
			return nil, c.at.Errorf("%s needs a name: put it under a header such as [%s.mine]", c.key, n.key)
		}
		if strings.TrimSpace(c.key) == "" {
			return nil, c.at.Errorf("a %s needs a name that is not blank", n.key)
		}
	}
	return n.entries(), nil
}

// split decodes the keys that are fields of own, and returns the values of the
// others under their dotted keys.
func split[T any](n *node, own *T) ([]*node, error) {
	var keys []string
	for _, f := range reflect.VisibleFields(reflect.TypeFor[T]()) {
		keys = append(keys, f.Tag.Get("toml"))
	}
	rest := n.without(keys...)
	if err := decode(n.without(rest.keys()...), own); err != nil {
		return nil, err
	}
	return rest.leaves()
}

// settings checks values against the schema. Others are keys that are valid in the
// same table, for the suggestion.
func (s Schema) settings(leaves []*node, others ...string) (Settings, error) {
	settings := Settings{}
	for _, leaf := range leaves {
		setting, ok := s.find(leaf.key)
		if !ok {
			return nil, leaf.unknownKey(append(s.keys(), others...))
		}
		value, err := setting.check(*leaf.value)
		if err != nil {
			return nil, err
		}
		switch old, ok := settings[setting.Key]; {
		case ok && old.layer == value.layer:
			return nil, leaf.twice(old.At)
		case !ok || old.layer < value.layer:
			settings[setting.Key] = value
		}
	}
	return settings, nil
}

// known returns the values whose keys the schema has.
func (s Schema) known(leaves []*node) []*node {
	return slices.DeleteFunc(slices.Clone(leaves), func(leaf *node) bool {
		_, ok := s.find(leaf.key)
		return !ok
	})
}
