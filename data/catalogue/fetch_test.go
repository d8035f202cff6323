package catalogue

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	firstPause = time.Millisecond
	m.Run()
}

// A mirror is a local server that records the range of each request.
type mirror struct {
	Fetcher
	mu     sync.Mutex
	ranges []string
}

func newMirror(t *testing.T, serve func(n int, w http.ResponseWriter, r *http.Request)) *mirror {
	m := &mirror{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		m.ranges = append(m.ranges, r.Header.Get("Range"))
		n := len(m.ranges)
		m.mu.Unlock()
		serve(n, w, r)
	}))
	t.Cleanup(server.Close)
	m.DataDir, m.Mirror = filepath.Join(t.TempDir(), "new"), server.URL+"/data/"
	return m
}

func (m *mirror) requests() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.ranges)
}

// mustFail checks the message, and that nothing was put in place.
func (m *mirror) mustFail(t *testing.T, c Corpus, want string) {
	t.Helper()
	if _, err := m.fetch(t.Context(), c); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
	if placed := m.places(c); len(placed) > 0 {
		t.Errorf("put in place: %v", placed)
	}
}

func (m *mirror) mustFetch(t *testing.T, c Corpus) {
	t.Helper()
	source, err := m.fetch(t.Context(), c)
	must(t, err)
	if !source.Known || !strings.HasPrefix(source.Path, filepath.Join(m.DataDir, "toy")) {
		t.Errorf("fetched %+v", source)
	}
}

func send(w http.ResponseWriter, r *http.Request, body string) {
	http.ServeContent(w, r, "", time.Time{}, strings.NewReader(body))
}

// begin promises the whole body and sends its first n bytes.
func begin(w http.ResponseWriter, body string, n int) {
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	fmt.Fprint(w, body[:n])
	w.(http.Flusher).Flush()
}

func toyArchive(t *testing.T) string { return zipped(t, under("toy-abc123/deep/down", toyFiles)) }

func TestFetchFollowsRedirectsAndResumes(t *testing.T) {
	archive := toyArchive(t)
	m := newMirror(t, func(n int, w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/data/toy.zip":
			http.Redirect(w, r, "/moved", http.StatusFound)
		case n == 2:
			begin(w, archive, 100)
		case n == 4:
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			send(w, r, archive)
		}
	})
	var last Progress
	retries := 0
	m.Progress = func(p Progress) {
		if last = p; p.Retry != nil {
			retries++
		}
	}
	m.mustFetch(t, toy)
	if got, want := m.requests(), append([]string{"", ""}, slices.Repeat([]string{"bytes=100-"}, 4)...); !slices.Equal(got, want) {
		t.Errorf("ranges %q, want %q", got, want)
	}
	if size := int64(len(archive)); retries != 2 || last != (Progress{File: "toy.zip", Done: size, Total: size}) {
		t.Errorf("%d retries, then %+v", retries, last)
	}
}

func TestFetchStartsAgainWhereTheServerCannotResume(t *testing.T) {
	archive := toyArchive(t)
	// Each response gets further, so there are more of them than attempts.
	m := newMirror(t, func(n int, w http.ResponseWriter, _ *http.Request) { begin(w, archive, len(archive)*n/8) })
	m.mustFetch(t, toy)
	if n := len(m.requests()); n != 8 {
		t.Errorf("%d requests", n)
	}
}

func TestFetchResumesAfterAnInterruption(t *testing.T) {
	archive := toyArchive(t)
	m := newMirror(t, func(n int, w http.ResponseWriter, r *http.Request) {
		if n > 1 {
			send(w, r, archive)
			return
		}
		begin(w, archive, 100)
		<-r.Context().Done()
	})
	ctx, interrupt := context.WithCancel(t.Context())
	m.Progress = func(Progress) { interrupt() }
	if _, err := m.fetch(ctx, toy); !errors.Is(err, context.Canceled) || len(m.places(toy)) > 0 {
		t.Fatalf("got %v and %v", err, m.places(toy))
	}
	m.mustFetch(t, toy)
	if got := m.requests(); !slices.Equal(got, []string{"", "bytes=100-"}) {
		t.Errorf("ranges %q", got)
	}
}

