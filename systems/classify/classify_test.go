package classify

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/data/catalogue/cataloguetest"
	"reprise/metrics"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

const (
	trainRows = `id,text,label
1,Stir the soup,guide
2,Stir and stir again,guide
3,The soup was cold,review
4,I liked the soup,review
5,Prices rose again,news
6,The bank said prices fell,news
`
	testRows = "id,text,label\n1,Stir the bank,guide\n2,The prices rose,news\n3,Nothing known,review\n"
)

func own(t *testing.T, train, test string) Task {
	file := func(text string) data.File {
		path := filepath.Join(t.TempDir(), "rows.csv")
		err := os.WriteFile(path, []byte(text), 0o600)
		f, err2 := data.NewFile(path)
		if err := errors.Join(err, err2); err != nil {
			t.Fatal(err)
		}
		return f
	}
	c := Defaults()
	c.Train, c.Test = file(train), file(test)
	return c
}

func read(b *tasktest.Bench, c Task) (*data.Corpus, error) {
	steps, err := c.Corpus(b.Planner)
	if err != nil {
		return nil, err
	}
	return steps.Read.Get(b.Env)
}

// The values are those of scikit-learn 1.9.1: LogisticRegression(C=1) on binary
// counts of unigrams and bigrams, with a column of ones for its intercept.
func TestLogLinearAgreesWithScikitLearn(t *testing.T) {
	b := tasktest.New(t, nil)
	r := b.Run(own(t, trainRows, testRows), Type().Models[0], DefaultLogLinear(), data.Test, data.Train)
	for i, want := range []data.Answer{{Label: "guide", Confidence: 0.5790999}, {Label: "news", Confidence: 0.6255796}, {Label: "guide", Confidence: 0.3464241}} {
		if got := r.Answers[i][0]; got.Label != want.Label || !(math.Abs(got.Confidence-want.Confidence) <= 1e-4) {
			t.Errorf("text %d: got %+v, want %+v", i+1, got, want)
		}
	}
	if top := b.Env.Record.Heaviest[0]; top.Label != "guide" || top.Feature != "stir" {
		t.Errorf("the heaviest feature is %+v", top)
	}
}

func TestScoresByLabelAndCategory(t *testing.T) {
	c := own(t, "text,label,Site\na,x,p\nb,x,\nc,y,q\n", "text,label,site\na,x,p\nb,y,p\nc,y,\n")
	c.Categories = []string{"site"}
	r := tasktest.New(t, nil).Run(c, Type().Models[1], MostFrequent{}, data.Test, data.Train)
	if got, want := r.Counts("site=p"), (metrics.Counts{Matched: 1, Predicted: 2, Gold: 2, Correct: 1, Items: 2}); got != want {
		t.Errorf("got %+v", got)
	}
	// F1 is 1/2 for x and 0 for y.
	if got := metrics.Scores(metrics.Tallies(r.Outcomes), []metrics.Metric{metrics.MacroF1}); got[0].Value != 0.25 {
		t.Errorf("got %+v", got)
	}
}

func TestIDsAreUniqueAndTextsKeepTheirSpaces(t *testing.T) {
	const text = "Don't  stir,\nplease!"
	c, err := read(tasktest.New(t, nil), own(t, trainRows, testRows+"4,\""+text+"\",news\n"))
	if err != nil {
		t.Fatal(err)
	}
	if s := c.Split(data.Test)[3]; s.ID != "test-4" || s.Text(s.Items[0].Span) != text || len(s.Forms) != 6 {
		t.Errorf("got %+v", s)
	}
	if !strings.Contains(strings.Join(c.Notes, " "), "ids recur") {
		t.Errorf("the notes are %q", c.Notes)
	}
}

func TestFaults(t *testing.T) {
	for message, change := range map[string]func(*Task){
		":8: the id \"2\" was already used at line 3": func(c *Task) { *c = own(t, trainRows+"2,Again,news\n", testRows) },
		`no column "thread"`:                          func(c *Task) { c.Document = "thread" },
		"category_columns: leave":                     func(c *Task) { c.Categories = []string{"Label"} },
		"label_column: \"text\" is also":              func(c *Task) { c.Label = "text" },
	} {
		c := own(t, trainRows, testRows)
		change(&c)
		if _, err := read(tasktest.New(t, nil), c); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %s", err, message)
		}
	}
}

func TestStoppingEarlyIsAFootnote(t *testing.T) {
	for _, rows := range []string{trainRows, dishes} {
		b, model := tasktest.New(t, nil), DefaultLogLinear()
		model.MaxIterations = 1
		b.Run(own(t, rows, rows), Type().Models[0], model, data.Test, data.Train)
		if got := strings.Join(b.Env.Record.Cautions, " "); !strings.Contains(got, "before it converged") {
			t.Errorf("the footnotes are %q", got)
		}
	}
}

func TestLearnsTheSampleOnAnyNumberOfCores(t *testing.T) {
	c := Defaults()
	c.CorpusName = catalogue.Sample
	run := func(workers int, model task.ModelType) tasktest.Result {
		b := tasktest.New(t, catalogue.Finder{})
		b.Env.Workers = workers
		return b.Run(c, model, model.Defaults, data.Dev, data.Train)
	}
	baseline := run(1, Type().Models[1])
	for _, model := range []task.ModelType{Type().Models[0], Type().Models[2]} {
		one, two := run(1, model), run(2, model)
		if !reflect.DeepEqual(one.Answers, two.Answers) {
			t.Errorf("the answers of %s depend on the number of cores", model.Name)
		}
		if got, least := one.Counts(metrics.All).Correct, baseline.Counts(metrics.All).Correct; got <= least {
			t.Errorf("%s has %v right, and the baseline has %v", model.Name, got, least)
		}
	}
}

func TestTreebankHidesItsGenres(t *testing.T) {
	c := Defaults()
	c.CorpusName = treebank
	corpus, err := read(tasktest.New(t, cataloguetest.Finder(t, treebank)), c)
	if err != nil {
		t.Fatal(err)
	}
	if len(corpus.Train) != 12543 || len(corpus.Dev) != 2002 || len(corpus.Split(data.Test)) != 2077 || len(countLabels(corpus.Dev)) != 5 {
		t.Errorf("got %d, %d and %d sentences of %v", len(corpus.Train), len(corpus.Dev), len(corpus.Split(data.Test)), countLabels(corpus.Dev))
	}
	digests, runs := regexp.MustCompile(`^(x[0-9a-f]{12}){2}$`), 0
	for i, s := range corpus.Dev {
		if !digests.MatchString(s.ID + s.Document) {
			t.Fatalf("the names %s and %s are not disguised", s.ID, s.Document)
		}
		if i == 0 || s.Answers[0].Label != corpus.Dev[i-1].Answers[0].Label {
			runs++
		}
	}
	if runs < 100 {
		t.Errorf("the genres come in only %d runs, so their order gives them away", runs)
	}
}
