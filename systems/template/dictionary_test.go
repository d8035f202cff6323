package template

import (
	"slices"
	"testing"
)

func TestStoredPairsComeBackAtEverySize(t *testing.T) {
	var want Pairs
	for i := range int32(600) {
		var got Pairs
		stored, _ := want.MarshalBinary()
		if err := got.UnmarshalBinary(stored); err != nil || got.Len != want.Len || !slices.Equal(got.Slots, want.Slots) {
			t.Fatalf("%d pairs: %v", i, err)
		}
		if got.UnmarshalBinary(stored[:len(stored)-1]) == nil {
			t.Fatalf("%d pairs are taken with a byte missing", i)
		}
		want.add(i%7, i<<20, i)
	}
}
