package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"reprise/data"
	"reprise/data/conllu"
	"reprise/data/tree"
	"reprise/systems/step"
)

// fromFiles replaces a corpus's syntax with the user's parses.
type fromFiles struct {
	corpus step.Step[*data.Corpus]
	files  []data.File
}

// A parse is a sentence of the user's files, with its place.
type parse struct {
	data.Sentence
	file data.File
	line int
}

func (f fromFiles) Compute(env *step.Env) (*data.Corpus, error) {
	corpus, err := f.corpus.Get(env)
	if err != nil {
		return nil, err
	}
	parses, err := readParses(f.files)
	if err != nil {
		return nil, err
	}
	byWords := map[string][]*parse{}
	for _, p := range parses {
		key := wordsKey(p.Forms)
		byWords[key] = append(byWords[key], p)
	}

	parsed, sentences := copyCorpus(corpus)
	var missing []*data.Sentence
	for _, s := range sentences {
		same := byWords[wordsKey(s.Forms)]
		if same == nil {
			missing = append(missing, s)
			continue
		}
		// Of several parses of the same words, the one with the sentence's ID wins.
		p := same[max(0, slices.IndexFunc(same, func(p *parse) bool { return p.ID == s.ID }))]
		if err := p.copyTo(s); err != nil {
			return nil, err
		}
	}
	if missing != nil {
		return nil, f.explain(missing, len(sentences), parses)
	}
	parsed.Convention = tree.Recognise(parsed.Train)
	env.Notef("The trees of syntax_files were read in the %s convention.", parsed.Convention)
	return parsed, nil
}

func readParses(files []data.File) ([]*parse, error) {
	var parses []*parse
	for _, file := range files {
		err := conllu.Scan(file, func(b *conllu.Block) error {
			s, err := b.Sentence("parse", file)
			parses = append(parses, &parse{s, file, b.Line})
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return parses, nil
}

// copyTo leaves a sentence its own tags and lemmas where the parse has none.
func (p *parse) copyTo(s *data.Sentence) error {
	if p.Heads == nil {
		return p.file.Errorf(p.line, "the sentence has no tree; fill in the fields HEAD and DEPREL")
	}
	s.Heads, s.Relations = p.Heads, p.Relations
	if p.Tags != nil {
		s.Tags = p.Tags
	}
	if s.Tags == nil {
		return p.file.Errorf(p.line, "the sentence has no tags, here or in the corpus; fill in the field XPOS or UPOS")
	}
	if p.Lemmas != nil {
		s.Lemmas = p.Lemmas
	}
	if s.Lemmas == nil {
		s.Lemmas = lowerCased(s.Forms)
	}
	return nil
}

// explain names the first sentence without a parse. The usual cause is a parser
// that tokenised the text anew, so a parse with the same letters is pointed out.
func (f fromFiles) explain(missing []*data.Sentence, total int, parses []*parse) error {
	s := missing[0]
	count := fmt.Sprintf("%d of the corpus's %d sentences have no parse", len(missing), total)
	wanted := letters(s.Forms)
	for _, p := range parses {
		if wanted == "" || letters(p.Forms) != wanted {
			continue
		}
		i := 0
		for i+1 < min(len(s.Forms), len(p.Forms)) && plainWord(s.Forms[i]) == plainWord(p.Forms[i]) {
			i++
		}
		return p.file.Errorf(p.line, "this is sentence %s with other tokens: from word %d it has %q where the corpus has %q; make the parser keep the corpus's tokens (%s)",
			s.ID, i+1, excerpt(p.Forms[i:], 3), excerpt(s.Forms[i:], 3), count)
	}
	return f.files[0].Errorf(0, "no sentence of syntax_files has the words of %s, %q; parse every sentence of every split (%s)", s.ID, excerpt(s.Forms, 12), count)
}

func excerpt(words []string, n int) []string { return words[:min(n, len(words))] }

// letters returns what no tokeniser changes.
func letters(forms []string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, wordsKey(forms))
}
