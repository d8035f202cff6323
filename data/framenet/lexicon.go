package framenet

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/markup"
)

// An entry is a lexical unit under one of its frames.
type entry struct{ unit, frame string }

// readLexicon reads frame/. manual counts the manual annotations of each entry
// in the full text, which the frame files' sentence counts include.
func readLexicon(ctx context.Context, source data.Source, workers int, manual map[entry]int) (*data.Lexicon, error) {
	files, err := markup.Files(source, "frame")
	if err != nil {
		return nil, err
	}
	frames, err := markup.ReadEach(ctx, workers, files, func(file data.File) (data.Frame, error) {
		return readFrame(file, manual)
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(frames, func(a, b data.Frame) int { return strings.Compare(a.Name, b.Name) })
	for i := 1; i < len(frames); i++ {
		if frames[i].Name == frames[i-1].Name {
			return nil, source.File("frame").Errorf(0, "two files define the frame %s; remove the copy", frames[i].Name)
		}
	}
	return &data.Lexicon{Frames: frames}, nil
}

func readFrame(file data.File, manual map[entry]int) (data.Frame, error) {
	var f data.Frame
	err := markup.Scan(file, "frame", func(e *markup.Element) {
		switch {
		case e.Is("frame"):
			f.Name = e.Need("name")
		case e.Is("definition") && e.In("frame"):
			f.Definition = plainDefinition(e.Text())
		case e.Is("FE") && e.In("frame"):
			f.Roles = append(f.Roles, data.Role{Name: e.Need("name"), Type: e.Need("coreType")})
		case e.Is("lexUnit"):
			f.Units = append(f.Units, data.Unit{Name: e.Need("name")})
		case e.Is("sentenceCount") && e.In("lexUnit"):
			unit := &f.Units[len(f.Units)-1]
			annotated, _ := e.Int("annotated")
			unit.Exemplified = annotated > manual[entry{unit.Name, f.Name}]
		}
	})
	return f, err
}

var (
	definitionExample = regexp.MustCompile(`(?s)<ex>.*?</ex>`)
	definitionTag     = regexp.MustCompile(`<[^>]*>`)
)

// plainDefinition drops a definition's markup, and its examples, which are
// annotated sentences.
func plainDefinition(marked string) string {
	text := definitionTag.ReplaceAllString(definitionExample.ReplaceAllString(marked, " "), "")
	return strings.Join(strings.Fields(text), " ")
}
