package outside

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"reprise/data"
	"reprise/systems/outside/depends"
	"reprise/systems/step"
	"reprise/systems/task"
)

// A Program fits and predicts through files. The model "command" is a user's program, and
// models that we ship may be programs too.
type Program struct {
	// Fitting has no words if Predicting does the training too.
	Fitting, Predicting Line
	Options             task.Options
	Seed                uint64
	Resources           Resources
	Dir                 string `key:"-"` // where it runs
	// Scripts are Python files that we ship. A line finds them in the folder {scripts}, and
	// must count them among its files.
	Scripts fs.FS `key:"-"`

	train, dev step.Step[*data.Dataset]
}

// A Line is one command of a program.
type Line struct {
	Executable string   `key:"-"` // what is run for the first word
	Words      []string // with their placeholders
	Files      []File

	search depends.Search `key:"-"` // that found the files, if one did
}

func (l Line) uses(name string) bool { return slices.Contains(placeholdersIn(l.Words), name) }

// Trained is what [Program.Fit] returns.
type Trained struct {
	Scheme Scheme
	Folder string // the name of the fit's folder in the cache
	Model  string // a digest of what the program wrote to {model}
}

// DeclareData declares the program's training data, with held-out data for early stopping
// if it asks for {dev}.
func (p *Program) DeclareData(plan *task.Plan) {
	p.train = plan.Training
	if p.Fitting.uses("dev") || p.Predicting.uses("dev") {
		p.train, p.dev = plan.EarlyStopping()
	}
}

// Fit runs the command that trains, unless its model is in the cache.
func (p *Program) Fit(env *step.Env) (Trained, error) {
	train, err := p.train.Get(env)
	if err != nil {
		return Trained{}, err
	}
	trained := Trained{Scheme: SchemeOf(train.Sentences)}
	if p.dev.IsSet() {
		dev, err := p.dev.Get(env)
		if err != nil {
			return trained, err
		}
		// A small share of the training data may happen to have one label in every row.
		trained.Scheme.Several = trained.Scheme.Several || data.MultiLabel(dev.Sentences)
	}
	if len(p.Fitting.Words) == 0 {
		return trained, nil
	}
	c := p.newCall(p.Fitting, "model")
	if err := p.handTraining(env, c, trained.Scheme); err != nil {
		return trained, err
	}
	c.hand("lexicon", "lexicon.jsonl", func(w io.Writer) error { return writeTrainingLexicon(w, train) })
	result, err := c.obtain(env, checkModel)
	trained.Folder, trained.Model = result.Folder, result.Digest
	env.Record.Bytes = result.Bytes
	return trained, err
}

func checkModel(path string) error {
	if entries, _ := os.ReadDir(path); len(entries) == 0 {
		return errors.New("the program ended without writing a file into the folder that it was given as {model}")
	}
	return nil
}

// Predict runs the command that answers, unless its answers are in the cache.
func (p *Program) Predict(env *step.Env, trained Trained, blind *data.Dataset) ([][]data.Answer, error) {
	c := p.newCall(p.Predicting, "predictions")
	c.hand("test", "test.jsonl", func(w io.Writer) error { return Write(w, blind.Sentences, nil) })
	c.hand("lexicon", "lexicon.jsonl", func(w io.Writer) error { return writeLexicon(w, blind) })
	if trained.Folder == "" {
		env.Record.Trained = true
		if err := p.handTraining(env, c, trained.Scheme); err != nil {
			return nil, err
		}
	} else {
		// While the folder is open, nobody can prune it.
		fit, err := env.OpenFolder(trained.Folder)
		if err != nil {
			return nil, err
		}
		defer fit.Release()
		if done, _ := readResult(fit.Path); done.Digest != trained.Model {
			return nil, errors.New("the model was removed from the cache after it was fitted; run again")
		}
		c.model, c.paths["model"] = trained.Folder+trained.Model, filepath.Join(fit.Path, "model")
	}
	var answers [][]data.Answer
	_, err := c.obtain(env, func(path string) (err error) {
		answers, err = readOutput(data.File{Path: path}, blind.Sentences, trained.Scheme)
		return err
	})
	return answers, err
}

func readOutput(f data.File, asked []data.Sentence, scheme Scheme) ([][]data.Answer, error) {
	if _, err := os.Stat(f.Path); err != nil {
		return nil, f.Errorf(0, "the program ended without writing this file, which it was given as {predictions}")
	}
	answers, err := readSheet([]data.File{f}, [][]data.Sentence{asked}, scheme)
	if err != nil {
		return nil, err
	}
	return answers.lookUp(asked, f, "the program must answer every item of {test}")
}

func (p *Program) handTraining(env *step.Env, c *call, scheme Scheme) error {
	names := []string{"train", "dev"}
	for i, sentences := range []step.Step[*data.Dataset]{p.train, p.dev} {
		if !sentences.IsSet() {
			continue
		}
		d, err := sentences.Get(env)
		if err != nil {
			return err
		}
		c.hand(names[i], names[i]+".jsonl", func(w io.Writer) error { return scheme.Write(w, d.Sentences, d.Answers()) })
	}
	return nil
}

func (p *Program) writeSettings(w io.Writer) error {
	options := map[string]json.RawMessage{}
	for _, o := range p.Options {
		options[o.Key] = json.RawMessage(o.JSON)
	}
	return json.NewEncoder(w).Encode(struct {
		Seed    uint64                     `json:"seed"`
		Options map[string]json.RawMessage `json:"options"`
	}{p.Seed, options})
}
