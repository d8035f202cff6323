package framenet

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"reprise/data"
)

const frameFile = `<frame name="Lending">
<definition>&lt;def-root&gt;A &lt;fen&gt;Lender&lt;/fen&gt; lends.
&lt;ex&gt;Ann lent it.&lt;/ex&gt;&lt;/def-root&gt;</definition>
<FE name="Lender" coreType="Core"><definition>who</definition></FE>
<FE name="Time" coreType="Peripheral"/>
<lexUnit name="lend.v"><definition>give</definition><sentenceCount annotated="1"/></lexUnit>
<lexUnit name="loan.v"><sentenceCount annotated="1"/></lexUnit>
</frame>`

// Offsets count characters: Zoë is 0 to 2, and "lent" 10 to 13.
const annotated = `<sentence><text>Zoë ( 9 ) lent it out today</text>
<annotationSet status="UNANN"><layer rank="1" name="NER">
<label start="0" end="8" name="person"/><label start="0" end="2" name="GPE"/><label start="22" end="26" name="date"/>
</layer></annotationSet>
<annotationSet status="UNANN" luName="loan.v" frameName="Giving">
<layer rank="1" name="Target"><label start="10" end="13" name="Target"/><label start="18" end="20" name="Target"/></layer>
</annotationSet>
<annotationSet status="MANUAL" luName="lend.v" frameName="Lending">
<layer rank="1" name="FE">
<label start="22" end="26" name="Time"/><label start="4" end="8" name="Lender"/><label start="0" end="2" name="Lender"/>
<label itype="DNI" name="Borrower"/>
</layer>
<layer rank="2" name="FE"><label start="15" end="16" name="Theme"/></layer>
<layer rank="1" name="Target"><label start="18" end="20" name="Target"/><label start="10" end="13" name="Target"/></layer>
</annotationSet>
<annotationSet status="UNANN" luName="it.n" frameName="Entity"><layer rank="1" name="Target"/></annotationSet>
</sentence>`

const fullText = "<fullTextAnnotation>" + annotated + "</fullTextAnnotation>"

func source(files map[string]string) data.Source {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return data.Source{Path: "corpus", FS: fsys}
}

func toyRelease(text string) data.Source {
	return source(map[string]string{
		"frame/Lending.xml": frameFile, "frame/._Lending.xml": "\x00", "frame/frame.xsl": "",
		"fulltext/a.xml": text, "fulltext/b.xml": "<fullTextAnnotation><sentence><text>Yes .</text></sentence></fullTextAnnotation>",
		"fulltext/c.xml": "<fullTextAnnotation><sentence><text>No</text></sentence></fullTextAnnotation>",
	})
}

var toySplit = Split{Dev: []string{"b", "lost"}, Test: []string{"c"}}

func spell(s data.Sentence) string {
	var parts []string
	for i, item := range s.Items {
		parts = append(parts, fmt.Sprint(item.Type, " ", item.Span, " ", item.Unscored, " ", s.Answers[i].Label, s.Answers[i].Arguments))
	}
	return strings.Join(parts, "; ")
}

func TestRead(t *testing.T) {
	c, err := Read(t.Context(), toyRelease(fullText), toySplit, 2)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := spell(c.Train[0]), "loan.v 5,7 true Giving[]; lend.v 5,7 false Lending[{Lender 1,2-4} {Time 8}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	want := []data.Frame{{
		Name: "Lending", Definition: "A Lender lends.",
		Roles: []data.Role{{Name: "Lender", Type: data.Core}, {Name: "Time", Type: "Peripheral"}},
		Units: []data.Unit{{Name: "lend.v"}, {Name: "loan.v", Exemplified: true}},
	}}
	if !reflect.DeepEqual(c.Lexicon.Frames, want) {
		t.Errorf("lexicon %+v, want %+v", c.Lexicon.Frames, want)
	}
	if len(c.Dev) != 1 || len(c.Split(data.Test)) != 1 || len(c.Cautions) != 1 || !strings.HasSuffix(c.Cautions[0], "1 of the 2 dev documents: lost.") {
		t.Errorf("%d dev and %d test sentences, cautions %q", len(c.Dev), len(c.Split(data.Test)), c.Cautions)
	}
}

func TestAListedTargetIsFoundByAllItsPieces(t *testing.T) {
	for characters, want := range map[string][]string{"10-13,18-20": {UnseenByDas}, "10-13": nil} {
		split := toySplit
		split.unseenByDas = map[string][]string{"a-1": {characters}}
		c, err := Read(t.Context(), toyRelease(fullText), split, 2)
		if err != nil {
			t.Fatal(err)
		}
		if got := c.Train[0].Items[1].Categories; !slices.Equal(got, want) {
			t.Errorf("listing %s gives the categories %q, want %q", characters, got, want)
		}
	}
}

func TestReadReportsWhatItCannotUse(t *testing.T) {
	c, err := Read(t.Context(), toyRelease(strings.Replace(fullText, `start="22" end="26" name="Time"`, `start="80" end="90" name="Time"`, 1)), toySplit, 2)
	if err != nil || !strings.HasPrefix(c.Notes[len(c.Notes)-1], "1 of FrameNet's targets and roles mark no word") {
		t.Errorf("a label beyond the text: %v", err)
	}
	if _, err := Read(t.Context(), toyRelease(fullText), Split17(), 2); err == nil || !strings.Contains(err.Error(), "none of the dev documents") {
		t.Errorf("no dev document: got %v", err)
	}
}

