package sample

import (
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/plainframes"
)

func TestTargetsAgreeWithTheirLexiconAndNoSentenceRepeats(t *testing.T) {
	source := data.Source{FS: FS()}
	for _, folder := range []string{"frames/", "propbank/"} {
		lexicon, err := plainframes.ReadLexicon(source.File(folder + "lexicon.txt"))
		if err != nil {
			t.Fatal(err)
		}
		seen := map[string]bool{}
		for _, split := range []string{data.Train, data.Dev, data.Test} {
			sentences, err := plainframes.Read(split, source.File(folder+split+".txt"), lexicon)
			if err != nil || len(sentences) == 0 {
				t.Fatal(len(sentences), err)
			}
			for _, s := range sentences {
				text := strings.Join(s.Forms, " ")
				if seen[text] || seen[s.ID] {
					t.Errorf("%s repeats a sentence or an ID", s.ID)
				}
				seen[text], seen[s.ID] = true, true
			}
		}
	}
}
