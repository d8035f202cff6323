package feature

import (
	"bytes"
	"encoding/gob"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestIndexNumbersNamesLikeAMap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var x Index
		want := map[string]int32{}
		for _, name := range rapid.SliceOfN(rapid.StringMatching(`[ab\x00]{0,5}`), 0, 300).Draw(t, "names") {
			if _, ok := want[name]; !ok {
				if id := x.FindString(name); id != -1 {
					t.Fatalf("found %q as %d before it was added", name, id)
				}
				want[name] = int32(len(want))
			}
			if id := x.AddString(name); id != want[name] {
				t.Fatalf("%q is %d, want %d", name, id, want[name])
			}
		}
		var stored bytes.Buffer
		var loaded struct{ Names Index }
		if err := gob.NewEncoder(&stored).Encode(struct{ Names Index }{x}); err != nil {
			t.Fatal(err)
		}
		if err := gob.NewDecoder(&stored).Decode(&loaded); err != nil {
			t.Fatal(err)
		}
		for name, id := range want {
			if loaded.Names.FindString(name) != id || loaded.Names.Name(id) != name {
				t.Fatalf("%q is no longer %d once stored", name, id)
			}
		}
	})
}

func TestDamagedBytesAreRefused(t *testing.T) {
	if new(Index).UnmarshalBinary([]byte{5, 'a'}) == nil || new(Floats).UnmarshalBinary([]byte{1, 2, 3}) == nil {
		t.Error("a cut-off value was read")
	}
}

func TestVectorsAreKeptOnce(t *testing.T) {
	var table Vectors
	ids := []int32{table.Add([]float32{1, 2}), table.Add([]float32{2, 1}), table.Add([]float32{1, 2})}
	if !slices.Equal(ids, []int32{0, 1, 0}) || !slices.Equal(table.Values, Floats{1, 2, 2, 1}) {
		t.Errorf("numbers %v, values %v", ids, table.Values)
	}
}
