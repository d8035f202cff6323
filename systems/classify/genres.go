package classify

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
	"reprise/systems/step"
	"reprise/systems/task"
)

// readGenres labels each sentence of the English Web Treebank with its genre.
//
// The genre is the first word of the sentence's ID and of its document's, and the
// files are sorted by it. So the names are replaced by digests, and the documents
// are put in the order of those.
type readGenres struct{ splits task.Splits }

func (r readGenres) Compute(*step.Env) (*data.Corpus, error) {
	return r.splits.Read(func(_ string, f data.File) ([]data.Sentence, error) {
		var texts []data.Sentence
		err := conllu.Scan(f, func(b *conllu.Block) error {
			id := b.Value("sent_id")
			genre, _, ok := strings.Cut(id, "-")
			s := newText(b.Value("text"))
			if !ok || s.Items == nil {
				return f.Errorf(b.Line, "the sentence lacks its text, or a sent_id that starts with its genre; fetch the treebank again")
			}
			s.ID, s.Document, s.Answers = disguise(id), disguise(cmp.Or(b.Document, id)), []data.Answer{{Label: genre}}
			texts = append(texts, s)
			return nil
		})
		slices.SortStableFunc(texts, func(a, b data.Sentence) int { return strings.Compare(a.Document, b.Document) })
		return texts, err
	})
}

func disguise(name string) string {
	digest := sha256.Sum256([]byte(name))
	return "x" + hex.EncodeToString(digest[:6]) // the letter keeps a spreadsheet from reading a number
}
