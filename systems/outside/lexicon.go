package outside

import (
	"io"

	"reprise/data"
)

type frameJSON struct {
	Frame      string     `json:"frame"`
	Definition string     `json:"definition"`
	Roles      []roleJSON `json:"roles"`
	Units      []string   `json:"units"`
}

type roleJSON struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

// writeLexicon writes a line for each frame, without the units that the setup
// withholds from these sentences.
func writeLexicon(w io.Writer, d *data.Dataset) error {
	withheld := unitsOf(d, true)
	return writeFrames(w, d.Lexicon, func(unit string) bool { return !withheld[unit] })
}

// writeTrainingLexicon writes only the units that the training sentences have. A fit does
// not know which other units a setup will withhold, and so must not learn any of them.
func writeTrainingLexicon(w io.Writer, train *data.Dataset) error {
	seen := unitsOf(train, false)
	return writeFrames(w, train.Lexicon, func(unit string) bool { return seen[unit] })
}

// unitsOf returns the lexical units of the items that are unseen, or of those that are not.
func unitsOf(d *data.Dataset, unseen bool) map[string]bool {
	units := map[string]bool{}
	for i := range d.Sentences {
		for _, item := range d.Sentences[i].Items {
			if item.Unseen == unseen {
				units[item.Type] = true
			}
		}
	}
	return units
}

func writeFrames(w io.Writer, lexicon *data.Lexicon, isShown func(unit string) bool) error {
	if lexicon == nil {
		return nil
	}
	return writeLines(w, len(lexicon.Frames), func(i int) frameJSON {
		frame := &lexicon.Frames[i]
		out := frameJSON{frame.Name, frame.Definition, []roleJSON{}, []string{}}
		for _, role := range frame.Roles {
			out.Roles = append(out.Roles, roleJSON(role))
		}
		for _, unit := range frame.Units {
			if isShown(unit.Name) {
				out.Units = append(out.Units, unit.Name)
			}
		}
		return out
	})
}
