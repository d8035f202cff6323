package plainframes

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"reprise/data"
)

// coreTypes maps the keywords that list roles to FrameNet's core types.
var coreTypes = map[string]string{
	"core": data.Core, "core-unexpressed": "Core-Unexpressed",
	"peripheral": "Peripheral", "non-core": "Peripheral", "extra-thematic": "Extra-Thematic",
}

var keywordLine = regexp.MustCompile(`^([^\s:=]*)\s*[:=]?\s*(.*)$`)

// ReadLexicon reads frames, each from a "frame" line to the next:
//
//	frame: Buying
//	definition: A buyer gives money to get goods.
//	core: Buyer, Goods
//	peripheral: Seller, Time
//	units: buy.v, pick up.v
//
// Roles may also be core-unexpressed or extra-thematic. Units that are listed as
// "unexemplified" lack [data.Unit.Exemplified].
func ReadLexicon(f data.File) (*data.Lexicon, error) {
	lexicon := &data.Lexicon{}
	lines := map[string]int{}
	err := entries(f, func(number int, text string) error {
		m := keywordLine.FindStringSubmatch(text)
		keyword, value := strings.ToLower(m[1]), m[2]
		if keyword == "frame" || coreTypes[keyword] != "" {
			value = norm.NFC.String(value) // as every label is
		}
		switch {
		case keyword != "frame" && len(lines) == 0:
			return fmt.Errorf("found %q before any frame; start a frame as in \"frame: Buying\", and a comment with #", text)
		case keyword != "frame":
			return extend(&lexicon.Frames[len(lines)-1], keyword, value)
		case len(strings.Fields(value)) != 1:
			return fmt.Errorf("found the frame name %q; give one word, with _ for a space", value)
		case lines[value] > 0:
			return fmt.Errorf("the frame %s was already declared at line %d; join the two", value, lines[value])
		}
		lines[value] = number
		lexicon.Frames = append(lexicon.Frames, data.Frame{Name: value})
		return nil
	})
	if err != nil {
		return nil, err
	}
	if len(lines) == 0 {
		return nil, f.Errorf(0, "the lexicon holds no frame")
	}
	slices.SortFunc(lexicon.Frames, func(a, b data.Frame) int { return strings.Compare(a.Name, b.Name) })
	return lexicon, nil
}

// extend adds one line of the lexicon to its frame.
func extend(frame *data.Frame, keyword, value string) error {
	switch {
	case keyword == "definition":
		frame.Definition = strings.TrimSpace(frame.Definition + " " + value)
	case keyword == "units" || keyword == "unit" || keyword == "unexemplified":
		units, err := parseUnits(value)
		if err != nil {
			return err
		}
		for _, name := range units {
			if !slices.ContainsFunc(frame.Units, func(u data.Unit) bool { return u.Name == name }) {
				frame.Units = append(frame.Units, data.Unit{Name: name, Exemplified: keyword != "unexemplified"})
			}
		}
	case coreTypes[keyword] != "":
		for _, name := range strings.FieldsFunc(value, func(r rune) bool { return isSeparator(r) || unicode.IsSpace(r) }) {
			if slices.ContainsFunc(frame.Roles, func(r data.Role) bool { return r.Name == name }) {
				return fmt.Errorf("the frame %s already has the role %s; list each role once", frame.Name, name)
			}
			frame.Roles = append(frame.Roles, data.Role{Name: name, Type: coreTypes[keyword]})
		}
	default:
		return fmt.Errorf("found %q; a line starts with frame, definition, core, core-unexpressed, peripheral, extra-thematic, units, unexemplified or #", keyword)
	}
	return nil
}

// ReadUnits reads a list of lexical units, such as buy.v, parted by line ends,
// commas or spaces. It returns them sorted, each once.
func ReadUnits(f data.File) ([]string, error) {
	var all []string
	err := entries(f, func(_ int, text string) error {
		units, err := parseUnits(text)
		all = append(all, units...)
		return err
	})
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, f.Errorf(0, "the list holds no lexical unit")
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || r == '\t' }

func parseUnits(text string) ([]string, error) {
	var units []string
	for _, part := range strings.FieldsFunc(text, isSeparator) {
		words := strings.Fields(strings.Trim(part, `" `))
		for len(words) > 0 {
			unit, rest, ok := cutUnit(words)
			if !ok {
				return nil, fmt.Errorf("found %q where a lexical unit was due; give the lemma, a dot and the part of speech, as in buy.v", strings.Join(words, " "))
			}
			units, words = append(units, unit), rest
		}
	}
	return units, nil
}

// entries calls each with every line that is neither empty nor a comment, and
// adds the place to its error.
func entries(f data.File, each func(number int, text string) error) error {
	return f.Lines(func(number int, text string) error {
		if text = strings.TrimSpace(text); text == "" || text[0] == '#' {
			return nil
		}
		if err := each(number, text); err != nil {
			return f.Errorf(number, "%v", err)
		}
		return nil
	})
}
