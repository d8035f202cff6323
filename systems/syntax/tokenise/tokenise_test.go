package tokenise

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"reprise/data"
	"reprise/data/conllu"
)

var examples = map[string]string{
	`"I can't," she said.`:                     `" I ca n't , " she said .`,
	"Ann’s dogs' bowls cannot (ever) leak!?":   "Ann ’s dogs ' bowls can not ( ever ) leak !?",
	"Dr. Lee paid $3,000.50 (5%) at 10:30.":    "Dr. Lee paid $ 3,000.50 ( 5 % ) at 10:30 .",
	"a well-known non-profit--AT&T and/or it":  "a well - known non-profit -- AT&T and / or it",
	"See https://example.org/a-b?c=1, please.": "See https://example.org/a-b?c=1 , please .",
	"Mail a.b@example.org or 555-0100 :)":      "Mail a.b@example.org or 555-0100 :)",
	"It 's O'Neill 's , is n't it ?":           "It 's O'Neill 's , is n't it ?",
	"Go home.Then rest. ok?":                   "Go home . | Then rest . | ok ?",
	`He said "Stop." "Why?" she asked.`:        `He said " Stop . " | " Why ? " she asked .`,
	"The U.S. Army left the U.S. It rained...": "The U.S. Army left the U.S. | It rained ...",
	"Title\r\n\r\nOne\r\nline":                 "Title | One line",
	"我喜欢iPhone手机。「好！？」真的":                      "我 喜 欢 iPhone 手 机 。 | 「 好 ！ ？ 」 | 真 的",
	"コーヒーが3杯":                                  "コーヒー が 3 杯",
	"ไม่ดี":                                    "ไ ม่ ดี",
	"А. Пушкин, 한국어 말":                         "А. Пушкин , 한국어 말",
	"می\u200cروم خانه؟ ප්\u200dරශ්න":           "می\u200cروم خانه ؟ | ප්\u200dරශ්න",
	"Auf\u200clage":                            "Auf\u200clage",
	"ok👩\u200d🔬❤\ufe0fyes🇳🇿":                   "ok 👩\u200d🔬 ❤\ufe0f yes 🇳🇿",
	" \n":                                      "",
}

func TestExamples(t *testing.T) {
	for text, want := range examples {
		var got []string
		for _, words := range Sentences(text) {
			got = append(got, strings.Join(words, " "))
		}
		if strings.Join(got, " | ") != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestEndlessSentenceIsCut(t *testing.T) {
	if got := Split(strings.Repeat("a,", data.MaxSentenceTokens)); len(got) != 2 {
		t.Errorf("got %d sentences", len(got))
	}
}

func TestAgreesWithTheWebTreebank(t *testing.T) {
	dir := os.Getenv("REPRISE_DATA")
	if dir == "" {
		t.Skip("REPRISE_DATA is not set")
	}
	var matched, total float64
	err := conllu.Scan(data.File{Path: filepath.Join(dir, "ud-ewt-2.7", "en_ewt-ud-dev.conllu")}, func(b *conllu.Block) error {
		text, at := b.Value("text"), 0
		found := map[Token]bool{}
		for _, token := range Tokens(text) {
			found[token] = true
			total++
		}
		for _, w := range b.Words() {
			form := w.Fields[conllu.Form]
			start := at + max(0, strings.Index(text[at:], form))
			at = min(start+len(form), len(text))
			if total++; found[Token{form, start, at}] {
				matched++
			}
		}
		return nil
	})
	f1 := 2 * matched / total
	if t.Logf("token F1 %.4f", f1); err != nil || !(f1 >= 0.98) {
		t.Errorf("token F1 %.4f, %v", f1, err)
	}
}

func FuzzSplit(f *testing.F) {
	for text := range examples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			Split(text)
			return
		}
		joined := ""
		for _, sentence := range Split(text) {
			for _, token := range sentence {
				if token.Form == "" || token.Form != text[token.Start:token.End] || !utf8.ValidString(token.Form) {
					t.Fatalf("bad token %+v", token)
				}
				joined += token.Form
			}
		}
		if want := strings.Join(strings.FieldsFunc(text, isSpace), ""); joined != want {
			t.Fatalf("the tokens spell %q, not %q", joined, want)
		}
	})
}
