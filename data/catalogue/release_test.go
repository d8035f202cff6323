package catalogue_test

import (
	"net/http"
	"net/http/httptest"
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

// A data folder that is served over HTTP is a mirror.
func TestFetchTheRealLayouts(t *testing.T) {
	names := []string{"restrictiveness", "framenet-1.5", "framenet-1.5-parses", "propbank-ewt"}
	local := cataloguetest.Finder(t, names...)
	server := httptest.NewServer(http.FileServer(http.Dir(local.DataDir)))
	defer server.Close()
	f := catalogue.Fetcher{DataDir: t.TempDir(), Mirror: server.URL, Accepted: names}
	for _, name := range names {
		if source, err := f.Fetch(t.Context(), name); err != nil || !source.Known {
			t.Errorf("%s: known %v, %v", name, source.Known, err)
		}
	}
}
