package data

import (
	"slices"
	"strings"
)

// A Lexicon lists FrameNet's frames or PropBank's rolesets, sorted by name.
type Lexicon struct {
	Frames []Frame
}

// A Frame has roles, and lexical units that evoke it.
type Frame struct {
	Name       string
	Definition string
	Roles      []Role
	Units      []Unit
}

// A Role is a frame element or a numbered argument.
type Role struct {
	Name string
	Type string // FrameNet's core type; every role of a roleset is Core
}

// Core is the type of the roles that are essential to their frame.
const Core = "Core"

// A Unit is an entry of the lexicon, such as "buy.v" under Commerce_buy.
type Unit struct {
	Name string
	// Exemplified says that the release annotates the entry outside its full
	// text too: it has more annotated sentences than manual full-text annotations.
	Exemplified bool
}

// Frame returns the frame of that name, or nil.
func (l *Lexicon) Frame(name string) *Frame {
	i, ok := slices.BinarySearchFunc(l.Frames, name, func(f Frame, name string) int {
		return strings.Compare(f.Name, name)
	})
	if !ok {
		return nil
	}
	return &l.Frames[i]
}
