package sequence

import (
	"reprise/data"
	"reprise/data/columns"
	"reprise/systems/step"
	"reprise/systems/task"
)

// reading is the step that reads every split.
type reading struct {
	splits  task.Splits
	layout  columns.Layout
	names   task.LabelNames
	scoring string
}

func (r reading) Compute(*step.Env) (*data.Corpus, error) {
	names, err := r.names.Read()
	if err != nil {
		return nil, err
	}
	// The training file alone says how the labels of every file are read.
	train, err := r.read(data.Train, r.splits.Train, names)
	if err != nil {
		return nil, err
	}
	t := training{r.splits.Train, train}
	notation, err := t.notation(r.scoring)
	if err != nil {
		return nil, err
	}
	outsideLabel := t.outsideLabel()
	return r.splits.Read(func(split string, file data.File) ([]data.Sentence, error) {
		if split == data.Train {
			return notation.apply(file, train, outsideLabel)
		}
		labelled, err := r.read(split, file, names)
		if err != nil {
			return nil, err
		}
		return notation.apply(file, labelled, outsideLabel)
	})
}

// read reads one file, and gives labels that are numbers their names.
func (r reading) read(split string, file data.File, names task.NumberedLabels) (*columns.Labelled, error) {
	labelled, err := r.layout.Read(file, split)
	if err != nil {
		return nil, err
	}
	if len(labelled.Sentences) == 0 {
		return nil, file.Errorf(0, "the file holds no sentence")
	}
	return labelled, labelled.Rename(func(use columns.LabelUse) (string, error) {
		name, err := names.Name(use.Label)
		if err != nil {
			return "", file.Errorf(use.Line, "%v", err)
		}
		return name, nil
	})
}

// apply checks a file's labels, and gives its items the notation as their type.
func (n notation) apply(file data.File, labelled *columns.Labelled, outsideLabel string) ([]data.Sentence, error) {
	if n == tags {
		return labelled.Sentences, nil
	}
	if only := labelled.Labels[0]; len(labelled.Labels) == 1 && only.Label != outsideLabel && n.check(file, only) != nil {
		return nil, file.Errorf(only.Line, "every token has the label %q; a file whose labels were withheld cannot be scored, so remove it from [data]", only.Label)
	}
	items := data.SharedItems{Type: string(n)}
	for i := range labelled.Sentences {
		s := &labelled.Sentences[i]
		s.Items = items.For(len(s.Forms))
	}
	return labelled.Sentences, labelled.Rename(func(use columns.LabelUse) (string, error) {
		if use.Label == outsideLabel {
			return outside, nil
		}
		return use.Label, n.check(file, use)
	})
}
