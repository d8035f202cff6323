package propbank

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/markup"
)

// ReadLexicon reads the rolesets of verbs from frames/. A roleset's roles are
// its numbered arguments, and its units are the first words of its verbal
// aliases: "give_up.07" is a frame of "give.v".
func ReadLexicon(ctx context.Context, source data.Source, workers int) (*data.Lexicon, error) {
	files, err := markup.Files(source, "frames")
	if err != nil {
		return nil, err
	}
	framesets, err := markup.ReadEach(ctx, workers, files, readFrameset)
	if err != nil {
		return nil, err
	}
	frames := slices.Concat(framesets...)
	if len(frames) == 0 {
		return nil, source.File("frames").Errorf(0, "found no roleset of a verb; fetch PropBank's frame files")
	}
	slices.SortStableFunc(frames, func(a, b data.Frame) int { return strings.Compare(a.Name, b.Name) })
	return &data.Lexicon{Frames: slices.CompactFunc(frames, func(a, b data.Frame) bool { return a.Name == b.Name })}, nil
}

func readFrameset(file data.File) ([]data.Frame, error) {
	// The files of release 2.1.5, which OntoNotes follows, have no aliases, and one file for each part of speech.
	ofVerb := strings.HasSuffix(file.Name, "-v.xml")
	var frames []data.Frame
	var lemma string
	addUnit := func(alias string) {
		first, _, _ := strings.Cut(strings.ReplaceAll(strings.TrimSpace(alias), " ", "_"), "_")
		f, unit := &frames[len(frames)-1], data.Unit{Name: Unit(first)}
		if !slices.Contains(f.Units, unit) {
			f.Units = append(f.Units, unit)
		}
	}
	err := markup.Scan(file, "frameset", func(e *markup.Element) {
		switch {
		case e.Is("predicate"):
			lemma = e.Attr("lemma")
		case e.Is("roleset"):
			frames = append(frames, data.Frame{Name: e.Need("id"), Definition: e.Attr("name")})
			if ofVerb {
				addUnit(lemma)
			}
		case frames == nil:
		case e.Is("alias") && e.Attr("pos") == "v":
			addUnit(e.Text())
		case e.Is("role"):
			number := strings.ToUpper(e.Attr("n"))
			f, role := &frames[len(frames)-1], data.Role{Name: "ARG" + number, Type: data.Core}
			if isNumbered(number) && !slices.Contains(f.Roles, role) {
				f.Roles = append(f.Roles, role)
			}
		}
	})
	return slices.DeleteFunc(frames, func(f data.Frame) bool { return f.Units == nil }), err
}

// isNumbered reports whether a role's attribute n names a core argument: a digit,
// or A. Modifiers are spelt in several ways, and release 2.1.5 has empty roles.
func isNumbered(n string) bool {
	return len(n) == 1 && strings.Contains("0123456789A", n)
}

// MissingRolesets returns a note on the rolesets that a split uses and the lexicon
// lacks, or "" if there is none. Many of them are a sign of frame files from
// another release than the annotation's.
func MissingRolesets(split string, sentences []data.Sentence, lexicon *data.Lexicon) string {
	var missing []string
	for _, s := range sentences {
		for _, answer := range s.Answers {
			if lexicon.Frame(answer.Label) == nil {
				missing = append(missing, answer.Label)
			}
		}
	}
	if len(missing) == 0 {
		return ""
	}
	return fmt.Sprintf("The frame files lack the rolesets of %d %s predicates, such as %s.", len(missing), split, missing[0])
}
