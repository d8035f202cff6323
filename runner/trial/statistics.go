package trial

import (
	"fmt"
	"maps"
	"slices"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
)

// The statistics that every corpus has.
const (
	Documents  = "documents"
	Sentences  = "sentences"
	Tokens     = "tokens"
	Items      = "items"       // those that are scored
	Labels     = "labels"      // of the scored items, or of the spans or roles that they mark
	InTraining = "in_training" // held-out sentences whose words a training sentence has too
	InDev      = "in_dev"      // test sentences whose words a dev sentence has too
)

// Statistics count what a corpus holds.
type Statistics struct {
	Task   task.Task
	Corpus step.Step[*data.Corpus]
}

// A Description holds the statistics of one split, or of "all".
type Description struct {
	Split  string
	Scores []metrics.Score
}

// Compute implements [step.Computer].
func (s Statistics) Compute(env *step.Env) ([]Description, error) {
	corpus, err := s.Corpus.Get(env)
	if err != nil {
		return nil, err
	}
	env.Record.Notes = append(env.Record.Notes, corpus.Notes...)
	var descriptions []Description
	for _, part := range corpus.Splits() {
		split, sentences := part.Name, part.Sentences
		scores := s.describe(corpus.With(sentences))
		overlap := func(metric, earlier string) {
			n := repeated(sentences, corpus.Split(earlier))
			scores = append(scores, count(metrics.All, metric, n))
			if n > 0 {
				env.Notef("%s sentences that are also in %s: %d of %d", split, earlier, n, len(sentences))
			}
		}
		if split != data.Train {
			overlap(InTraining, data.Train)
		}
		if data.IsTest(split) && len(corpus.Dev) > 0 {
			overlap(InDev, data.Dev)
		}
		descriptions = append(descriptions, Description{split, scores})
	}
	return append(descriptions, Description{metrics.All, s.describe(corpus.With(corpus.Sentences()))}), nil
}

// repeated counts the sentences whose words one of the others has too.
func repeated(sentences, others []data.Sentence) (n int) {
	for _, isRepeat := range repeats(sentences, others) {
		if isRepeat {
			n++
		}
	}
	return n
}

func count(category, metric string, n int) metrics.Score {
	return metrics.Score{Category: category, Metric: metric, Value: float64(n), N: float64(n)}
}

func (s Statistics) describe(d *data.Dataset) []metrics.Score {
	documents, byCategory := map[string]bool{}, map[string]int{}
	tokens, items := 0, 0
	for i := range d.Sentences {
		sentence := &d.Sentences[i]
		tokens += len(sentence.Forms)
		if sentence.Document != "" {
			documents[sentence.Document] = true
		}
		for _, item := range sentence.Items {
			if item.Unscored {
				continue
			}
			items++
			for _, category := range task.WithCategories(item.Categories, sentence.Categories...) {
				byCategory[category]++
			}
		}
	}
	var scores []metrics.Score
	if len(documents) > 0 {
		scores = append(scores, count(metrics.All, Documents, len(documents)))
	}
	scores = append(scores, count(metrics.All, Sentences, len(d.Sentences)), count(metrics.All, Tokens, tokens), count(metrics.All, Items, items))
	for _, category := range slices.Sorted(maps.Keys(byCategory)) {
		scores = append(scores, count(category, Items, byCategory[category]))
	}
	scores = append(scores, s.countLabels(d)...)
	if describer, ok := s.Task.(task.Describer); ok {
		scores = append(scores, describer.Describe(d)...)
	}
	return scores
}

// countLabels counts each label of the gold data, and all of them together.
func (s Statistics) countLabels(d *data.Dataset) []metrics.Score {
	labelsOf := task.ScoredLabels
	if lister, ok := s.Task.(task.LabelLister); ok {
		labelsOf = lister.GoldLabels
	}
	counts, total := map[string]int{}, 0
	for i := range d.Sentences {
		for _, label := range labelsOf(&d.Sentences[i]) {
			counts[label]++
			total++
		}
	}
	scores := []metrics.Score{count(metrics.All, Labels, total)}
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		scores = append(scores, count(metrics.LabelCategory(label), Labels, counts[label]))
	}
	return scores
}

// Remarks are what a reader of the results should know of a corpus.
type Remarks struct{ Notes, Cautions []string }

// Remark is the step that gives a corpus's [Remarks]. They are kept apart from the results,
// because they may be about a split on which a result does not depend.
type Remark struct{ Corpus step.Step[*data.Corpus] }

// Compute implements [step.Computer].
func (r Remark) Compute(env *step.Env) (Remarks, error) {
	corpus, err := r.Corpus.Get(env)
	if err != nil {
		return Remarks{}, err
	}
	remarks := Remarks{corpus.Notes, slices.Clone(corpus.Cautions)}
	for _, test := range corpus.Tests {
		if 2*repeated(test.Sentences, corpus.Dev) > len(test.Sentences) {
			caution := fmt.Sprintf("Most of the text of %s is also in dev, so it is not unseen data.", test.Name)
			remarks.Cautions = append(remarks.Cautions, caution)
		}
	}
	return remarks, nil
}
