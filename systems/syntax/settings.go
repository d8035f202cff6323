// Package syntax gives sentences their tags, lemmas and dependency trees.
//
// A task embeds [Settings], with which the user chooses the corpus's own syntax,
// a CoNLL-U file from any parser, or the pipeline of Hermann et al. (2014, §5.3):
// a CRF tagger and a beam-search arc-eager parser, with a lemmatiser, all trained
// on a treebank. The tagger and the parser can also be scored, as the tasks
// "tagging" and "parsing".
//
// A model is too sure of its own training sentences. Whatever is trained on its
// output therefore sees jack-knifed predictions: the treebank is cut into folds,
// and each is annotated by a model trained on the others.
package syntax

import (
	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
)

// The sources of syntax.
const (
	FromCorpus   = "corpus"
	FromPipeline = "pipeline"
	FromFile     = "file"
)

// Settings say where a task's syntax comes from. Start from [Defaults].
type Settings struct {
	Syntax      string      `toml:"syntax" oneof:"corpus,pipeline,file" help:"where tags, lemmas and trees come from: the corpus itself, our tagger and parser, or syntax_files"`
	SyntaxFiles []data.File `toml:"syntax_files" help:"UTF-8 CoNLL-U files with a parse of every sentence of the corpus, in any order"`
	Pipeline    Pipeline    `toml:"pipeline"`
}

// Defaults returns the settings that keep the corpus's own syntax.
func Defaults() Settings {
	return Settings{Syntax: FromCorpus, Pipeline: defaultPipeline()}
}

// Apply declares the corpus with the syntax that the settings ask for. Tokens,
// further columns, items and answers stay as they are.
func (s Settings) Apply(p *step.Planner, corpus task.Corpus) (task.Corpus, error) {
	switch s.Syntax {
	case FromPipeline:
		return s.Pipeline.apply(p, corpus)
	case FromFile:
		if len(s.SyntaxFiles) == 0 {
			return corpus, task.Errorf("syntax_files", `syntax = "file" needs the parses, as in syntax_files = ["parses.conllu"]`)
		}
		parsed := step.New(p, step.Reading, "syntax from files", fromFiles{corpus.Read, s.SyntaxFiles})
		return corpus.Then(func(split task.Split) step.Step[*data.Dataset] {
			return task.NewCategorisedCorpus(p, parsed, corpus.Categories, split.Name).Splits[0].Read
		}), nil
	}
	if len(s.SyntaxFiles) > 0 {
		return corpus, task.Errorf("syntax_files", `these parses would not be read; set syntax = "file", or syntax_files = []`)
	}
	return corpus, nil
}
