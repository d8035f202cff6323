// Package systems lists the tasks that reprise ships, each with its models.
package systems

import (
	"embed"
	"fmt"
	"slices"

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

func with(t task.Type, models ...task.ModelType) task.Type {
	t.Models = slices.Concat(t.Models, models)
	return t
}

// TasksWith returns the shipped tasks, with further models for one of them. A model of
// frames also joins the task roles. It panics if there is no task of that name.
func TasksWith(taskName string, models ...task.ModelType) []task.Type {
	tasks, found := Tasks(), false
	for i, t := range tasks {
		switch {
		case t.Name == taskName:
			tasks[i] = with(t, models...)
			found = true
		case t.Name == "roles" && taskName == "frames":
			tasks[i] = roles.Type(models...)
		}
	}
	if !found {
		panic(fmt.Sprintf(`there is no task %q; "reprise list" shows the tasks`, taskName))
	}
	return tasks
}
