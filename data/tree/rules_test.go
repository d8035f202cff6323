package tree

import (
	"strconv"
	"strings"
	"testing"

	"reprise/data"
)

// parse reads tokens written form/tag/head/relation.
func parse(convention data.Convention, text string) *Tree {
	s := &data.Sentence{}
	for token := range strings.FieldsSeq(text) {
		f := strings.Split(token, "/")
		head, _ := strconv.Atoi(f[2])
		s.Forms, s.Tags = append(s.Forms, f[0]), append(s.Tags, f[1])
		s.Heads, s.Relations = append(s.Heads, head-1), append(s.Relations, f[3])
	}
	return New(s, convention)
}

func TestConventionsAgree(t *testing.T) {
	for convention, text := range map[data.Convention]string{
		data.UD:        "old/JJ/2/amod maps/NNS/6/nsubj:pass of/IN/4/case Rome/NNP/2/nmod were/VBD/6/aux:pass found/VBN/0/root and/CC/8/cc sold/VBN/6/conj ././6/punct to/IN/11/case us/PRP/8/obl",
		data.Stanford:  "old/JJ/2/amod maps/NNS/6/nsubjpass of/IN/2/prep Rome/NNP/3/pobj were/VBD/6/auxpass found/VBN/0/null and/CC/6/cc sold/VBN/6/conj ././6/punct",
		data.CoNLL2009: "old/JJ/2/NMOD maps/NNS/5/SBJ of/IN/2/NMOD Rome/NNP/3/PMOD were/VBD/0/ROOT found/VBN/5/VC and/CC/6/COORD sold/VBN/7/CONJ ././5/P",
	} {
		tree := parse(convention, text)
		phrase := tree.SpanHead(data.Span{{Start: 2, End: 4}})
		for name, ok := range map[string]bool{
			"recognised":  Recognise([]data.Sentence{*tree.Sentence}) == convention,
			"subject":     tree.Subject(5) == 1 && tree.Subject(4) == 1 && tree.Subject(7) == None,
			"voice":       tree.Voice(5) == "passive" && tree.Voice(7) == "passive" && tree.Voice(4) == "active" && tree.Voice(1) == "none",
			"auxiliary":   tree.IsAuxiliary(4) && !tree.IsAuxiliary(5),
			"conjunct":    tree.IsConjunct(7) && !tree.IsConjunct(6) && tree.IsCoordinator(6) && tree.FirstConjunct(7) == 5,
			"punctuation": tree.IsPunctuation(8) && !tree.IsPunctuation(7),
			"preposition": tree.PrepositionObject(2) == 3 && tree.Preposition(phrase) == 2 && !tree.IsPreposition(3),
			"modifiers":   tree.Modifier(0) == Adjectival && tree.Modifier(phrase) == Prepositional && tree.Modifier(1) == NoModifier,
		} {
			if !ok {
				t.Errorf("%s: %s", convention, name)
			}
		}
	}
}

func TestPerfectIsActive(t *testing.T) {
	for convention, text := range map[data.Convention]string{
		data.UD:        "we/PRP/3/nsubj have/VBP/3/aux eaten/VBN/0/root and/CC/5/cc left/VBN/3/conj",
		data.CoNLL2009: "we/PRP/2/SBJ have/VBP/0/ROOT eaten/VBN/2/VC and/CC/3/COORD left/VBN/4/CONJ",
	} {
		if tree := parse(convention, text); tree.IsPassive(2) || tree.IsPassive(4) {
			t.Errorf("%s: passive", convention)
		}
	}
}

func TestCopula(t *testing.T) {
	tree := parse(data.UD, "she/PRP/4/nsubj is/VBZ/4/cop a/DT/4/det doctor/NN/0/root")
	if !tree.IsCopula(1) || tree.Copula(3) != 1 || tree.Subject(1) != 0 || !tree.IsClausal(0) || tree.IsClausal(2) {
		t.Error("the copula's clause is misread")
	}
}

func TestModifiers(t *testing.T) {
	for _, c := range []struct {
		convention data.Convention
		text       string
		token      int
		want       Modifier
	}{
		{data.UD, "men/NNS/0/root who/WP/3/nsubj left/VBD/1/acl:relcl", 2, Relative},
		{data.CoNLL2009, "men/NNS/0/ROOT who/WP/3/SBJ left/VBD/1/NMOD", 2, Relative},
		{data.UD, "plans/NNS/0/root to/TO/3/mark go/VB/1/acl", 2, NonFinite},
		{data.CoNLL2009, "plans/NNS/0/ROOT to/TO/1/NMOD go/VB/2/IM", 1, NonFinite},
		{data.Stanford, "rising/VBG/2/amod prices/NNS/0/null", 0, Verbal},
		{data.Stanford, "Ann/NNP/0/null dancer/NN/1/appos", 1, Appositive},
		{data.UD, "Ann/NNP/3/nmod:poss 's/POS/1/case hat/NN/0/root", 0, NoModifier},
	} {
		if got := parse(c.convention, c.text).Modifier(c.token); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}
