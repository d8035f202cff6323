package markup

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
)

// trace spells what a scan visits.
func trace(content string) (string, error) {
	source := data.Source{Path: "corpus", FS: fstest.MapFS{"f.xml": {Data: []byte(content)}}}
	var visited strings.Builder
	err := Scan(source.File("f.xml"), "a", func(e *Element) {
		switch {
		case e.Is("t"):
			fmt.Fprintf(&visited, "t(%s)", e.Text())
		case e.Is("b"):
			n, _ := e.Int("n")
			fmt.Fprintf(&visited, "b(%s,%d,%t)", e.Attr("k"), n, e.In("a"))
		}
	})
	return visited.String(), err
}

const clean = `<?xml version="1.0"?>
<!DOCTYPE a SYSTEM "a.dtd">
<a>
<b n="1" k="x &amp; y > z"/><!-- <b n="9"/> -->
<c><b k='é' n="2"></b></c>
<t>one <b/>&lt;two&gt; <![CDATA[&three]]></t><t/>
</a>`

func TestScan(t *testing.T) {
	const want = "b(x & y > z,1,true)b(é,2,false)t(one <two> &three)t()"
	for name, content := range map[string]string{
		"clean":              clean,
		"mark and CRLF":      "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"beyond one window":  strings.Replace(clean, "<c>", strings.Repeat("<d e='f'/>\n", 60_000)+"<c>", 1),
		"spaces in the tags": strings.NewReplacer(`n="1"`, "\tn = \"1\"\n", `z"/>`, `z" />`).Replace(clean),
	} {
		if got, err := trace(content); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}

func TestFaults(t *testing.T) {
	for content, want := range map[string]string{
		"":                       "f.xml:1: found no <a>",
		"<z/>":                   "f.xml:1: found <z> where <a> should begin",
		"<a>\n<b/>\n":            "f.xml:3: the file is cut off",
		"<a>\n<b k=":             "f.xml:2: the file is cut off",
		"<a>\n<t>words":          "f.xml:2: the file is cut off",
		"<a>\n\n</c>":            "f.xml:3: </c> closes no such element",
		"<a>\n<b n='x'/></a>":    `f.xml:2: n is "x"`,
		"<a><b k=v/></a>":        "has no quoted value",
		"<a><t>&nbsp;</t></a>":   "invalid escape",
		"<a><t>caf\xe9</t></a>":  "not UTF-8",
		"<\x00a\x00/\x00>\x00\n": "not UTF-8",
	} {
		_, err := trace(content)
		if _, ok := errors.AsType[*data.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", content, err, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add(clean)
	f.Add("<a><b k=\"/></a><![]]><!>")
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := trace(content); err != nil {
			if _, ok := errors.AsType[*data.Error](err); !ok {
				t.Errorf("%v names no file", err)
			}
		}
	})
}
