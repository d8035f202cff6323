package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strings"
	"time"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
)

// toyType is a task from outside the project, small enough to work out by hand. A file
// has a word and its label on each line.
func toyType() task.Type {
	return task.Type{
		Name: "toy", Defaults: toyTask{}, Metrics: []metrics.Metric{metrics.Accuracy, metrics.Precision},
		Models: []task.ModelType{task.NewModel[map[string]string]("memory", "remembers each word's last label", memoryModel{Letters: 99})},
	}
}

type toyTask struct{ task.Files }

func (t toyTask) Corpus(p *step.Planner) (task.Corpus, error) {
	splits, err := t.Locate(p)
	if err != nil {
		return task.Corpus{}, err
	}
	read := step.New(p, step.Reading, "read words", readWords{splits})
	return splits.Corpus(p, read), nil
}

type readWords struct{ splits task.Splits }

func (r readWords) Compute(*step.Env) (*data.Corpus, error) {
	return r.splits.Read(func(split string, file data.File) (sentences []data.Sentence, err error) {
		err = file.Lines(func(n int, line string) error {
			word, label, ok := strings.Cut(line, " ")
			if !ok {
				return file.Errorf(n, "the word has no label")
			}
			sentences = append(sentences, data.Sentence{
				ID: fmt.Sprint(split, "-", n), Forms: []string{word}, Items: data.TokenItems(1), Answers: []data.Answer{{Label: label}},
			})
			return nil
		})
		return sentences, err
	})
}

func (toyTask) Score(gold *data.Dataset, answers [][]data.Answer) (outcomes []metrics.Outcome, _ error) {
	for i, s := range gold.Sentences {
		row := metrics.Outcome{Kind: metrics.Token, Sentence: i, Span: data.TokenSpan(0), Gold: s.Answers[0].Label, Predicted: answers[i][0].Label}
		outcomes = metrics.AppendLabelled(outcomes, row, row.Gold == row.Predicted)
	}
	return outcomes, nil
}

// Classes lets a model answer "unknown" as often as it likes, although no training data has that label.
func (toyTask) Classes(_ *data.Item, answer data.Answer) []task.Class {
	if answer.Label == "unknown" {
		answer.Label = "thing"
	}
	return task.LabelClasses(answer)
}

// memoryModel notes each fit as a line of the file $TOY_JOURNAL.
type memoryModel struct {
	Letters int      `toml:"letters" min:"0" help:"how much of a word is remembered"`
	Forget  float64  `toml:"forget" help:"the chance to skip a word"`
	Extras  []string `toml:"extras" help:"of no effect"`
	Pause   int      `toml:"pause" help:"milliseconds that a fit takes"`
	Fault   string   `toml:"fault" help:"what goes wrong while there is a file called broken"`
	GPUs    int      `toml:"gpus" help:"with any, it also asks for two cores and 300 MiB"`

	seed uint64
}

func (m *memoryModel) Prepare(plan *task.Plan) error {
	if m.Forget > 0 {
		m.seed = plan.Seed()
	}
	return nil
}

func (m *memoryModel) Needs() step.Needs {
	if m.GPUs == 0 {
		return step.Needs{}
	}
	return step.Needs{GPUs: m.GPUs, Cores: 2, Memory: 300 << 20}
}

func (m *memoryModel) key(s *data.Sentence) string {
	return s.Forms[0][:min(m.Letters, len(s.Forms[0]))]
}

func (m *memoryModel) Fit(env *step.Env, train *data.Dataset) (map[string]string, error) {
	if journal, err := os.OpenFile(os.Getenv("TOY_JOURNAL"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666); err == nil {
		fmt.Fprintf(journal, "letters=%d seed=%d n=%d\n", m.Letters, m.seed, len(train.Sentences))
		journal.Close()
	}
	time.Sleep(time.Duration(m.Pause) * time.Millisecond)
	fmt.Fprintln(env.Log, "fitting with fault", m.Fault)
	if _, err := os.Stat("broken"); err == nil {
		switch m.Fault {
		case "error":
			return nil, errors.New("it broke")
		case "panic":
			panic("it broke")
		case "nan":
			_ = env.Trace(math.NaN())
		case "hang":
			<-env.Context.Done()
		}
	}
	labels, random := map[string]string{}, rand.New(rand.NewPCG(m.seed, 0))
	for i := range train.Sentences {
		if s := &train.Sentences[i]; random.Float64() >= m.Forget {
			labels[m.key(s)] = s.Answers[0].Label
		}
	}
	env.Record.Features = len(labels)
	return labels, env.Trace(float64(len(labels)))
}

func (m *memoryModel) Predict(_ *step.Env, labels map[string]string, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(s *data.Sentence, _ *data.Item) data.Answer {
		if s.Answers != nil {
			panic("the answers were not hidden")
		}
		return data.Answer{Label: cmp.Or(labels[m.key(s)], "unknown")}
	}), nil
}

// toyFiles are in every script's folder. Remembering one letter gets 2 of 4 right on dev,
// two letters 4, and three letters 1.
var toyFiles = map[string]string{
	"train.txt": "cat animal\ncow animal\ndog animal\ncup thing\ndesk thing\ndew thing\n",
	"dev.txt":   "cab animal\ndot animal\ncur thing\ndesks thing\n",
	"test.txt":  "cat animal\ncab animal\ncut thing\nzip thing\n",
	"toy.toml":  "task = \"toy\"\n[data]\ntrain = \"train.txt\"\ndev = \"dev.txt\"\ntest = \"test.txt\"\n[system.memory]\n",
}
