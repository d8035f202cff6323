package step

import (
	"encoding/binary"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
)

// A walker encodes a declaration field by field, and notes the inputs, corpora
// and packages that it meets.
type walker struct {
	planner  *Planner
	node     *Node
	bytes    []byte
	packages []string
}

// A field is one that enters the key.
type field struct {
	index int
	name  string
}

func (w *walker) number(n uint64) { w.bytes = binary.AppendUvarint(w.bytes, n) }

func (w *walker) text(s string) {
	w.number(uint64(len(s)))
	w.bytes = append(w.bytes, s...)
}

func (w *walker) walk(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.String:
		w.text(v.String())
	case kind == reflect.Bool:
		w.bytes = strconv.AppendBool(w.bytes, v.Bool())
	case v.CanInt():
		w.number(uint64(v.Int()))
	case v.CanUint():
		w.number(v.Uint())
	case v.CanFloat():
		w.number(math.Float64bits(v.Float()))
	case kind == reflect.Struct:
		w.walkStruct(v)
	case kind == reflect.Interface, kind == reflect.Pointer:
		if v.IsNil() {
			w.text("")
			return
		}
		w.text(v.Elem().Type().String())
		w.walk(v.Elem())
	case kind == reflect.Slice, kind == reflect.Array:
		w.number(uint64(v.Len()))
		for i := range v.Len() {
			w.walk(v.Index(i))
		}
	case kind == reflect.Map:
		keys := v.MapKeys()
		slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		w.number(uint64(len(keys)))
		for _, k := range keys {
			w.walk(k)
			w.walk(v.MapIndex(k))
		}
	default:
		panic(fmt.Sprintf(`step %q: a %s cannot be part of a key; tag its field key:"-"`, w.node.Name, v.Type()))
	}
}

func (w *walker) walkStruct(v reflect.Value) {
	t := v.Type()
	switch t {
	case reflect.TypeFor[handle]():
		w.walkInput(v.Field(0))
		return
	case reflect.TypeFor[data.Source](), reflect.TypeFor[data.File]():
		if source, ok := w.planner.sources[v.FieldByName("Digest").String()]; ok {
			w.addSource(source)
		}
	}
	if pkg := t.PkgPath(); pkg != "" && !slices.Contains(w.packages, pkg) {
		w.packages = append(w.packages, pkg)
	}
	fields, ok := w.planner.layouts[t]
	if !ok {
		for i := range t.NumField() {
			if f := t.Field(i); f.Tag.Get("key") != "-" {
				fields = append(fields, field{i, f.Name})
			}
		}
		w.planner.layouts[t] = fields
	}
	for _, f := range fields {
		w.text(f.name)
		w.walk(v.Field(f.index))
	}
}

// walkInput finds the node by its key, because reflection does not hand out a
// pointer that it reached through an unexported field.
func (w *walker) walkInput(pointer reflect.Value) {
	if pointer.IsNil() {
		w.text("")
		return
	}
	input := w.planner.nodes[pointer.Elem().FieldByName("Key").String()]
	w.text(input.Key)
	if !slices.Contains(w.node.Inputs, input) {
		w.node.Inputs = append(w.node.Inputs, input)
	}
	for _, source := range input.Sources {
		w.addSource(source)
	}
}

func (w *walker) addSource(source data.Source) {
	if !slices.ContainsFunc(w.node.Sources, func(s data.Source) bool { return s.Digest == source.Digest }) {
		w.node.Sources = append(w.node.Sources, source)
	}
}
