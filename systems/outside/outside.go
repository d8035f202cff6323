// Package outside lets a system in any language take part in any task. The model
// "command" runs a program, and "predictions" scores files that were made
// elsewhere.
//
// Both name items by [data.ItemID]. Sentences go out as JSON Lines (see [Write]),
// and answers come back as JSON Lines, CSV or TSV, one for each item.
package outside

import "reprise/systems/task"

// Models returns the models that every task has.
func Models() []task.ModelType {
	return []task.ModelType{
		task.NewModel[task.Nothing]("command", "your own program, run on exported files", Command{}).AsCheap(),
		task.NewModel[task.Nothing]("predictions", "answers that were made elsewhere, read from files", Predictions{}).AsCheap(),
	}
}
