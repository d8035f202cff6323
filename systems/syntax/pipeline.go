package syntax

import (
	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
)

// A Pipeline is the settings of the tagger, the lemmatiser and the parser.
type Pipeline struct {
	Treebank     string    `toml:"treebank" help:"the corpus that the pipeline is trained on: ud-ewt-2.7 or sample"`
	TreebankFile data.File `toml:"treebank_file" help:"your own CoNLL-U training file, instead of treebank"`
}

func defaultPipeline() Pipeline { return Pipeline{Treebank: "ud-ewt-2.7"} }

func (Pipeline) apply(_ *step.Planner, read step.Step[*data.Corpus]) (step.Step[*data.Corpus], error) {
	return read, task.Errorf("syntax", "the pipeline is not built yet")
}

func (Pipeline) complete(_ *step.Planner, _ task.Corpus, text step.Step[*data.Dataset]) (step.Step[*data.Dataset], error) {
	return text, task.Errorf("syntax", "the pipeline is not built yet")
}
