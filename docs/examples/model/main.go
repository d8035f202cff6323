// This program is reprise with one more model.
package main

import (
	"os"

	"reprise/cmd/reprise/cli"
	"reprise/data"
	"reprise/systems"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Lookup gives a token the label that its word's ending had most often in training.
type Lookup struct {
	Letters  int    `toml:"letters" min:"1" help:"the length of the ending"`
	Fallback string `toml:"fallback" help:"the label for an ending that training lacks"`
}

func (m *Lookup) ending(s *data.Sentence, item *data.Item) string {
	word := []rune(s.Forms[item.Span[0].Start])
	return string(word[max(0, len(word)-m.Letters):])
}

// Fit returns the label for each ending.
func (m *Lookup) Fit(_ *step.Env, train *data.Dataset) (map[string]string, error) {
	best, counts := map[string]string{}, map[[2]string]int{}
	for _, s := range train.Sentences {
		for i := range s.Items {
			ending, label := m.ending(&s, &s.Items[i]), s.Answers[i].Label
			counts[[2]string{ending, label}]++
			if counts[[2]string{ending, label}] > counts[[2]string{ending, best[ending]}] {
				best[ending] = label
			}
		}
	}
	return best, nil
}

// Predict is given sentences without their answers.
func (m *Lookup) Predict(_ *step.Env, best map[string]string, blind *data.Dataset) ([][]data.Answer, error) {
	return task.AnswerEach(blind, func(s *data.Sentence, item *data.Item) data.Answer {
		if label, ok := best[m.ending(s, item)]; ok {
			return data.Answer{Label: label}
		}
		return data.Answer{Label: m.Fallback}
	}), nil
}

func main() {
	lookup := task.NewModel[map[string]string]("lookup", "the commonest label of the word's ending", Lookup{Letters: 3, Fallback: "O"})
	os.Exit(cli.Main(systems.TasksWith("sequence", lookup)))
}
