package propbank

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
)

func source(files map[string]string) data.Source {
	fsys := fstest.MapFS{}
	for name, content := range files {
		fsys[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return data.Source{Path: "corpus", FS: fsys}
}

func spell(s data.Sentence) string {
	text := fmt.Sprint(s.Forms)
	for i, item := range s.Items {
		text += fmt.Sprint(" ", item.Type, "@", item.Span, " ", s.Answers[i].Label, s.Answers[i].Arguments)
	}
	return text
}

func TestLexicon(t *testing.T) {
	lexicon, err := ReadLexicon(t.Context(), source(map[string]string{
		"frames/give.xml": `<frameset><predicate lemma="give_up"><roleset id="give_up.07" name="quit">
<aliases><alias pos="n">gift</alias><alias pos="v">give_up</alias><alias pos="v">give</alias></aliases>
<roles><role n="0"/><role n="1"><vnrole/></role><role n="m"/></roles><example><arg n="3"/></example></roleset>
<roleset id="gift.02"><aliases><alias pos="n">gift</alias></aliases></roleset></predicate></frameset>`,
		"frames/eat-v.xml": `<frameset><predicate lemma="eat"><roleset id="eat.01"><roles><role n="A"/>
<role n="" descr=""/><role n="DIR"/><role n="argm-adv"/></roles></roleset></predicate></frameset>`,
	}), 2)
	if err != nil {
		t.Fatal(err)
	}
	const want = "[{eat.01  [{ARGA Core}] [{eat.v false}]} {give_up.07 quit [{ARG0 Core} {ARG1 Core}] [{give.v false}]}]"
	if got := fmt.Sprint(lexicon.Frames); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestMissingRolesets(t *testing.T) {
	lexicon := &data.Lexicon{Frames: []data.Frame{{Name: "eat.01"}}}
	known := data.Sentence{Answers: []data.Answer{{Label: "eat.01"}}}
	mixed := data.Sentence{Answers: []data.Answer{{Label: "give.07"}, {Label: "eat.01"}, {Label: "eat.02"}}}
	if got := MissingRolesets(data.Test, []data.Sentence{known}, lexicon); got != "" {
		t.Errorf("nothing is missing, but got %q", got)
	}
	const want = "The frame files lack the rolesets of 2 test predicates, such as give.07."
	if got := MissingRolesets(data.Test, []data.Sentence{known, mixed}, lexicon); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

const skeleton = `d 0 0 [WORD] PRP (TOP* -    -       (ARG0*) *
d 0 1 [WORD] VBD *     like like.01 (V*)    *
d 0 2 [WORD] NN  *     talk talk.01 (ARG1*  (V*)
d 0 3 [WORD] RB  *     -    -       *)      *
d 0 4 [WORD] RP  *)    -    -       (C-V*)  *

d 1 0 [WORD] UH (TOP*) - - *
`

func treebank(document string, sentences ...string) string {
	text := "# newdoc id = " + document + "\n"
	for n, words := range sentences {
		text += fmt.Sprintf("# sent_id = %s-%d\n", document, n+1)
		for i, word := range strings.Fields(words) {
			text += fmt.Sprintf("%d\t%s\t%s\tX\tNN\t_\t%d\tdep\t_\t_\n", i+1, word, strings.TrimSuffix(word, "ed"), i)
		}
		text += "\n"
	}
	return text
}

func TestEWT(t *testing.T) {
	skeletons := source(map[string]string{
		"docs/evaluation/ewt.train.txt": "email/00/a.xml\nemail/00/none.xml\n", "docs/evaluation/ewt.dev.txt": "email/00/b.xml.conllu\r\n\r\n",
		"docs/evaluation/ewt.test.txt": "", "data/google/ewt/email/00/a.xml.gold_skel": skeleton, "data/google/ewt/email/00/b.xml.gold_skel": skeleton,
	})
	ud := map[string]string{
		"en_ewt-ud-train.conllu": treebank("email-a", "She likened talk here up", "Oh"),
		"en_ewt-ud-dev.conllu":   treebank("email-b", "He likened talk there up", "Oh no"),
		"en_ewt-ud-test.conllu":  treebank("email-c", "Unannotated"),
	}
	c, err := ReadEWT(t.Context(), skeletons, source(ud))
	if err != nil {
		t.Fatal(err)
	}
	// The unit is UD's lemma, not the frame file's name, and the noun is no item.
	if got, want := spell(c.Train[0]), "[She likened talk here up] liken.v@2 like.01[{ARG0 1} {ARG1 3-4}]"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if len(c.Train) != 2 || len(c.Dev) != 1 || len(c.Notes) != 2 || !strings.Contains(c.Notes[0], "email-b-2") {
		t.Errorf("%d and %d sentences, notes %q", len(c.Train), len(c.Dev), c.Notes)
	}
	ud["en_ewt-ud-dev.conllu"] = treebank("email-b", "Oh")
	if _, err := ReadEWT(t.Context(), skeletons, source(ud)); err == nil || !strings.Contains(err.Error(), "use release 2.7") {
		t.Errorf("another release of the treebank: got %v", err)
	}
}

const withWords = `#begin document (nw/wsj/02/wsj_0200); part 000
nw/wsj/02/wsj_0200 0 0 Prices  NNS (TOP(S(NP*) price -  2 - *        (ARG1*)         (0)
nw/wsj/02/wsj_0200 0 1 rose    VBD (VP*        rise  01 1 - *        (V*)            -
nw/wsj/02/wsj_0200 0 2 -LRB-   -LRB- *         -     -  - - *        (ARGM-TMP(ARG2* -
nw/wsj/02/wsj_0200 0 3 today   NN  *)))        -     -  - - (DATE)   *))             -

nw/wsj/02/wsj_0200 0 0 Good    JJ  (TOP*)      -     -  - - *        -

#end document
`

func ontoNotes(train string) data.Source {
	files := map[string]string{"nw/wsj/02/wsj_0200.v4_gold_conll": train, "nw/wsj/02/wsj_0200.v4_auto_conll": "x"}
	for _, section := range []string{"01", "21", "22", "23", "24"} {
		files["nw/wsj/"+section+"/wsj_"+section+"00.gold_conll"] = strings.ReplaceAll(withWords, "02", section)
	}
	return source(files)
}

func TestOntoNotes(t *testing.T) {
	for name, content := range map[string]string{
		"clean": withWords, "CRLF": strings.ReplaceAll(withWords, "\n", "\r\n"), "tabs": strings.ReplaceAll(withWords, " ", "\t"),
		"no last line": strings.TrimSuffix(withWords, "\n\n#end document\n"),
	} {
		c, err := ReadOntoNotes(t.Context(), ontoNotes(content), 2)
		if err != nil {
			t.Fatal(name, err)
		}
		s := c.Train[0]
		if got, want := spell(s), "[Prices rose ( today] @2 rise.01[{ARG1 1} {ARGM-TMP 3-4}]"; got != want || s.Lemmas != nil {
			t.Errorf("%s: got %s with lemmas %q, want %s and none", name, got, s.Lemmas, want)
		}
		got := fmt.Sprint(len(c.Train), c.Train[3].ID, c.Dev[0].Document, c.Split(data.Test)[0].Document)
		if want := "4nw/wsj/21/wsj_2100-2nw/wsj/24/wsj_2400nw/wsj/23/wsj_2300"; got != want || len(c.Cautions) != 1 {
			t.Errorf("%s: the splits give %s and cautions %q, want %s", name, got, c.Cautions, want)
		}
		s.Lemmas = []string{"price", "Rise", "(", "today"}
		if unit := NameUnits([]data.Sentence{s})[0].Items[0].Type; unit != "rise.v" || s.Items[0].Type != "" {
			t.Errorf("%s: the unit is %q, and %q in the original", name, unit, s.Items[0].Type)
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct{ old, changed, want string }{
		{"Prices ", "[WORD] ", "skeleton2conll"},
		{"*))  ", "*)   ", ":4: column 12 opens ARGM-TMP and never closes it"},
		{"(V*) ", "*)   ", ":3: column 12 closes an argument"},
		{"(V*) ", "V    ", `:3: column 12 has "V"`},
		{"(V*) ", "", ":3: found 12 columns, but the sentence began with 13"},
		{"price - ", "price 01", ":2: the sentence has 2 predicates but 1 argument columns"},
		{"-\n\nnw", "-\nnw", `:6: the word's number is "0", not 4`},
		{withWords, "", "holds no sentence"},
		{"#begin", "A title\n#begin", ":1: found 2 columns"},
	} {
		_, err := ReadOntoNotes(t.Context(), ontoNotes(strings.Replace(withWords, c.old, c.changed, 1)), 2)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q for %q: got %v, want an error with %q", c.changed, c.old, err, c.want)
		}
	}
}

func FuzzColumns(f *testing.F) {
	f.Add(skeleton)
	f.Add(withWords)
	f.Fuzz(func(t *testing.T, content string) {
		sentences, err := readColumns(source(map[string]string{"f": content}).File("f"))
		if err != nil {
			return
		}
		for _, s := range sentences {
			for _, answer := range s.Answers {
				end := 0
				for _, a := range answer.Arguments {
					if r := a.Span[0]; a.Role == "" || r.Start < end || r.End <= r.Start || r.End > len(s.Forms) {
						t.Errorf("argument %v in %d tokens", a, len(s.Forms))
					}
					end = a.Span[0].End
				}
			}
		}
	})
}
