package restrict

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/data/catalogue/cataloguetest"
	"reprise/data/conll2009"
	"reprise/data/tree"
	"reprise/metrics"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

// parse reads tokens written as form/tag/head/relation, with /type/label on a modifier.
func parse(text string) data.Sentence {
	s := data.Sentence{ID: "s"}
	for i, token := range strings.Fields(text) {
		f := strings.Split(token, "/")
		head, _ := strconv.Atoi(f[2])
		s.Forms, s.Lemmas, s.Tags = append(s.Forms, f[0]), append(s.Lemmas, strings.ToLower(f[0])), append(s.Tags, f[1])
		s.Heads, s.Relations = append(s.Heads, head-1), append(s.Relations, f[3])
		if len(f) > 4 {
			s.Items = append(s.Items, conll2009.Item(i, tree.Modifier(f[4])))
			s.Answers = append(s.Answers, data.Answer{Label: label(f[5] == "N")})
		}
	}
	return s
}

const example = `The/DT/3/NMOD old/JJ/3/NMOD/adjectival/N mayor/NN/10/SBJ of/IN/3/NMOD/prepositional/R Rome/NNP/4/PMOD
	,/,/3/P who/WP/8/SBJ sings/VBZ/3/NMOD/relative/N ,/,/3/P left/VBD/0/ROOT`

func dataset(sentences ...string) *data.Dataset {
	d := &data.Dataset{Convention: data.CoNLL2009}
	for _, text := range sentences {
		d.Sentences = append(d.Sentences, parse(text))
	}
	return d
}

func on(corpus string) Task {
	t := Defaults()
	t.CorpusName = corpus
	return t
}

func model(name string) task.ModelType {
	models := Type().Models
	return models[slices.IndexFunc(models, func(m task.ModelType) bool { return m.Name == name })]
}

// confusion returns tp, fp, fn and tn.
func confusion(c metrics.Counts) [4]float64 {
	return [4]float64{c.Matched, c.Predicted - c.Matched, c.Gold - c.Matched, c.Correct - c.Matched}
}

func realBench(t *testing.T) *tasktest.Bench {
	return tasktest.New(t, cataloguetest.Finder(t, "restrictiveness"))
}

func TestScorersOnAWorkedExample(t *testing.T) {
	// The system calls "of" and "who" non-restrictive, and nothing else. The
	// thesis's scorer reads "old", then "mayor" for "of", then "," for "sings".
	for scorer, want := range map[string][]string{
		CorrectScorer: {"adjectival old [0 0 1 0]", "prepositional of [0 1 0 0]", "relative sings [0 0 1 0]"},
		ThesisScorer:  {"adjectival old [0 0 1 0]", "prepositional mayor [0 0 0 1]", "relative , [0 0 0 1]"},
	} {
		settings := Task{Scorer: scorer}
		gold := settings.EditHeldOut(dataset(example))
		outcomes, err := settings.Score(gold, task.AnswerEach(gold.Blind(), func(s *data.Sentence, item *data.Item) data.Answer {
			return data.Answer{Label: label(s.Forms[head(item)] == "of" || s.Forms[head(item)] == "who")}
		}))
		var got []string
		for _, o := range outcomes {
			got = append(got, fmt.Sprint(o.Categories[0], " ", gold.Sentences[0].Forms[o.Span[0].Start], " ", confusion(o.Counts)))
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", scorer, got, err)
		}
		if cautioned := len(settings.Cautions()) > 0; cautioned != (scorer == ThesisScorer) {
			t.Errorf("%s: cautions %q", scorer, settings.Cautions())
		}
	}
}

