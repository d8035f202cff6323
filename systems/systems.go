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
	"reprise/systems/transformer"
)

// Code is the source of every system, from which the runner derives the keys of
// their steps.
//
//go:embed *
var Code embed.FS

// Tasks returns the shipped tasks.
func Tasks() []task.Type {
	return []task.Type{
		with(sequence.Type(), transformer.ForWords()),
		restrict.Type(),
		frames.Type(),
		roles.Type(),
		syntax.TaggingType(),
		syntax.ParsingType(),
		with(classify.Type(), transformer.ForTexts()),
	}
}

func with(t task.Type, model task.ModelType) task.Type {
	t.Models = append(t.Models, model)
	return t
}
