package frames

import (
	"slices"
	"testing"

	"reprise/systems/task"
)

func modelType(t *testing.T, name string) task.ModelType {
	t.Helper()
	models := Type().Models
	return models[slices.IndexFunc(models, func(m task.ModelType) bool { return m.Name == name })]
}
