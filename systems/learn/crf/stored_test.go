package crf

import (
	"reflect"
	"testing"
)

func TestAStoredModelComesBackWholeOrNotAtAll(t *testing.T) {
	want := Model{
		Labels: 300, Tables: [kinds]Table{{0, 0, 2}, {2}, {2, 3}, {3, 4}},
		Keys: []Key{0, 299, pairKey(299, 1), pairKey(0, 0)}, Weights: []float64{1e-300, -2, 0.1, 7},
	}
	whole, _ := want.MarshalBinary()
	for n := range len(whole) + 1 {
		var got Model
		if err := got.UnmarshalBinary(whole[:n]); (err == nil) != (n == len(whole)) || err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("%d of %d bytes give %+v, %v", n, len(whole), got, err)
		}
	}
}
