// Package encoder gives tokens vectors that depend on their sentence, from a pretrained
// encoder that is never trained further.
//
// A model nests [Settings] as "encoder", and calls Declare while it is prepared. It gets a
// [words.Source], as it would for a table of word vectors.
//
// The network is an outside program: ours for Hugging Face's models, or the user's. All that
// it writes stays in one folder of the cache, which is named by the program alone. There a
// sentence is found by its words, so it is encoded once for all systems, seeds, folds and
// splits, and no change to our Go code encodes it again.
package encoder

import (
	"errors"
	"slices"
	"strings"

	"reprise/systems/outside"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/transformer"
	"reprise/systems/words"
)

// Settings say where contextual vectors come from.
type Settings struct {
	transformer.Pretrained
	Layers    []int       `toml:"layers" min:"-1" max:"1000" help:"the layers whose vectors are joined: 0 is the input, 1 the first block's output, and -1 the last layer"`
	Precision string      `toml:"precision" oneof:"fastest,float32" help:"fastest computes in bfloat16 on a processor or GPU that has instructions for it"`
	Scale     float64     `toml:"scale" above:"0" max:"1000" help:"the length of a typical vector; in a model with l2, more gives the vectors more weight"`
	Command   []string    `toml:"command" help:"in place of pretrained, your own program and its arguments, in which {sentences}, {vectors}, {layers} and {cores} are filled in"`
	Inputs    []task.Path `toml:"inputs" key:"-" help:"further files and folders that your program reads; a change encodes again"`
	outside.Resources
}

// Defaults returns the settings with no encoder named.
func Defaults() Settings {
	return Settings{Revision: "main", Layers: []int{lastLayer}, Precision: "fastest", Scale: 4}
}

const lastLayer = -1

var commandSetting = outside.ToolSetting{
	Key: "command", Required: []string{"sentences", "vectors"}, Optional: []string{"layers", "cores"},
	Example: `["python3", "encode.py", "{sentences}", "{vectors}"]`,
}

// StepName implements [task.Optional].
func (Settings) StepName() string { return "encode the training text" }

// IsSet reports whether an encoder is named.
func (s Settings) IsSet() bool { return s.Name != "" || len(s.Command) > 0 }

// Declare checks the encoder, and declares the encoding of the plan's training data. Its
// errors name keys that start with "encoder.".
func (s Settings) Declare(plan *task.Plan) (words.Source, error) {
	p, err := s.program(plan)
	if fault, ok := errors.AsType[*task.SettingError](err); ok {
		fault.Key = "encoder." + fault.Key
	}
	if err != nil {
		return nil, err
	}
	text := step.New(plan.Planner, step.Transient, "the training text", trainingText{plan.Training})
	moments := step.New(plan.Planner, step.Cached, s.StepName(), encodeTraining{p, text})
	return source{p, moments, s.Scale}, nil
}

func (s Settings) program(plan *task.Plan) (p program, err error) {
	p.layers = slices.Compact(slices.Sorted(slices.Values(s.Layers)))
	switch {
	case len(p.layers) == 0:
		return p, task.Errorf("layers", "list at least one layer, as in [8], or [-1] for the last")
	case s.Name != "" && len(s.Command) > 0:
		return p, task.Errorf("command", "name either a pretrained encoder or your own command, but not both")
	case len(s.Command) > 0:
		isPlaceholder := func(word string) bool { return strings.Contains(word, "{") }
		p.name = strings.Join(slices.DeleteFunc(slices.Clone(s.Command), isPlaceholder), " ")
		p.origin = "the program " + p.name
		p.tool.Line, err = commandSetting.Find(plan, s.Command, s.Inputs)
	default:
		var found transformer.Encoder
		if found, err = s.Locate(plan, plan.Dir); err != nil {
			return p, err
		}
		p.name, p.origin = s.Name, found.Description
		p.tool, err = found.EncodingTool(plan, s.Precision)
	}
	if err != nil {
		return p, err
	}
	p.tool.Resources, p.tool.Dir = s.Resources, plan.Dir
	return p, s.Check()
}
