package catalogue

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var toyFiles = map[string]string{"frame/A.xml": "a\n", "frame/B.xml": "b\n", "list.txt": "list\n"}

// toy's digest is the output of `sha256sum frame/*.xml list.txt | sha256sum`.
var toy = Corpus{
	Name:    "toy",
	Origin:  Origin{Repository: "owner/toy", Commit: "abc123", Folder: "deep/down"},
	Files:   []string{"list.txt", "frame/*.xml"},
	Digest:  "a9f1c4f2bd9abd513aac35031e9898d8705283781e8e433c14a4b7b0ed23a8c2",
	Folders: []string{"toy", "toy-*"},
}

func under(top string, files map[string]string) map[string]string {
	moved := map[string]string{}
	for name, text := range files {
		moved[path.Join(top, name)] = text
	}
	return moved
}

func with(files map[string]string, name, text string) map[string]string {
	files = maps.Clone(files)
	files[name] = text
	return files
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipped(t *testing.T, files map[string]string) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		f, err := w.Create(name)
		must(t, err)
		_, err = f.Write([]byte(files[name]))
		must(t, err)
	}
	must(t, w.Close())
	return b.String()
}

func folder(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	return dir
}

func TestEveryLayoutHasTheSameDigest(t *testing.T) {
	for name, files := range map[string]map[string]string{
		"folder":                under("toy", toyFiles),
		"with unread files":     under("toy", with(toyFiles, "frame/frame.xsl", "style")),
		"unpacked twice deep":   under("toy/toy", toyFiles),
		"flat zip":              {"toy.zip": zipped(t, toyFiles)},
		"GitHub's zip":          {"toy-abc123.zip": zipped(t, under("toy-abc123/deep/down", toyFiles))},
		"GitHub's zip unpacked": under("toy-abc123/deep/down", toyFiles),
		"nltk_data":             {"corpora/toy.zip": zipped(t, under("toy", toyFiles))},
		"above nltk_data":       under("nltk_data/corpora/toy", toyFiles),
		"half unpacked":         {"toy/list.txt": "list\n", "toy.zip": zipped(t, under("toy", toyFiles))},
		"beside another release": with(under("toy-1", with(toyFiles, "list.txt", "old")),
			"toy-2.zip", zipped(t, toyFiles)),
	} {
		t.Run(name, func(t *testing.T) {
			source, err := Finder{DataDir: folder(t, files)}.find(toy)
			must(t, err)
			text, err := fs.ReadFile(source.FS, "frame/B.xml")
			must(t, err)
			if !source.Known || string(text) != "b\n" {
				t.Errorf("digest %s, frame/B.xml %q", source.Digest, text)
			}
		})
	}
}

func TestAnotherReleaseIsFoundButNotKnown(t *testing.T) {
	for _, files := range []map[string]string{with(toyFiles, "frame/A.xml", "A\n"), with(toyFiles, "frame/C.xml", "")} {
		source, err := Finder{DataDir: folder(t, under("toy", files))}.find(toy)
		must(t, err)
		if source.Known {
			t.Errorf("%v passes for the known release", files)
		}
	}
}

func TestMissingSaysWhereAndHow(t *testing.T) {
	whole := zipped(t, toyFiles)
	for want, files := range map[string]map[string]string{
		"toy/ and toy.zip":          {"other.txt": ""},
		"lacks frame/*.xml":         {"toy/list.txt": ""},
		"cut off or is not a zip":   {"toy.zip": whole[:len(whole)/2]},
		"leads outside the archive": {"toy.zip": zipped(t, with(toyFiles, "../stray.txt", ""))},
		"more than the limit":       {"toy.zip": oversized(t)},
	} {
		dir := folder(t, files)
		_, err := Finder{DataDir: dir}.find(toy)
		if _, ok := errors.AsType[*Missing](err); !ok {
			t.Fatalf("%s: got %v", want, err)
		}
		for _, part := range []string{want, dir, "reprise data fetch toy"} {
			if !strings.Contains(err.Error(), part) {
				t.Errorf("%q lacks %q", err, part)
			}
		}
	}
}

// oversized returns a small zip that declares a huge entry.
func oversized(t *testing.T) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "list.txt", Method: zip.Deflate, UncompressedSize64: MaxUnpackedBytes + 1})
	must(t, errors.Join(err, w.Close()))
	return b.String()
}

func TestMemoIsUsedAndNeverStale(t *testing.T) {
	defer func(old time.Duration) { settling = old }(settling)
	f := Finder{DataDir: folder(t, under("toy", toyFiles)), MemoDir: t.TempDir()}
	find := func() (digest string, memos []string) {
		digests.Clear()
		source, err := f.find(toy)
		must(t, err)
		memos, err = filepath.Glob(filepath.Join(f.MemoDir, "*"))
		must(t, err)
		return source.Digest, memos
	}

	settling = time.Hour
	if _, memos := find(); len(memos) != 0 {
		t.Fatal("files that have just changed were memoised")
	}

	settling = 20 * time.Millisecond
	time.Sleep(2 * settling)
	_, memos := find()
	if len(memos) != 1 {
		t.Fatalf("memos: %v", memos)
	}
	marker := strings.Repeat("f", 64)
	must(t, os.WriteFile(memos[0], []byte(marker), 0o666))
	if digest, _ := find(); digest != marker {
		t.Error("the files were read again")
	}

	// The same inode, size and modification time, as cp -p can leave them.
	file := filepath.Join(f.DataDir, "toy/frame/A.xml")
	before, err := os.Stat(file)
	must(t, err)
	must(t, os.WriteFile(file, []byte("z\n"), 0o666))
	must(t, os.Chtimes(file, before.ModTime(), before.ModTime()))
	time.Sleep(2 * settling)
	if digest, _ := find(); digest == marker || digest == toy.Digest {
		t.Errorf("the changed corpus has the digest %s", digest)
	}
}

func TestTheSampleNeedsNoFolder(t *testing.T) {
	source, err := Finder{}.Find(Sample)
	must(t, err)
	if _, err := fs.Stat(source.FS, "text.txt"); err != nil || !source.Sample || !source.Open || len(source.Digest) != 64 {
		t.Errorf("%+v, %v", source, err)
	}
}
