package step

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Digest returns a digest of a value. It is the same on every machine, which a digest
// of the value's gob encoding would not be.
func Digest(value Value) string {
	e := encoder{hash: sha256.New()}
	e.encode(reflect.ValueOf(&value).Elem())
	e.hash.Write(e.bytes)
	return shorten([sha256.Size]byte(e.hash.Sum(nil)))
}

// An encoder turns a declaration or a value into bytes, field by field.
type encoder struct {
	bytes []byte
	hash  hash.Hash // if set, takes the bytes of long lists as they come
	// visit, if set, is shown every value of a declared type, and reports whether it has
	// encoded the value itself.
	visit   func(reflect.Value) bool
	layouts map[reflect.Type]layout
}

// A layout lists the fields of a struct that are not tagged `key:"-"`.
type layout struct {
	fields []int
	names  uint64 // a digest of their names
}

func (e *encoder) number(n uint64) { e.bytes = binary.AppendUvarint(e.bytes, n) }

func (e *encoder) text(s string) {
	e.number(uint64(len(s)))
	e.bytes = append(e.bytes, s...)
}

func (e *encoder) encode(v reflect.Value) {
	if e.visit != nil && v.Type().PkgPath() != "" && e.visit(v) {
		return
	}
	switch kind := v.Kind(); {
	case kind == reflect.String:
		e.text(v.String())
	case kind == reflect.Bool:
		e.bytes = strconv.AppendBool(e.bytes, v.Bool())
	case v.CanInt():
		e.number(uint64(v.Int()))
	case v.CanUint():
		e.number(v.Uint())
	case v.CanFloat():
		e.number(math.Float64bits(v.Float()))
	case kind == reflect.Struct:
		e.encodeStruct(v)
	case kind == reflect.Slice, kind == reflect.Array:
		e.encodeList(v)
	case kind == reflect.Map:
		e.encodeMap(v)
	case kind != reflect.Interface && kind != reflect.Pointer:
		panic(fmt.Sprintf(`a %s cannot be part of a step's key; tag its field key:"-"`, v.Type()))
	case v.IsNil():
		e.text("")
	default:
		e.text(v.Elem().Type().String())
		e.encode(v.Elem())
	}
}

func (e *encoder) encodeList(v reflect.Value) {
	e.number(uint64(v.Len()))
	if v.Len() == 0 {
		return
	}
	ofStrings := v.Type().Elem() == reflect.TypeFor[string]() // as most of a corpus is
	for i := range v.Len() {
		if ofStrings {
			e.text(v.Index(i).String())
		} else {
			e.encode(v.Index(i))
		}
		if e.hash != nil && len(e.bytes) > 32<<10 {
			e.hash.Write(e.bytes)
			e.bytes = e.bytes[:0]
		}
	}
}

func (e *encoder) encodeMap(v reflect.Value) {
	type entry struct {
		name string
		key  reflect.Value
	}
	entries := make([]entry, 0, v.Len())
	for _, key := range v.MapKeys() {
		entries = append(entries, entry{fmt.Sprint(key), key})
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.name, b.name) })
	e.number(uint64(len(entries)))
	for _, entry := range entries {
		e.encode(entry.key)
		e.encode(v.MapIndex(entry.key))
	}
}

func (e *encoder) encodeStruct(v reflect.Value) {
	l, ok := e.layouts[v.Type()]
	if !ok {
		if e.layouts == nil {
			e.layouts = map[reflect.Type]layout{}
		}
		l = layoutOf(v.Type())
		e.layouts[v.Type()] = l
	}
	e.bytes = binary.LittleEndian.AppendUint64(e.bytes, l.names)
	for _, i := range l.fields {
		e.encode(v.Field(i))
	}
}

func layoutOf(t reflect.Type) layout {
	var l layout
	names := sha256.New()
	for i := range t.NumField() {
		if field := t.Field(i); field.Tag.Get("key") != "-" {
			l.fields = append(l.fields, i)
			fmt.Fprintln(names, field.Name)
		}
	}
	l.names = binary.LittleEndian.Uint64(names.Sum(nil))
	return l
}
