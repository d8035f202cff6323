//go:build unix

package main

import (
	"fmt"
	"hash/crc32"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A resizing rewrites the files of a corpus at a job's scale. It leaves out or repeats
// sentences, and whole documents where two corpora are joined by them.
type resizing struct {
	Job
	put func(name, text string)
}

// resizeCorpora writes into dir the corpora of the shipped experiments. The lexicons
// keep their size. FrameNet 1.7's examples only shrink, since repeated ones are dropped.
func resizeCorpora(j Job, dir string) error {
	for _, c := range []struct {
		name, folder string
		rewrite      func(r resizing, name, text string)
	}{
		{"conll2000", "conll2000", resizing.sentences},
		{"restrictiveness", "restrictiveness", resizing.sentences},
		{"ud-ewt-2.7", "ud-ewt-2.7", resizing.treebank},
		{"propbank-ewt", "propbank-release", resizing.propBank},
		{"propbank-frames", "propbank-frames-3.1", resizing.same},
		{"framenet-1.5", "framenet_v15", resizing.frameNet},
		{"framenet-1.5-parses", "framenet-1.5-parses", resizing.same},
		{"framenet-1.7", "framenet_v17", resizing.frameNet},
	} {
		source, err := j.Corpus(c.name)
		if err != nil {
			return err
		}
		var failed error
		r := resizing{j, func(name, text string) {
			name = filepath.Join(dir, c.folder, name)
			if failed == nil {
				if failed = os.MkdirAll(filepath.Dir(name), 0o777); failed == nil {
					failed = os.WriteFile(name, []byte(text), 0o666)
				}
			}
		}}
		err = fs.WalkDir(source.FS, ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := fs.ReadFile(source.FS, name)
			if err != nil {
				return err
			}
			c.rewrite(r, name, string(text))
			return failed
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// copies returns how often the thing of that name is to occur.
func (r resizing) copies(name string) int {
	return int(r.Scale + float64(crc32.ChecksumIEEE([]byte(name)))/(math.MaxUint32+1))
}

func (r resizing) same(name, text string) { r.put(name, text) }

func (r resizing) sentences(name, text string) {
	var out strings.Builder
	for sentence := range strings.SplitSeq(text, "\n\n") {
		out.WriteString(strings.Repeat(sentence+"\n\n", r.copies(sentence)))
	}
	r.put(name, out.String())
}

func (r resizing) treebank(name, text string) {
	const start = "# newdoc id = "
	var out strings.Builder
	for _, document := range strings.Split(text, start)[1:] {
		id, _, _ := strings.Cut(document, "\n")
		_, base, _ := strings.Cut(id, "-")
		for k := range r.copies(base) {
			out.WriteString(start + strings.ReplaceAll(document, id, fmt.Sprint(id, "~", k)))
		}
	}
	r.put(name, out.String())
}

func (r resizing) propBank(name, text string) {
	renamed := func(name string) (names []string) {
		stem, rest, _ := strings.Cut(name, ".xml")
		for k := range r.copies(path.Base(stem)) {
			names = append(names, fmt.Sprint(stem, "~", k, ".xml", rest))
		}
		return names
	}
	if path.Ext(name) == ".gold_skel" {
		for _, name := range renamed(name) {
			r.put(name, text)
		}
		return
	}
	var list []string
	for name := range strings.FieldsSeq(text) {
		list = append(list, renamed(name)...)
	}
	r.put(name, strings.Join(list, "\n"))
}

func (r resizing) frameNet(name, text string) {
	const start, end = "<sentence ", "</sentence>"
	switch path.Dir(name) {
	case "lu":
		if r.copies(name) == 0 {
			return
		}
	case "fulltext":
		parts := strings.Split(text, start)
		var out strings.Builder
		out.WriteString(parts[0])
		for _, part := range parts[1:] {
			sentence, after, _ := strings.Cut(part, end)
			for k := range r.copies(sentence) {
				out.WriteString(start + strings.Replace(sentence, ` ID="`, fmt.Sprintf(` ID="%d`, 1000+k), 1) + end)
			}
			out.WriteString(after)
		}
		text = out.String()
	}
	r.put(name, text)
}
