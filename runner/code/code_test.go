package code

import (
	"maps"
	"testing"
	"testing/fstest"
)

func TestDigestFollowsImportsAndIgnoresComments(t *testing.T) {
	original := map[string]string{
		"model/model.go":     "package model\nimport \"m/learn\"\nvar x = learn.Rate\n",
		"learn/learn.go":     "package learn\nconst Rate = 1\n",
		"learn/dot_amd64.s":  "RET",
		"learn/rate_test.go": "package learn\n",
		"other/other.go":     "package other\n",
	}
	digest := func(name, text string) string {
		files, tree := maps.Clone(original), fstest.MapFS{}
		files[name] = text
		for name, text := range files {
			tree[name] = &fstest.MapFile{Data: []byte(text)}
		}
		return New(Trees{"m": tree}).Digest("m/model")
	}
	before := digest("other/other.go", "package other\n")
	for _, c := range []struct {
		name, text string
		changes    bool
	}{
		{"model/model.go", "package model\nimport \"m/learn\"\nvar x = -learn.Rate\n", true},
		{"learn/learn.go", "package learn\nconst Rate = 2\n", true},
		{"learn/dot_amd64.s", "NOP", true},
		{"learn/words.txt", "an embedded list", true},
		{"learn/learn.go", "//go:build arm64\npackage learn\nconst Rate = 1\n", true},
		{"learn/learn.go", "// Package learn learns.\npackage learn\n\nconst Rate   = 1 // fast\n", false},
		{"learn/rate_test.go", "package learn\nvar y int\n", false},
		{"other/other.go", "package other\nvar z int\n", false},
	} {
		if changed := digest(c.name, c.text) != before; changed != c.changes {
			t.Errorf("%s = %q: changed is %v", c.name, c.text, changed)
		}
	}
}

func TestUnknownSourceCountsByTheExecutable(t *testing.T) {
	d := New(nil)
	if d.Digest("main") != Executable() || d.Digest("strings") != "" {
		t.Errorf("main: %q, strings: %q", d.Digest("main"), d.Digest("strings"))
	}
}
