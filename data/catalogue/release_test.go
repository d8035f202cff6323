package catalogue_test

import (
	"testing"

	"reprise/data/catalogue"
	"reprise/data/catalogue/cataloguetest"
)

// The catalogue's digests were computed with Python's zipfile and hashlib.
func TestTheReleasesAreKnown(t *testing.T) {
	for _, c := range catalogue.Corpora() {
		if c.Digest == "" {
			continue
		}
		t.Run(c.Name, func(t *testing.T) {
			if source := cataloguetest.Source(t, c.Name); !source.Known {
				t.Errorf("%s has the digest %s, not %s", source.Path, source.Digest, c.Digest)
			}
		})
	}
}
