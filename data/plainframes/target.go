package plainframes

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"reprise/data"
)

const example = "# target = 3 buy.v Buying Buyer=1-2"

var (
	targetComment = regexp.MustCompile(`(?i)^target(?:\s*[=:]|\s+(\d))(.*)$`)
	// nearTarget matches a target whose keyword is misspelt or missing.
	nearTarget = regexp.MustCompile(`^(\pL+\s*[=:]?\s*)?\d[\d,-]*\s+(\pL+ )*\pL+\.(v|n|a|adv|prep)(\s|$)`)
	// unitEnd matches the last word of a lexical unit, which has its part of speech.
	unitEnd = regexp.MustCompile(`.\.[a-zA-Z]+$`)
	// looseSign matches the spaces that people type around the signs of a role.
	looseSign = regexp.MustCompile(`\s*=\s*|\d\s*[,–-]\s*\d`)
	// adjunct matches the PropBank labels that no roleset lists.
	adjunct = regexp.MustCompile(`^([RC]-|ARGM|AM-|ARGA$|ARG\d-)`)
)

func targetText(comment string) (text string, ok bool) {
	m := targetComment.FindStringSubmatch(comment)
	if m == nil {
		return "", false
	}
	return m[1] + m[2], true
}

// cutUnit takes a lexical unit, which may be several words, from the front.
func cutUnit(words []string) (unit string, rest []string, ok bool) {
	end := slices.IndexFunc(words, unitEnd.MatchString)
	if end < 0 {
		return "", words, false
	}
	lemma, pos, _ := strings.CutLast(strings.Join(words[:end+1], " "), ".")
	return lemma + "." + strings.ToLower(pos), words[end+1:], true
}

// parseTarget reads "span unit [frame [role=span]...]" for a sentence of n tokens.
// Where no frame follows, the unit may be any one word, or none.
func parseTarget(text string, n int) (item data.Item, answer data.Answer, err error) {
	words := strings.Fields(looseSign.ReplaceAllStringFunc(text, func(s string) string {
		return strings.Join(strings.Fields(s), "")
	}))
	if len(words) == 0 {
		return item, answer, errors.New("the target is empty; write it as in " + example)
	}
	if item.Span, err = data.ParseSpan(words[0], n); err != nil {
		return item, answer, err
	}
	unit, rest, ok := cutUnit(words[1:])
	switch {
	case !ok && len(words) <= 2:
		unit, rest = strings.Join(rest, ""), nil
	case !ok:
		return item, answer, errors.New("found no lexical unit after the span; give the lemma, a dot and the part of speech, as in " + example)
	}
	item.Type = unit
	if len(rest) > 0 && !strings.Contains(rest[0], "=") {
		answer.Label, rest = norm.NFC.String(rest[0]), rest[1:]
	}
	for _, word := range rest {
		role, place, ok := strings.Cut(word, "=")
		if !ok || role == "" {
			return item, answer, fmt.Errorf("found %q where a role was due; write it as in Buyer=1-2, with _ for a space in a name", word)
		}
		span, err := data.ParseSpan(strings.TrimRight(place, ",;"), n)
		if err != nil {
			return item, answer, fmt.Errorf("%s: %w", role, err)
		}
		answer.Arguments = append(answer.Arguments, data.Argument{Role: norm.NFC.String(role), Span: span})
	}
	return item, answer, nil
}

func checkAnswer(a data.Answer, lexicon *data.Lexicon) error {
	if a.Label == "" {
		return errors.New("the target has no frame; give it after the lexical unit, as in " + example)
	}
	if lexicon == nil {
		return nil
	}
	frame := lexicon.Frame(a.Label)
	if frame == nil {
		return fmt.Errorf("the lexicon has no frame %s; add it there, or mend its spelling and case", a.Label)
	}
	roles := make([]string, len(frame.Roles))
	for i, r := range frame.Roles {
		roles[i] = r.Name
	}
	for _, argument := range a.Arguments {
		if !slices.Contains(roles, argument.Role) && !adjunct.MatchString(argument.Role) {
			return fmt.Errorf("the frame %s has no role %s; add it to the lexicon, or use one of [%s]", a.Label, argument.Role, strings.Join(roles, ", "))
		}
	}
	return nil
}
