//go:build unix

package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"strings"

	"reprise/data"
	"reprise/data/columns"
	"reprise/systems/step"
	"reprise/systems/template"
)

// The templates of conll2000-chunking.
var crfTemplates = strings.Fields(`
	form[-2] form[-1] form[0] form[1] form[2] form[-1]|form[0] form[0]|form[1]
	tag[-2] tag[-1] tag[0] tag[1] tag[2] tag[-2]|tag[-1] tag[-1]|tag[0] tag[0]|tag[1] tag[1]|tag[2]
	tag[-2]|tag[-1]|tag[0] tag[-1]|tag[0]|tag[1] tag[0]|tag[1]|tag[2] edges`)

var crfColumns = []string{"form", "tag", "label"}

// A crfShape turns CoNLL-2000's training file into a labelling problem.
type crfShape struct {
	name      string
	sentences int // at the usual scale
	length    int // sentences are joined until they have so many tokens
	// row returns a token's second column and its label.
	row func(form, tag, chunk string) (string, string)
}

func init() {
	chunks := func(_, tag, chunk string) (string, string) { return tag, chunk }
	suffix := func(form string) string { return form[max(0, len(form)-2):] }
	for _, shape := range []crfShape{
		{"2", 8936, 0, func(_, tag, chunk string) (string, string) { return tag, fmt.Sprint(chunk[0] == 'B') }},
		{"22", 8936, 0, chunks},
		{"44", 8936, 0, func(form, tag, _ string) (string, string) { return suffix(form), tag }},
		{"200", 800, 0, func(form, tag, chunk string) (string, string) { return suffix(form), tag + chunk }},
		{"22-long", 8936, 500, chunks},
	} {
		// With an L1 penalty either side would take a thousand iterations to converge. So
		// the peer stops after 200, and we run until our objective is as low.
		shape.registerTraining("l2", template.Settings{Features: crfTemplates, L2: 1, MaxIterations: 1000})
		shape.registerTraining("l1", template.Settings{Features: crfTemplates, L1: 0.5, L2: 0.001, MaxIterations: 200})
		shape.registerTagging(template.Settings{Features: crfTemplates, L2: 1, MaxIterations: 20})
	}
}

func (s crfShape) write(j Job) error {
	source, err := j.Corpus("conll2000")
	if err != nil {
		return err
	}
	sentences, err := columns.Read(source.File("train.txt"), data.Train, crfColumns)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	tokens := 0
	for i := range j.Scaled(s.sentences) {
		sentence := sentences[i%len(sentences)]
		for k, form := range sentence.Forms {
			second, label := s.row(form, sentence.Tags[k], sentence.Answers[k].Label)
			fmt.Fprintf(&text, "%s\t%s\t%s\n", form, second, label)
		}
		tokens += len(sentence.Forms)
		if tokens >= s.length {
			text.WriteByte('\n')
			tokens = 0
		}
	}
	return cmp.Or(
		os.WriteFile(j.Path("train.txt"), text.Bytes(), 0o666),
		os.WriteFile(j.Path("templates.txt"), []byte(strings.Join(crfTemplates, "\n")), 0o666),
	)
}

func readCRFInput(j Job) (*data.Dataset, error) {
	sentences, err := columns.Read(data.File{Path: j.Path("train.txt")}, data.Train, crfColumns)
	return &data.Dataset{Sentences: sentences}, err
}

func crfPeerArgs(s template.Settings) []string {
	return []string{"train", fmt.Sprint(s.L1), fmt.Sprint(s.L2), fmt.Sprint(s.MaxIterations)}
}

// trainCRF times our extraction of features too, though not the peer's.
// If the objective falls to enough, it stops there, before it makes the labeller, which
// takes about as long as one iteration.
func trainCRF(j Job, settings template.Settings, enough float64) (labeller *template.Labeller, m Measure, err error) {
	train, err := readCRFInput(j)
	if err != nil {
		return nil, m, err
	}
	env := j.Env()
	ctx, stop := context.WithCancel(env.Context)
	defer stop()
	env.Context, env.Progress = ctx, func(float64) {
		// This is called before an iteration is recorded, so it sees the one before.
		if curve := env.Record.Curve; len(curve) > 0 && curve[len(curve)-1] <= enough {
			stop()
		}
	}
	m, err = j.Time(func() (err error) {
		if labeller, err = settings.Fit(env, train, template.Columns{}); errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	})
	if curve := env.Record.Curve; len(curve) > 0 {
		m.Quality = fmt.Sprintf("objective %.2f after %d", curve[len(curve)-1], len(curve))
	}
	return labeller, m, err
}

func (s crfShape) registerTraining(penalty string, settings template.Settings) {
	register(Case{
		Name: "crf-" + penalty + "-" + s.name, Peer: "CRFsuite",
		Prepare: s.write, Script: "crf.py", Args: crfPeerArgs(settings), SerialPeer: true,
		Ours: func(j Job) (Measure, error) {
			settings, enough := settings, 0.0
			if settings.L1 > 0 {
				reached, err := os.ReadFile(j.Path("objective.txt"))
				if _, scanErr := fmt.Sscan(string(reached), &enough); err != nil || scanErr != nil {
					return Measure{}, cmp.Or(err, scanErr)
				}
				settings.MaxIterations *= 10
			}
			labeller, m, err := trainCRF(j, settings, enough)
			if labeller != nil && enough > 0 {
				m.Quality += "; converged above the peer's"
			}
			return m, err
		},
	})
}

// registerTagging times both sides from the model's file and the text's to the
// labels. Ours also gives each label's probability.
func (s crfShape) registerTagging(settings template.Settings) {
	register(Case{
		Name: "crf-tag-" + s.name, Peer: "CRFsuite", Script: "crf.py", Args: []string{"tag"}, Ours: tagCRF,
		Prepare: func(j Job) error {
			if err := s.write(j); err != nil {
				return err
			}
			labeller, _, err := trainCRF(j, settings, 0)
			if err != nil {
				return err
			}
			var model bytes.Buffer
			_, err = j.RunPeer(context.Background(), "crf.py", crfPeerArgs(settings)...)
			return cmp.Or(err, step.Encode(&model, labeller), os.WriteFile(j.Path("our.model"), model.Bytes(), 0o666))
		},
	})
}

func tagCRF(j Job) (Measure, error) {
	var text *data.Dataset
	var answers [][]data.Answer
	m, err := j.Time(func() error {
		model, err := os.Open(j.Path("our.model"))
		if err != nil {
			return err
		}
		defer model.Close()
		var labeller template.Labeller
		loaded := make(chan error)
		go func() { loaded <- gob.NewDecoder(model).Decode(&labeller) }()
		text, err = readCRFInput(j)
		if err = cmp.Or(<-loaded, err); err == nil {
			answers, err = labeller.Predict(j.Env(), text.Blind(), template.Columns{})
		}
		return err
	})
	right, total := 0, 0
	for i := range answers {
		for k, answer := range answers[i] {
			total++
			if answer.Label == text.Sentences[i].Answers[k].Label {
				right++
			}
		}
	}
	m.Quality = fmt.Sprintf("accuracy %.4f", float64(right)/float64(total))
	return m, err
}
