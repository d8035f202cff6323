package words

import (
	"strconv"

	"reprise/data"
	"reprise/data/vectors"
	"reprise/systems/learn/exchange"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Declare declares the clusters. Text is the evaluation corpus, whose sentences
// are never learnt from.
func (s ClusterSettings) Declare(p *step.Planner, text step.Step[[][]string]) (step.Step[*Clusters], error) {
	if s.File.IsSet() && s.Text.IsSet() {
		return step.Step[*Clusters]{}, task.Errorf("clusters.text", "name either a text to learn from or clusters.file, not both")
	}
	text = step.ByContent(p, text)
	if s.File.IsSet() {
		s.File.Encoding = s.Encoding
		return step.New(p, step.Reading, "word clusters", fileClusters{s.File, text}), nil
	}
	l, err := s.declare(p, "clusters", text)
	if err != nil {
		return step.Step[*Clusters]{}, err
	}
	return step.New(p, step.Cached, "word clusters", exchangeClusters{l, s.Count, s.Passes, s.BothSides}), nil
}

type exchangeClusters struct {
	learnerText
	count, passes int
	bothSides     bool
}

func (e exchangeClusters) Compute(env *step.Env) (*Clusters, error) {
	words, text, err := e.get(env)
	if err != nil {
		return nil, err
	}
	passes := 0
	classes, err := exchange.Cluster(text, exchange.Options{
		Classes: e.count, Passes: e.passes, BothSides: e.bothSides,
		Trace: func(objective float64) error {
			passes++
			env.Progress(float64(passes) / float64(e.passes))
			return env.Trace(objective)
		},
	})
	if err != nil {
		return nil, err
	}
	names := make([]string, len(words))
	for w, class := range classes {
		names[w] = strconv.Itoa(int(class) + 1)
	}
	return noteClusters(env, newClusters(words, names), e.evaluation)
}

type fileClusters struct {
	file       data.File
	evaluation step.Step[[][]string]
}

func (f fileClusters) Compute(env *step.Env) (*Clusters, error) {
	paths, err := vectors.ReadPaths(f.file)
	if err != nil {
		return nil, err
	}
	words, names := make([]string, len(paths)), make([]string, len(paths))
	for i, p := range paths {
		words[i], names[i] = p.Word, p.Bits
	}
	return noteClusters(env, newClusters(words, names), f.evaluation)
}

func noteClusters(env *step.Env, c *Clusters, evaluation step.Step[[][]string]) (*Clusters, error) {
	text, err := evaluation.Get(env)
	if err != nil {
		return nil, err
	}
	env.Notef("%d clusters of %d words cover %.1f%% of the corpus's tokens.", c.Len()-1, len(c.stored.Words), percentOf(text, c.index.has))
	return c, nil
}