func TestAForeignLabelCountsAsWrong(t *testing.T) {
	outcomes, err := Defaults().Score(dataset(example), [][]data.Answer{slices.Repeat([]data.Answer{{Label: "NON-RESTR"}}, 3)})
	if c := metrics.Tallies(outcomes)[0].Counts; err != nil || c.Items == 0 || c.Correct != 0 || c.Matched != 0 {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestCommaRuleInBothConventions(t *testing.T) {
	ud := dataset(`Ann/NNP/6/nsubj ,/,/4/punct who/WP/4/nsubj sings/VBZ/1/acl:relcl/relative/N ,/,/4/punct left/VBD/0/root
		old/JJ/8/amod/adjectival/R Rome/NNP/6/obj`)
	ud.Convention = data.UD
	for _, d := range []*data.Dataset{dataset(strings.Replace(example, "adjectival/N", "adjectival/R", 1)), ud} {
		answers, err := CommaRule{}.Predict(nil, false, d.Blind())
		if err != nil || fmt.Sprint(answers) != fmt.Sprint(d.Answers()) {
			t.Errorf("%s: %v, %v", d.Convention, answers, err)
		}
	}
}

type given struct{ Text string }

func (g given) Compute(*step.Env) (*data.Dataset, error) {
	d := dataset(g.Text).Blind()
	d.Sentences[0].Items = nil
	return d, nil
}

func TestModifiersAreFoundInNewText(t *testing.T) {
	b := tasktest.New(t, catalogue.Finder{})
	found, err := finding{step.New(b.Planner, step.Transient, "text", given{example})}.Compute(b.Env)
	if err != nil || fmt.Sprint(found.Sentences[0].Items) != fmt.Sprint(parse(example).Items) {
		t.Errorf("%+v, %v", found, err)
	}
}

func TestBaselinesGiveTheReferenceCounts(t *testing.T) {
	b, corpus := realBench(t), on("restrictiveness")
	run := func(settings Task, name string) tasktest.Result {
		return b.Run(settings, model(name), model(name).Defaults, data.Test, data.Train, data.Dev)
	}
	commas := run(corpus, "comma_rule")
	for category, want := range map[string][4]float64{
		"prepositional": {5, 1, 44, 85}, "adjectival": {3, 6, 44, 56}, "appositive": {20, 6, 39, 13},
		"non_finite": {10, 3, 25, 17}, "verbal": {0, 0, 15, 5}, "relative": {3, 0, 8, 2}, metrics.All: {41, 16, 175, 178},
	} {
		if got := confusion(commas.Counts(category)); got != want {
			t.Errorf("comma rule, %s: %v, want %v", category, got, want)
		}
	}
	for name, want := range map[string]string{"always_nonrestrictive": "0.690 0.527", "majority_by_type": "0.628 0.654"} {
		c := run(corpus, name).Counts(metrics.All)
		if got := fmt.Sprintf("%.3f %.3f", metrics.F1.Of(c), metrics.Accuracy.Of(c)); got != want {
			t.Errorf("%s: F1 and accuracy %s, want %s", name, got, want)
		}
	}
	corpus.Heads = Gold
	if got := confusion(run(corpus, "comma_rule").Counts(metrics.All)); got != [4]float64{43, 14, 173, 180} {
		t.Errorf("comma rule on gold heads: %v", got)
	}
}

func TestFigure341(t *testing.T) {
	b := realBench(t)
	steps, err := on("restrictiveness").Corpus(b.Planner)
	if err != nil {
		t.Fatal(err)
	}
	c, err := steps.Read.Get(b.Env)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]string{}
	for _, s := range Defaults().Describe(c.With(c.Sentences())) {
		got[s.Category] += fmt.Sprintf(" %.4g", s.Value)
	}
	for category, want := range map[string]string{
		"adjectival": " 684 280 0.4136", "prepositional": " 693 251 0.3622", "appositive": " 342 252 0.7368",
		"non_finite": " 279 192 0.6882", "verbal": " 150 104 0.6933", "relative": " 43 34 0.7907", metrics.All: " 2191 1120 0.5112",
	} {
		if got[category] != want {
			t.Errorf("%s:%s, want%s", category, got[category], want)
		}
	}
}