func TestEntities(t *testing.T) {
	sentences, err := Entities(t.Context(), toyRelease(fullText), 2)
	if err != nil || len(sentences) != 1 {
		t.Fatalf("%d sentences, %v", len(sentences), err)
	}
	var tags []string
	for _, a := range sentences[0].Answers {
		tags = append(tags, a.Label)
	}
	if got, want := strings.Join(tags, " "), "B-person I-person I-person I-person O O O O"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestExamples(t *testing.T) {
	unit := func(name, frame, offsets string) string {
		return fmt.Sprintf(`<lexUnit name=%q frame=%q><header><frame/></header><subCorpus>
<sentence><text>Ann lent it . </text><annotationSet status="UNANN"><layer name="BNC"><label start="0" end="2" name="NP0"/></layer></annotationSet>
<annotationSet status="MANUAL"><layer name="Target"><label %s name="Target"/></layer>
<layer name="FE"><label start="0" end="2" name="Agent"/></layer></annotationSet></sentence>
<sentence><text>Not annotated</text></sentence></subCorpus></lexUnit>`, name, frame, offsets)
	}
	release := source(map[string]string{
		"lu/lu1.xml": unit("lend.v", "Lending", `start="4" end="7"`), "lu/lu2.xml": unit("it.n", "Entity", `start="9" end="10"`),
	})
	text, err := ExampleText(t.Context(), release, 2)
	if got := fmt.Sprint(text); err != nil || got != "[[Ann lent it .] [Not annotated]]" {
		t.Errorf("text %s, %v", got, err)
	}
	examples, err := Examples(t.Context(), release, 2)
	if err != nil || len(examples) != 1 {
		t.Fatalf("%d examples, %v", len(examples), err)
	}
	if got, want := spell(examples[0]), "lend.v 2 false Lending[{Agent 1}]; it.n 3 false Entity[{Agent 1}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// parseLine hangs every word from the first.
func parseLine(words string) string {
	forms := strings.Fields(words)
	n := len(forms)
	each := func(value string) []string { return slices.Repeat([]string{value}, n) }
	heads := append([]string{"0"}, each("1")[1:]...)
	return strings.Join(slices.Concat([]string{fmt.Sprint(n)}, forms, each("NN"), each("dep"), heads, each("O"), each("\xff")), "\t") + "\t\r\n"
}

func TestJoin(t *testing.T) {
	c, err := Read(t.Context(), toyRelease(fullText), toySplit, 2)
	if err != nil {
		t.Fatal(err)
	}
	joined, err := Join(c, source(map[string]string{"x.all.lemma.tags": parseLine("No") + parseLine("Zo? -LRB-9 -RRB- lent it out to day")}))
	if err != nil {
		t.Fatal(err)
	}
	s := joined.Train[0]
	if got, want := spell(s), "loan.v 4,6 true Giving[]; lend.v 4,6 false Lending[{Lender 1,2-3} {Time 7-8}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if s.Forms[1] != "(9" || s.Heads[0] != data.Root || s.Heads[1] != 0 || s.ID != "a-1" || joined.Convention != data.Stanford {
		t.Errorf("joined sentence %+v", s)
	}
	if c.Train[0].Answers[1].Arguments[1].Span.String() != "8" {
		t.Error("the corpus that was read has changed")
	}
	for content, want := range map[string]string{
		parseLine("No"):                   "found no parse of sentence a-1",
		"\n2\ta\tb\n":                     "x.all.lemma.tags:2: found 3 fields",
		"1 a NN dep 0 O a\n":              "expected a number of tokens",
		"1\ta\tNN\tdep\t2\tO\ta\n":        "the head of token 1",
		"1\ta\tNN\tdep\t1\tO\ta\n":        "x.all.lemma.tags:1: ",
		"99999999999999999\ta\tNN\tdep\n": "expected a number of tokens",
	} {
		if _, err := Join(c, source(map[string]string{"x.all.lemma.tags": content})); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", content, err, want)
		}
	}
}

// However two tokenisations cut a text, a word's letters lie in the tokens that it is moved to.
func TestAlignKeepsLetters(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`[ab,]{1,12}`).Draw(t, "text")
		cut := func() []string {
			forms := []string{text[:1]}
			for _, c := range text[1:] {
				if rapid.Bool().Draw(t, "cut") {
					forms = append(forms, "")
				}
				forms[len(forms)-1] += string(c)
			}
			return forms
		}
		from, to := cut(), cut()
		for i, r := range align(from, to) {
			before, through := len(letters(from[:i]...)), len(letters(from[:i+1]...))
			if r.Start >= r.End || len(letters(to[:r.Start]...)) > before || len(letters(to[:r.End]...)) < through {
				t.Fatalf("token %d of %q went to %v of %q", i, from, r, to)
			}
		}
		for i, r := range align(from, from) {
			if r != (data.Range{Start: i, End: i + 1}) {
				t.Fatalf("token %d of %q moved to %v of itself", i, from, r)
			}
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(fullText, parseLine("Zo? -LRB- 9 -RRB- lent it out today"))
	f.Fuzz(func(t *testing.T, text, parses string) {
		c, err := Read(t.Context(), toyRelease(text), toySplit, 1)
		if err == nil {
			c, err = Join(c, source(map[string]string{"x.all.lemma.tags": parses}))
		}
		if err != nil {
			return
		}
		for _, s := range c.Train {
			for _, item := range s.Items {
				if last := item.Span[len(item.Span)-1]; last.Start >= last.End || last.End > len(s.Forms) {
					t.Errorf("target %v in %d tokens", item.Span, len(s.Forms))
				}
			}
		}
	})
}
