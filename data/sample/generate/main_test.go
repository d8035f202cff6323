package main

import (
	"bytes"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/sample"
)

func TestFilesAreCurrent(t *testing.T) {
	want, err := generate("../source")
	if err != nil {
		t.Fatal(err)
	}
	committed := 0
	err = fs.WalkDir(sample.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		committed++
		got, err := fs.ReadFile(sample.FS(), name)
		if !bytes.Equal(got, want.file(name).Bytes()) {
			t.Errorf("%s is stale; run go generate ./data/sample", name)
		}
		return err
	})
	if err != nil || committed != len(want) {
		t.Errorf("found %d files of %d: %v", committed, len(want), err)
	}
}

func TestWorkedExample(t *testing.T) {
	words, err1 := readWords(data.File{Path: "../source/words.txt"})
	frames, err2 := readFrames(data.File{Path: "../source/frames.txt"})
	s, err3 := parse("[s:Buyer P:Ada_Lind] has bought [o:Goods a lamp [rel+ that:Machine works/VBZ@Operating]] .", words)
	out := output{}
	if err := out.add(place{split: "dev"}, s, frames); err1 != nil || err2 != nil || err3 != nil || err != nil {
		t.Fatal(err1, err2, err3, err)
	}
	for _, c := range []struct {
		file   string
		column int
		want   string
	}{
		{"treebank/dev.conllu", 6, "4 1 4 0 6 4 8 6 4"},
		{"treebank/dev.conllu", 7, "nsubj flat aux root det obj nsubj acl:relcl punct"},
		{"restrictiveness/dev.txt", 8, "3 1 0 3 6 4 8 6 3"},
		{"restrictiveness/dev.txt", 15, "_ _ _ _ _ _ _ RC-MOD _"},
		{"chunks/dev.txt", 2, "B-NP I-NP B-VP I-VP B-NP I-NP B-NP B-VP O"},
		{"entities/dev.txt", 2, "B-person I-person O O O O O O O"},
	} {
		var got []string
		for line := range strings.Lines(out[c.file].String()) {
			if fields := strings.Fields(line); len(fields) > 0 && fields[0] != "#" {
				got = append(got, fields[c.column])
			}
		}
		if !reflect.DeepEqual(got, strings.Fields(c.want)) {
			t.Errorf("%s, column %d: got %s", c.file, c.column+1, got)
		}
	}
	for file, want := range map[string]string{
		"frames/dev.txt":   "= 4 buy.v Buying Buyer=1-2 Goods=5-8\n# target = 8 work.v Operating Machine=5-6\n",
		"propbank/dev.txt": "= 4 buy.v buy.01 ARG0=1-2 ARG1=5-8\n# target = 8 work.v work.01 ARG1=5-6 R-ARG1=7\n",
	} {
		if got := out[file].String(); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", file, got)
		}
	}
}
