// Package plainframes reads frame-annotated sentences, lexicons and lists of
// lexical units in forms that are easy to type.
//
// A sentence is a line of tokens, or a CoNLL-U block if it has syntax, with a
// comment for each target. Empty lines part the sentences.
//
//	The farmer bought a cow .
//	# target = 3 buy.v Buying Buyer=1-2 Goods=4-5
//
// A target gives its span, its lexical unit, its frame, and its roles with their
// spans. Spans count tokens from 1, as in 3, 2-4 and 2-4,7. PropBank is written
// alike, with a roleset as the frame.
package plainframes

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"reprise/data"
	"reprise/data/conllu"
)

// Read returns the sentences of a file, with an item for each target. The item's
// Type is the lexical unit. Frames and roles must be those of the lexicon, unless
// it is nil. A sentence without a sent_id is named after the split.
func Read(split string, f data.File, lexicon *data.Lexicon) ([]data.Sentence, error) {
	return read(split, f, func(a data.Answer) error { return checkAnswer(a, lexicon) })
}

// ReadUnlabelled is [Read] for new text: a target needs only its span, and the
// sentences have no answers. One word after the span is the item's Type whatever
// its form, so that it may be a modifier's type; the task must check it.
func ReadUnlabelled(split string, f data.File) ([]data.Sentence, error) {
	sentences, err := read(split, f, func(data.Answer) error { return nil })
	for i := range sentences {
		sentences[i].Answers = nil
	}
	return sentences, err
}

func read(split string, f data.File, check func(data.Answer) error) ([]data.Sentence, error) {
	var sentences []data.Sentence
	err := scan(f, conllu.WithSentences(split, f, func(b *conllu.Block, s data.Sentence) error {
		var others []conllu.Comment
		for _, c := range b.Comments {
			text, ok := targetText(c.Text)
			if !ok {
				others = append(others, c)
				continue
			}
			item, answer, err := parseTarget(text, len(s.Forms))
			if err == nil {
				err = check(answer)
			}
			if err != nil {
				return f.Errorf(c.Line, "%v", err)
			}
			s.Items, s.Answers = append(s.Items, item), append(s.Answers, answer)
		}
		s.Comments = conllu.Pairs(others)
		sentences = append(sentences, s)
		return nil
	}))
	return sentences, err
}

// A paragraph is the lines between two empty ones.
type paragraph struct {
	comments []conllu.Comment
	lines    []line // all that are not comments
	target   int    // the line of its first target, if it has one
}

type line struct {
	number int
	text   string
}

// firstRow matches the row that opens a CoNLL-U sentence: fields between tabs,
// or ten fields between spaces with a blank one among them.
var firstRow = regexp.MustCompile(`^1(-\d+)?(\t.*){3}|^1(-\d+)?( +\S+){4,8} +_( |$)`)

// IsMarkup reports whether a line shows that its file is in this format and not
// prose: it opens a CoNLL-U sentence, or is a target, even a mistyped one, or an ID.
func IsMarkup(line string) bool {
	line = strings.TrimSpace(line)
	comment, isComment := strings.CutPrefix(line, "#")
	comment = strings.TrimSpace(comment)
	return firstRow.MatchString(line) || isComment && (markupComment.MatchString(comment) || isNearTarget(comment))
}

// isNearTarget spares most lines the pattern, which needs the dot of a lexical unit.
func isNearTarget(text string) bool {
	return strings.Contains(text, ".") && nearTarget.MatchString(text)
}

var markupComment = regexp.MustCompile(`(?i)^((sent_id|target)\s*=|target\s*:?\s*\d)`)

// scan calls each with every sentence. The first one says whether the file holds
// CoNLL-U or lines of tokens.
func scan(f data.File, each func(*conllu.Block) error) error {
	paragraphs, err := readParagraphs(f)
	if err != nil {
		return err
	}
	first := slices.IndexFunc(paragraphs, func(p paragraph) bool { return len(p.lines) > 0 })
	if first >= 0 && firstRow.MatchString(paragraphs[first].lines[0].text) {
		return conllu.Scan(f, each)
	}
	count, document := 0, ""
	for _, p := range paragraphs {
		b := &conllu.Block{Comments: p.comments}
		document = cmp.Or(b.Value("newdoc id"), b.Value("newdoc"), document)
		for k, l := range p.lines {
			tokens := strings.Fields(l.text)
			switch {
			case firstRow.MatchString(l.text):
				return f.Errorf(l.number, "found a CoNLL-U row after a line of tokens; write all of a file's sentences in one way, and start a title with #")
			case k > 0 && p.target > 0:
				return f.Errorf(l.number, "found a second line of tokens beside the target of line %d; put an empty line between sentences, and start a title with #", p.target)
			case strings.ContainsFunc(l.text, isOddSpace):
				return f.Errorf(l.number, "found a no-break or other special space, which leaves the tokens' numbers in doubt; put a plain space between tokens, and _ inside one")
			case len(tokens) > data.MaxSentenceTokens:
				return f.Errorf(l.number, "the sentence is longer than the limit of %d words; split it", data.MaxSentenceTokens)
			}
			count++
			b.Line, b.Number, b.Document = l.number, count, document
			b.Rows = rows(tokens)
			if err := each(b); err != nil {
				return err
			}
			b = &conllu.Block{}
		}
	}
	return nil
}

func isOddSpace(r rune) bool { return unicode.IsSpace(r) && r != ' ' && r != '\t' }

// rows returns CoNLL-U rows that have nothing but forms.
func rows(tokens []string) []conllu.Row {
	rows := make([]conllu.Row, len(tokens))
	for i, token := range tokens {
		rows[i].Fields = slices.Repeat([]string{conllu.Blank}, conllu.Fields)
		rows[i].Fields[conllu.ID], rows[i].Fields[conllu.Form] = strconv.Itoa(i+1), token
	}
	return rows
}

// readParagraphs also makes sure that no target is lost or joins the wrong sentence.
func readParagraphs(f data.File) ([]paragraph, error) {
	paragraphs := []paragraph{{}}
	err := f.Lines(func(number int, text string) error {
		p := &paragraphs[len(paragraphs)-1]
		text = strings.TrimSpace(text)
		comment, isComment := strings.CutPrefix(text, "#")
		comment = strings.TrimSpace(comment)
		_, isTarget := targetText(comment)
		switch {
		case text == "":
			paragraphs = append(paragraphs, paragraph{})
		case (!isComment || !isTarget) && isNearTarget(comment):
			return f.Errorf(number, "found %s, which looks like a target; start it with \"# target =\"", strconv.Quote(text))
		case !isComment:
			p.lines = append(p.lines, line{number, text})
		default:
			p.comments = append(p.comments, conllu.Comment{Line: number, Text: comment})
			if isTarget {
				p.target = cmp.Or(p.target, number)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for _, p := range paragraphs {
		if p.target > 0 && len(p.lines) == 0 {
			return nil, f.Errorf(p.target, "the target has no sentence; leave no empty line between a sentence and its targets")
		}
	}
	return paragraphs, nil
}
