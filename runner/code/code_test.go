package code

import (
	"reflect"
	"strings"
	"testing"
	"testing/fstest"
)

var original = map[string]string{
	"model/model.go": `package model
import (
	"embed"
	"m/learn"
	"m/read"
)
//go:embed lists
var lists embed.FS
type Model struct { Rate float64 ` + "`toml:\"rate\" min:\"0\" help:\"the \\\"rate\\\"\"`" + `; scorer }
type Depth int
func (m Model) Compute() { reader := 1; _ = lists; m.score(learn.Train(reader)); m.weigh[int](); _ = m.Declare; _ = struct{ reader int }{reader: 1} }
func (m Model) Declare(p *step.Planner) { reader{}.Compute() }
func (m Model) Prepare() { reader{}.Compute() }
func (m Model) String() string { return "model" }
func (d Depth) Compute() int { return int(d) + 1 }
type reader struct{}
func (reader) Compute() { read.Lines() }
const citation = "a book"`,
	"model/scorer.go":       "package model\ntype scorer struct{}\nfunc (scorer) score(int) int { return 7 }\nfunc (scorer) weigh[T any]() int { return 6 }\nfunc (scorer) unused() int { return 8 }",
	"model/lists/words.txt": "a b",
	"learn/learn.go": `package learn
const (
	first = iota
	second
)
var scale int
func init() { scale = 2 }
func Train(n int) int { return dot() * second * scale }
func Other() int { return 3 }`,
	"learn/dot_amd64.go": "//go:build amd64\npackage learn\nfunc dot() int",
	"learn/dot_amd64.s":  "RET",
	"learn/rate_test.go": "package learn\nfunc init() { scale = 4 }",
	"read/read.go":       "package read\nfunc Lines() int { return 5 }",
}

// digestAfter returns the digest of a type once a text has been replaced in the source.
func digestAfter(typeName, old, now string) string {
	tree := fstest.MapFS{}
	for name, text := range original {
		tree[name] = &fstest.MapFile{Data: []byte(strings.ReplaceAll(text, old, now))}
	}
	return New(Trees{"m": tree}).digest([]Name{{"m/model", typeName}})
}

func TestDigestCoversWhatComputeCanReach(t *testing.T) {
	for _, c := range []struct {
		what, old, now string
		changes        bool
	}{
		{"a function that it calls", "* second", "+ second", true},
		{"a promoted method", "return 7", "return 0", true},
		{"a generic method", "return 6", "return 0", true},
		{"a method that the library calls", `"model" }`, `"other" }`, true},
		{"the place of a constant", "first = iota", "first = iota\nbetween", true},
		{"the start of the package", "scale = 2", "scale = 3", true},
		{"assembly", "RET", "NOP", true},
		{"a build constraint", "build amd64", "build arm64", true},
		{"a file embedded from a subfolder", "a b", "a c", true},
		{"a tag", `min:"0"`, `min:"1"`, true},
		{"a help text", `help:"the`, `help:"a`, false},
		{"a comment", "func Train", "// Train learns.\nfunc  Train", false},
		{"another learner", "return 3", "return 0", false},
		{"a reader", "return 5", "return 0", false},
		{"a method that nothing calls", "return 8", "return 0", false},
		{"a citation", "a book", "a paper", false},
		{"a test", "scale = 4", "scale = 5", false},
	} {
		if changed := digestAfter("Model", c.old, c.now) != digestAfter("Model", "", ""); changed != c.changes {
			t.Errorf("%s: changed is %v", c.what, changed)
		}
	}
	if digestAfter("Depth", "+ 1", "+ 2") == digestAfter("Depth", "", "") {
		t.Error("the code of a step that is not a struct does not count")
	}
}

func TestUnknownSourceCountsByTheExecutable(t *testing.T) {
	if foreign("main") != Executable() || foreign("strings") != "" {
		t.Errorf("main: %q, strings: %q", foreign("main"), foreign("strings"))
	}
	d := New(nil)
	if d.Digest([]reflect.Type{reflect.TypeFor[Name]()}) == d.Digest([]reflect.Type{reflect.TypeFor[strings.Builder]()}) {
		t.Error("a type without source counts for nothing")
	}
}
