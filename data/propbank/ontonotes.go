package propbank

import (
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/markup"
)

// ReadOntoNotes reads the Wall Street Journal part of OntoNotes from
// nw/wsj/<section>/*gold_conll: sections 2 to 21 to train, 24 to develop and 23
// to test. The sentences have words alone, and the corpus has no lexicon yet.
// Once they are lemmatised, [NameUnits] gives the items their lexical units.
func ReadOntoNotes(ctx context.Context, source data.Source, workers int) (*data.Corpus, error) {
	corpus := &data.Corpus{}
	var missing []string
	for _, split := range []struct {
		name        string
		first, last int
	}{{data.Train, 2, 21}, {data.Dev, 24, 24}, {data.Test, 23, 23}} {
		var files []data.File
		for section := split.first; section <= split.last; section++ {
			names, _ := fs.Glob(source.FS, fmt.Sprintf("nw/wsj/%02d/[^.]*gold_conll", section))
			if names == nil {
				missing = append(missing, strconv.Itoa(section))
			}
			for i, name := range names {
				if i > 0 && documentOf(name) == documentOf(names[i-1]) {
					return nil, source.File(name).Errorf(0, "%s is the same document; keep the files of one release", path.Base(names[i-1]))
				}
				files = append(files, source.File(name))
			}
		}
		if files == nil {
			return nil, source.File(fmt.Sprintf("nw/wsj/%02d", split.first)).Errorf(0, "found no *gold_conll file; sections 02 to 21, 23 and 24 are needed")
		}
		documents, err := markup.ReadEach(ctx, workers, files, readWithWords)
		if err != nil {
			return nil, err
		}
		corpus.Set(split.name, slices.Concat(documents...))
	}
	if missing != nil {
		corpus.Cautions = append(corpus.Cautions, "This copy of OntoNotes lacks the training sections "+strings.Join(missing, ", ")+".")
	}
	return corpus, nil
}

func documentOf(name string) string {
	document, _, _ := strings.Cut(path.Base(name), ".")
	return document
}

// treebankWords undoes the Treebank's escapes.
var treebankWords = map[string]string{
	"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "/.": ".", "/?": "?",
}

func readWithWords(file data.File) ([]data.Sentence, error) {
	sentences, err := readColumns(file)
	if err != nil {
		return nil, err
	}
	for _, s := range sentences {
		for i, form := range s.Forms {
			if form == masked {
				return nil, file.Errorf(0, "the words are masked as %s; fill them in from the LDC's release with the shared task's skeleton2conll.sh", masked)
			}
			if plain, ok := treebankWords[form]; ok {
				s.Forms[i] = plain
			}
		}
	}
	return sentences, nil
}
