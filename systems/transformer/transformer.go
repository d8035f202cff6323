// Package transformer fine-tunes a pretrained encoder from Hugging Face.
//
// The network is in Python, under python/. It is an outside program that we ship, and
// speaks the same protocol as a user's program. This package holds its settings, and
// checks before anything trains that Python can run it.
package transformer

import (
	"embed"
	"encoding/json"
	"io/fs"
	"maps"
	"slices"

	"reprise/data"
	"reprise/systems/outside"
	"reprise/systems/step"
	"reprise/systems/task"
)

//go:embed python/finetune.py python/network.py python/pieces.py python/training.py
var embedded embed.FS

// ForTexts returns the model for a task whose items are whole texts.
func ForTexts() task.ModelType { return modelType(false) }

// ForWords returns the model for a task whose items are tokens.
func ForWords() task.ModelType { return modelType(true) }

func modelType(perWord bool) task.ModelType {
	defaults := Model{
		Revision: "main",
		Epochs:   5, Patience: 2, BatchSize: 32, LearningRate: 5e-5, HeadLearningRate: 5e-3,
		Warmup: 0.1, WeightDecay: 0.01, MaxLength: 256,
		perWord: perWord,
	}
	const help = "a pretrained encoder from Hugging Face, fine-tuned with PyTorch"
	return task.NewModel[outside.Trained]("transformer", help, defaults, citations...).AsCheap()
}

// Model is the settings of the model.
type Model struct {
	Pretrained
	Training
	outside.Resources
	Dir task.Dir `key:"-"`

	perWord bool
	origin  string // of the model and the packages, for the methods section
	program outside.Program
}

// Training is the settings that the Python side reads by these names.
type Training struct {
	Epochs           int     `toml:"epochs" json:"epochs" min:"1" help:"the maximum number of passes over the training data; the learning rate reaches 0 after the last"`
	Patience         int     `toml:"patience" json:"patience" min:"1" help:"stop after this many epochs without a better score on dev"`
	BatchSize        int     `toml:"batch_size" json:"batch_size" min:"1" help:"the number of texts or sentences in one update"`
	LearningRate     float64 `toml:"learning_rate" json:"learning_rate" min:"0" help:"AdamW's highest rate for the encoder"`
	HeadLearningRate float64 `toml:"head_learning_rate" json:"head_learning_rate" above:"0" help:"AdamW's highest rate for the new layer on top of the encoder"`
	Warmup           float64 `toml:"warmup" json:"warmup" min:"0" max:"1" help:"the share of the epochs over which the rates rise from 0"`
	WeightDecay      float64 `toml:"weight_decay" json:"weight_decay" min:"0" help:"AdamW's weight decay"`
	MaxLength        int     `toml:"max_length" json:"max_length" min:"8" help:"the maximum number of word pieces in one input, if the encoder takes as many; a longer text is cut, and a longer sentence of words to label is read in overlapping windows"`
}

// options is all that the Python side is told.
type options struct {
	Training
	Pretrained string `json:"pretrained"`
	Revision   string `json:"revision"`
	PerWord    bool   `json:"per_word"`
	// Threads is an option, and so part of the key, since it changes how sums are rounded.
	Threads int `json:"threads"`
}

// Needs implements [step.Demanding].
func (m *Model) Needs() step.Needs {
	needs := m.Resources.Needs()
	needs.GPUIfAny = m.GPUs == 0
	return needs
}

// Prepare checks Python, its packages and the pretrained model.
func (m *Model) Prepare(plan *task.Plan) error {
	if err := m.Check(); err != nil {
		return err
	}
	found, err := m.Locate(plan, string(m.Dir))
	if err != nil {
		return err
	}
	scripts, err := fs.Sub(embedded, "python")
	if err != nil {
		return err
	}
	own := outside.File{Program: plan.Program("the transformer's Python program", digestOfScripts(embedded))}
	line := func(arguments ...string) outside.Line {
		words := append([]string{"python", "{scripts}/finetune.py"}, arguments...)
		return outside.Line{Executable: found.Python, Words: words, Files: append(slices.Clone(found.Files), own)}
	}
	m.origin = found.Description
	m.program = outside.Program{
		Fitting:    line("fit", "{train}", "{dev}", "{model}", "{settings}"),
		Predicting: line("predict", "{model}", "{test}", "{predictions}", "{settings}"),
		Seed:       plan.Seed(), Resources: m.Resources, Dir: string(m.Dir), Scripts: scripts,
	}
	m.program.DeclareData(plan)
	m.program.Options, err = options{m.Training, found.Source, found.Revision, m.perWord, max(1, m.Cores)}.list()
	return err
}

// Fit implements [task.Model].
func (m *Model) Fit(env *step.Env, _ *data.Dataset) (outside.Trained, error) {
	env.Notef("The transformer fine-tunes %s.", m.origin)
	CautionPretrained(env, m.Name)
	return m.program.Fit(env)
}

// Predict implements [task.Model].
func (m *Model) Predict(env *step.Env, trained outside.Trained, blind *data.Dataset) ([][]data.Answer, error) {
	return m.program.Predict(env, trained, blind)
}

func (o options) list() (task.Options, error) {
	text, err := json.Marshal(o)
	if err != nil {
		return nil, err
	}
	var values map[string]json.RawMessage
	err = json.Unmarshal(text, &values)
	var list task.Options
	for _, key := range slices.Sorted(maps.Keys(values)) {
		list = append(list, task.Option{Key: key, JSON: string(values[key])})
	}
	return list, err
}

func digestOfScripts(scripts embed.FS) string {
	// Embedded files can always be read.
	names, _ := fs.Glob(scripts, "python/*")
	texts := make([][]byte, len(names))
	for i, name := range names {
		texts[i], _ = scripts.ReadFile(name)
	}
	return digest(texts...)
}

var citations = []string{`@inproceedings{wolf-etal-2020-transformers,
  author    = {Thomas Wolf and Lysandre Debut and Victor Sanh and Julien Chaumond and Clement Delangue and others},
  title     = {Transformers: State-of-the-Art Natural Language Processing},
  booktitle = {Proceedings of the 2020 Conference on Empirical Methods in Natural Language Processing: System Demonstrations},
  pages     = {38--45},
  year      = {2020},
}`}
