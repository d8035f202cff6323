// Package outside lets a system in any language take part in any task. The model
// "command" runs a program, and "predictions" scores files that were made
// elsewhere.
//
// Both name items by [data.ItemID]. Sentences go out as JSON Lines (see [Write]),
// and answers come back as JSON Lines, CSV, TSV or a tagger's column file.
//
// A program's work may have cost days, so it is not kept under the key of a step, which
// changes with our code. Each call of a program has a folder in the cache, named by a
// digest of the program's files and of the bytes that it is handed. The steps around it
// are cheap: they work out that name, and run the program only if the folder lacks its
// result.
package outside

import "reprise/systems/task"

// Models returns the models that every task has.
func Models() []task.ModelType {
	return []task.ModelType{
		task.NewModel[Trained]("command", "your own program, run on exported files", Command{}).AsCheap(),
		task.NewModel[task.Nothing]("predictions", "answers that were made elsewhere, read from files", Predictions{}).AsCheap(),
	}
}
