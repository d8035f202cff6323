package roles

import (
	"reprise/data"
	"reprise/systems/task"
)

// Classes implements [task.ClassFinder]: an answer names a frame and roles.
func (t Task) Classes(_ *data.Item, answer data.Answer) []task.Class {
	var classes []task.Class
	if t.Scorer != CoNLL2005 {
		classes = task.LabelClasses(answer)
	}
	for _, argument := range answer.Arguments {
		classes = append(classes, task.Class{Kind: task.RoleClass, Name: argument.Role})
	}
	return classes
}
