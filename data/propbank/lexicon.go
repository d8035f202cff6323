package propbank

import (
	"context"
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
	// OntoNotes' older files have no aliases, and one file for each part of speech.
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
			f, role := &frames[len(frames)-1], data.Role{Name: "ARG" + strings.ToUpper(e.Need("n")), Type: data.Core}
			if role.Name != "ARGM" && !slices.Contains(f.Roles, role) {
				f.Roles = append(f.Roles, role)
			}
		}
	})
	return slices.DeleteFunc(frames, func(f data.Frame) bool { return f.Units == nil }), err
}
