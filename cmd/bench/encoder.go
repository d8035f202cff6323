//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"

	"reprise/data"
	"reprise/data/columns"
	"reprise/runner/cache"
	"reprise/systems/encoder"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/words"
)

// Both sides take CoNLL-2000's sentences through all the layers of this encoder. Their time
// runs from Python's start until the words' vectors are in a file.
const benchedEncoder = "FacebookAI/roberta-base"

func init() {
	for _, precision := range []string{"float32", "fastest"} {
		register(Case{
			Name: "encoder-" + precision, Peer: "transformers", Script: "encoder.py", Args: []string{benchedEncoder},
			Prepare: writeEncoderText,
			Ours:    func(j Job) (Measure, error) { return measureEncoder(j, precision) },
		})
	}
}

// encoderText is a step that gives the sentences to encode.
type encoderText struct{ job Job }

func (e encoderText) Compute(*step.Env) (*data.Dataset, error) {
	source, err := e.job.Corpus("conll2000")
	if err != nil {
		return nil, err
	}
	sentences, err := columns.Read(source.File("test.txt"), data.Test, crfColumns)
	return &data.Dataset{Sentences: sentences[:min(len(sentences), e.job.Scaled(1000))]}, err
}

func writeEncoderText(j Job) error {
	d, err := encoderText{j}.Compute(nil)
	if err != nil {
		return err
	}
	text, err := json.Marshal(words.WithItems(d.Sentences))
	if err != nil {
		return err
	}
	return os.WriteFile(j.Path("sentences.json"), text, 0o666)
}

func measureEncoder(j Job, precision string) (Measure, error) {
	if err := os.Setenv("REPRISE_PYTHON", j.Python); err != nil {
		return Measure{}, err
	}
	plan := &task.Plan{Planner: step.NewPlanner(j.finder(), func([]reflect.Type) string { return "" }), Dir: j.Dir}
	plan.Training = step.New(plan.Planner, step.Transient, "text", encoderText{j})
	env, folders := j.Env(), cache.Cache{Dir: j.Path(fmt.Sprint("cache-", j.Cores))}
	env.Resolver, env.Tell = uncached{}, func(string) {}
	env.OpenFolder = func(digest string) (step.Folder, error) {
		return folders.OpenFolder(env.Context, digest, plan.Training.Node(), func() {})
	}
	settings := encoder.Defaults()
	settings.Name, settings.Precision = benchedEncoder, precision
	var vectors words.TokenVectors
	m, err := j.Time(func() error {
		source, err := settings.Declare(plan)
		if err == nil {
			vectors, err = source.For(env, nil)
		}
		return err
	})
	if err == nil {
		m.Quality = fmt.Sprintf("vectors of %d numbers", vectors.Dimensions())
	}
	return m, err
}
