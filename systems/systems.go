// Package systems lists the tasks that reprise ships, each with its models.
package systems

import (
	"embed"

	"reprise/systems/classify"
	"reprise/systems/frames"
	"reprise/systems/restrict"
	"reprise/systems/roles"
	"reprise/systems/sequence"
	"reprise/systems/syntax"
	"reprise/systems/task"
)

// Code is the source of every system, from which the runner derives the keys of
// their steps.
//
//go:embed *
var Code embed.FS

// Tasks returns the shipped tasks.
func Tasks() []task.Type {
	return []task.Type{
		sequence.Type(),
		restrict.Type(),
		frames.Type(),
		roles.Type(),
		syntax.TaggingType(),
		syntax.ParsingType(),
		classify.Type(),
	}
}
