package propbank

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
)

// ReadEWT joins PropBank's skeletons of the English Web Treebank with the
// words, lemmas, tags and trees of UD 2.7, by document and sentence order. The
// split is PropBank's. A sentence of which the two count different numbers of
// words is left out and named in the notes. The corpus has no lexicon yet.
func ReadEWT(ctx context.Context, skeletons, ud data.Source) (*data.Corpus, error) {
	splits := []string{data.Train, data.Dev, data.Test}
	documents := map[string][]data.Sentence{}
	for _, split := range splits {
		sentences, err := conllu.Read(split, ud.File("en_ewt-ud-"+split+".conllu"))
		if err != nil {
			return nil, err
		}
		for _, s := range sentences {
			documents[s.Document] = append(documents[s.Document], s)
		}
	}
	corpus := &data.Corpus{Convention: data.UD}
	var unaligned []string
	absent := 0
	for _, split := range splits {
		list := skeletons.File("docs/evaluation/ewt." + split + ".txt")
		err := list.Lines(func(number int, line string) error {
			name := strings.TrimSuffix(strings.TrimSpace(line), ".conllu")
			if name == "" {
				return nil
			}
			file := skeletons.File("data/google/ewt/" + name + ".gold_skel")
			if _, err := fs.Stat(file.FS, file.Name); errors.Is(err, fs.ErrNotExist) {
				absent++
				return nil
			}
			annotated, err := readColumns(file)
			if err != nil {
				return err
			}
			genre, _, _ := strings.Cut(name, "/")
			document := genre + "-" + strings.TrimSuffix(path.Base(name), ".xml")
			words := documents[document]
			if len(words) != len(annotated) {
				return list.Errorf(number, "PropBank has %d sentences of %s and %s has %d; use release 2.7 of the treebank", len(annotated), document, ud.Path, len(words))
			}
			for k, s := range words {
				if len(s.Forms) != len(annotated[k].Forms) || s.Lemmas == nil {
					unaligned = append(unaligned, s.ID)
					continue
				}
				s.Items, s.Answers = annotated[k].Items, annotated[k].Answers
				corpus.Set(split, append(corpus.Split(split), s))
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
		corpus.Set(split, NameUnits(corpus.Split(split)))
	}
	// Release 2.7 differs in one sentence. Later releases split many words anew.
	const tolerated = 20
	if len(unaligned) > tolerated {
		return nil, ud.File(".").Errorf(0, "%d sentences, such as %s, are not tokenised as in PropBank; use release 2.7 of the treebank", len(unaligned), unaligned[0])
	}
	if unaligned != nil {
		corpus.Notes = append(corpus.Notes, fmt.Sprintf("Left out, since PropBank and UD tokenise them differently: %s.", strings.Join(unaligned, ", ")))
	}
	if absent > 0 {
		corpus.Notes = append(corpus.Notes, fmt.Sprintf("PropBank has no annotation for %d of the documents that its split lists.", absent))
	}
	return corpus, nil
}
