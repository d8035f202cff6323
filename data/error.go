package data

import "fmt"

// An Error is a fault in an input file.
type Error struct {
	Path    string
	Line    int // from 1; zero if the fault has no line
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Path + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.Path, e.Line, e.Message)
}

// Errorf returns an [Error] at a line of the file. The message should say what
// was found and what to do.
func (f File) Errorf(line int, format string, args ...any) error {
	return &Error{Path: f.Path, Line: line, Message: fmt.Sprintf(format, args...)}
}
