// Package framenet reads releases 1.5 and 1.7 of the Berkeley FrameNet.
//
// A release has three folders. frame/ is the lexicon. fulltext/ holds running
// text in which every target is annotated; [Read] gives it as a corpus, and
// [Entities] gives its names. lu/ holds example sentences for each lexical
// unit; see [ExampleText] and [Examples]. The release has no trees: [Join] adds
// those that Das and Smith (2012) published.
//
// FrameNet marks spans by character. Its text is already tokenised, so tokens
// are what white space separates, and a span is the tokens that it touches.
package framenet

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/markup"
)

// Read reads the lexicon and the full text.
//
// Each target is an item whose Type is its lexical unit. Where a span is
// annotated twice the later annotation counts, and the earlier is Unscored. An
// answer has one argument for each role, with a range for each piece as it was
// annotated. Null instantiations and layers of rank above 1 are left out.
// Sentences without a target are kept.
func Read(ctx context.Context, source data.Source, split Split, workers int) (*data.Corpus, error) {
	documents, err := readFullText(ctx, source, workers)
	if err != nil {
		return nil, err
	}
	manual := map[entry]int{}
	for _, d := range documents {
		for _, s := range d.sentences {
			for _, a := range s.annotations {
				if a.manual {
					manual[a.entry]++
				}
			}
		}
	}
	corpus := &data.Corpus{}
	if corpus.Lexicon, err = readLexicon(ctx, source, workers, manual); err != nil {
		return nil, err
	}

	found, faulty := map[string]bool{}, 0
	for _, d := range documents {
		found[d.name] = true
		var into string
		switch {
		case slices.Contains(split.Test, d.name):
			into = data.Test
		case slices.Contains(split.Dev, d.name):
			into = data.Dev
		case split.Train == nil || slices.Contains(split.Train, d.name):
			into = data.Train
		default:
			corpus.Notes = append(corpus.Notes, fmt.Sprintf("FrameNet's document %s is in no split and was left out.", d.name))
			continue
		}
		for i, s := range d.sentences {
			s.markUnseenByDas(split.unseenByDas[d.sentenceID(i)])
			sentence, skipped := s.convert()
			sentence.ID, sentence.Document = d.sentenceID(i), d.name
			faulty += skipped
			if len(sentence.Forms) > 0 {
				corpus.Set(into, append(corpus.Split(into), sentence))
			}
		}
	}
	for i, names := range [][]string{split.Train, split.Dev, split.Test} {
		name := []string{data.Train, data.Dev, data.Test}[i]
		if len(corpus.Split(name)) == 0 {
			return nil, source.File("fulltext").Errorf(0, "found none of the %s documents; fetch the whole release", name)
		}
		missing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return found[name] })
		if len(missing) > 0 {
			corpus.Cautions = append(corpus.Cautions, fmt.Sprintf(
				"The figures are not comparable with those on the whole release, since this copy of FrameNet lacks %d of the %d %s documents: %s.",
				len(missing), len(names), name, strings.Join(missing, ", ")))
		}
	}
	if faulty > 0 {
		corpus.Notes = append(corpus.Notes, fmt.Sprintf("%d of FrameNet's targets and roles mark no word of their sentence and were left out.", faulty))
	}
	return corpus, nil
}

// A document is one file of fulltext/ or lu/.
type document struct {
	name      string
	sentences []sentence
}

func (d *document) sentenceID(i int) string { return fmt.Sprintf("%s-%d", d.name, i+1) }

func documentName(file data.File) string { return strings.TrimSuffix(path.Base(file.Name), ".xml") }

func readFullText(ctx context.Context, source data.Source, workers int) ([]document, error) {
	files, err := markup.Files(source, "fulltext")
	if err != nil {
		return nil, err
	}
	return markup.ReadEach(ctx, workers, files, func(file data.File) (document, error) {
		return readDocument(file, "fullTextAnnotation")
	})
}
