package runner

import (
	"encoding"
	"encoding/gob"
	"fmt"
	"reflect"
)

// checkKeepable returns an error if gob would lose part of a value of the type. A model
// would then answer in one way after training, and in another from the cache. A field that
// the model builds again when it is missing is tagged `cache:"-"`.
func checkKeepable(t reflect.Type, seen map[reflect.Type]bool) error {
	if t == nil || seen[t] {
		return nil
	}
	seen[t] = true
	for _, encoder := range []reflect.Type{reflect.TypeFor[gob.GobEncoder](), reflect.TypeFor[encoding.BinaryMarshaler]()} {
		if reflect.PointerTo(t).Implements(encoder) {
			return nil
		}
	}
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		return fmt.Errorf("it holds a %s", t)
	case reflect.Map:
		if err := checkKeepable(t.Key(), seen); err != nil {
			return err
		}
		return checkKeepable(t.Elem(), seen)
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return checkKeepable(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Tag.Get("cache") == "-" {
				continue
			}
			if !field.IsExported() {
				return fmt.Errorf("the field %s of %s is not exported", field.Name, t)
			}
			if err := checkKeepable(field.Type, seen); err != nil {
				return err
			}
		}
	}
	return nil
}