func TestFetchGivesUpOnASilentConnection(t *testing.T) {
	defer func(old time.Duration) { patience = old }(patience)
	patience = 30 * time.Millisecond
	m := newMirror(t, func(_ int, _ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	m.mustFail(t, toy, "nothing arrived")
}

func TestFetchRecoversFromAWrongLeftover(t *testing.T) {
	archive := toyArchive(t)
	for _, leftover := range []string{"rubbish", archive + "rubbish"} {
		m := newMirror(t, func(_ int, w http.ResponseWriter, r *http.Request) { send(w, r, archive) })
		m.DataDir = folder(t, map[string]string{".partial/toy/toy.zip.part": leftover})
		m.mustFetch(t, toy)
	}
}

func TestFetchLooseFiles(t *testing.T) {
	loose := toy
	loose.Files = []string{"frame/A.xml", "frame/B.xml", "list.txt"}
	files := http.FileServer(http.Dir(folder(t, under("data/toy", toyFiles))))
	m := newMirror(t, func(n int, w http.ResponseWriter, r *http.Request) {
		if n == 3 {
			http.NotFound(w, r)
			return
		}
		files.ServeHTTP(w, r)
	})
	m.mustFail(t, loose, "list.txt: the server answered 404")
	m.mustFetch(t, loose)
	m.mustFetch(t, loose)
	if n := len(m.requests()); n != 4 {
		t.Errorf("%d requests, want one for each file and one for the 404", n)
	}
}

func TestFetchKeepsNothingWrong(t *testing.T) {
	for want, body := range map[string]string{
		"its digest is":             zipped(t, with(toyFiles, "list.txt", "changed")),
		"is not a zip":              "<html>Sign in to use this network</html>",
		"lacks frame/*.xml":         zipped(t, map[string]string{"list.txt": "list\n"}),
		"leads outside the archive": zipped(t, with(toyFiles, "../stray.txt", "")),
		"more than the limit":       oversized(t),
	} {
		m := newMirror(t, func(_ int, w http.ResponseWriter, r *http.Request) { send(w, r, body) })
		m.mustFail(t, toy, want)
		if _, err := os.Stat(filepath.Join(m.DataDir, ".partial/toy")); err == nil {
			t.Errorf("%s: the wrong bytes were kept", want)
		}
	}
}

func TestFetchStops(t *testing.T) {
	failing := newMirror(t, func(_ int, w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	failing.mustFail(t, toy, "failed 5 times: the server answered 502")

	huge := newMirror(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", strconv.FormatInt(MaxDownloadBytes+1, 10))
	})
	huge.mustFail(t, toy, "larger than the limit")

	huge.Mirror = t.TempDir()
	huge.mustFail(t, toy, "use --data-dir")
}

func TestFetchOverwritesNothing(t *testing.T) {
	m := newMirror(t, func(_ int, w http.ResponseWriter, r *http.Request) { send(w, r, toyArchive(t)) })
	m.DataDir = folder(t, map[string]string{"toy.zip": "mine"})
	_, err := m.fetch(t.Context(), toy)
	kept, _ := os.ReadFile(filepath.Join(m.DataDir, "toy.zip"))
	if err == nil || !strings.Contains(err.Error(), "is in the way") || string(kept) != "mine" {
		t.Errorf("got %v, and the file holds %q", err, kept)
	}
}

func TestTermsAreAcceptedByName(t *testing.T) {
	closed := toy
	closed.Terms = "You hold the licence."
	m := newMirror(t, func(_ int, w http.ResponseWriter, r *http.Request) { send(w, r, toyArchive(t)) })
	m.Accepted = []string{"another", "all"}
	m.mustFail(t, closed, "You hold the licence. To accept, run `reprise data fetch toy --accept toy`")
	if len(m.requests()) > 0 {
		t.Error("the server was asked before the terms were accepted")
	}
	m.Accepted = []string{"toy"}
	m.mustFetch(t, closed)
}

func TestTwoFetchesAtOnceDownloadOnce(t *testing.T) {
	archive := toyArchive(t)
	m := newMirror(t, func(_ int, w http.ResponseWriter, r *http.Request) { send(w, r, archive) })
	var both sync.WaitGroup
	for range 2 {
		both.Go(func() {
			if _, err := m.fetch(t.Context(), toy); err != nil {
				t.Error(err)
			}
		})
	}
	both.Wait()
	if n := len(m.requests()); n != 1 {
		t.Errorf("%d requests", n)
	}
}

func TestPinnedAddresses(t *testing.T) {
	for name, want := range map[string]string{
		"restrictiveness": "https://raw.githubusercontent.com/mstfbl/Thesis/7d9c98bd7845a315765ffbcb05d134a9023d926f/Corpus/train.txt",
		"framenet-1.7":    "https://raw.githubusercontent.com/nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28/packages/corpora/framenet_v17.zip",
		"propbank-frames": "https://codeload.github.com/propbank/propbank-frames/zip/ccafedadc65bbb73e8b0dfff47ade8bf4ae7db3e",
	} {
		c, err := Lookup(name)
		must(t, err)
		_, parts, err := c.parts("")
		must(t, err)
		if got := parts[0].address.String(); got != want {
			t.Errorf("%s is fetched from %s", name, got)
		}
	}
}
