package cache

import (
	"bytes"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"slices"
	"testing"

	"reprise/systems/step"
)

func decodeText(r io.Reader) (step.Value, error) {
	var text string
	err := gob.NewDecoder(r).Decode(&text)
	return text, err
}

func TestAnEntryHasTheSizeOfItsValue(t *testing.T) {
	var encoded bytes.Buffer
	c, saved := Cache{t.TempDir()}, Entry{Log: "not counted"}
	if err := errors.Join(gob.NewEncoder(&encoded).Encode("value"), c.Save("key", "value", &saved)); err != nil {
		t.Fatal(err)
	}
	_, loaded, err := c.Load("key", decodeText)
	if want := int64(encoded.Len()); saved.Bytes != want || loaded.Bytes != want {
		t.Errorf("saved %d bytes and loaded %d, want %d: %v", saved.Bytes, loaded.Bytes, want, err)
	}
}

func TestEveryDamageIsNoticed(t *testing.T) {
	c := Cache{t.TempDir()}
	if err := c.Save("key", "value", &Entry{Name: "step"}); err != nil {
		t.Fatal(err)
	}
	if value, entry, err := c.Load("key", decodeText); value != "value" || entry.Name != "step" {
		t.Fatal(value, entry, err)
	}
	whole, err := os.ReadFile(c.path("key"))
	if err != nil {
		t.Fatal(err)
	}
	check := func(key string, content []byte) {
		t.Helper()
		if err := os.WriteFile(c.path(key), content, 0o666); err != nil {
			t.Fatal(err)
		}
		if _, _, err := c.Load(key, decodeText); !errors.Is(err, ErrDamaged) || c.Has(key) {
			t.Fatalf("%q gives %v", content, err)
		}
	}
	check("other", whole)
	for i := range whole {
		check("key", whole[:i])
		flipped := slices.Clone(whole)
		flipped[i] ^= 1
		check("key", flipped)
	}
}
