package experiments

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

// A Position is where a key or a value was written.
type Position struct {
	File string // a path, or the --set argument
	Line int    // zero for an argument
	Dir  string // from which a relative path starts
}

func (p Position) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// An Error is a fault in an experiment file or in an override.
type Error struct {
	At      Position
	Message string
	Cause   error
}

func (e *Error) Error() string { return e.At.String() + ": " + e.Message }
func (e *Error) Unwrap() error { return e.Cause }

// Errorf returns an [Error] at p.
func (p Position) Errorf(format string, args ...any) *Error {
	return &Error{At: p, Message: fmt.Sprintf(format, args...)}
}

func (p Position) unknown(what, found string, choices []string) error {
	return p.Errorf("unknown %s %q%s", what, found, Suggest(found, choices))
}

// Suggest returns a clause that names the choice nearest to what was found, or
// all the choices if none is near.
func Suggest(found string, choices []string) string {
	if len(choices) == 0 {
		return ""
	}
	best, least := "", min(3, 1+len(found)/4)+1
	for _, choice := range choices {
		lower := strings.ToLower(found)
		distance := levenshtein.ComputeDistance(lower, strings.ToLower(choice))
		if len(found) >= 4 && strings.Contains(choice, lower) {
			distance = min(distance, 2)
		}
		if distance < least && found != "" {
			best, least = choice, distance
		}
	}
	if best != "" {
		return fmt.Sprintf("; did you mean %q?", best)
	}
	return "; the choices are " + strings.Join(choices, ", ")
}
