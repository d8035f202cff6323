package lemmatise

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/conllu"
)

func TestKnownAndUnknownWords(t *testing.T) {
	l := Train([]data.Sentence{{
		Forms:  strings.Fields("carried worried walked jumped kicked went saw saw Paris Rome été"),
		Tags:   strings.Fields("VBD VBD VBD VBD VBD VBD VBD NN NNP NNP VBN"),
		Lemmas: strings.Fields("carry worry walk jump kick go see saw Paris Rome être"),
	}})
	for _, c := range [][3]string{
		{"saw", "VBD", "see"}, {"saw", "NN", "saw"}, {"Went", "VBD", "go"}, {"été", "VBN", "être"},
		{"blorried", "VBD", "blorry"}, {"Barked", "VBD", "bark"}, {"forwent", "VBD", "forwent"},
		{"Oslo", "NNP", "Oslo"}, {"ed", "VBD", "ed"}, {"Hm", "UH", "hm"},
	} {
		if got := l.Lemma(c[0], c[1]); got != c[2] {
			t.Errorf("%s/%s: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestWebTreebank(t *testing.T) {
	dir := os.Getenv("REPRISE_DATA")
	if dir == "" {
		t.Skip("REPRISE_DATA is not set")
	}
	read := func(split string) []data.Sentence {
		sentences, err := conllu.Read(split, data.File{Path: filepath.Join(dir, "ud-ewt-2.7", "en_ewt-ud-"+split+".conllu")})
		if err != nil {
			t.Fatal(err)
		}
		return sentences
	}
	l := Train(read(data.Train))
	var right, total float64
	for _, s := range read(data.Dev) {
		for i, lemma := range s.Lemmas {
			if total++; l.Lemma(s.Forms[i], s.Tags[i]) == lemma {
				right++
			}
		}
	}
	if t.Logf("accuracy with gold tags %.4f", right/total); !(right/total >= 0.98) {
		t.Fail()
	}
}
