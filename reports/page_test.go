package reports

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"reprise/reports/page"
	"reprise/runner/store"
)

var markup = regexp.MustCompile(`(?s)<(style|script)>.*?</(style|script)>|<[^>]*>`)

// wordsOf returns the text of some HTML, with single spaces.
func wordsOf(text []byte) string {
	return strings.Join(strings.Fields(html.UnescapeString(markup.ReplaceAllString(string(text), " "))), " ")
}

func (f *fixture) pageText() string {
	text, err := page.Render(f.experiment(), page.Content{})
	if err != nil {
		f.t.Fatal(err)
	}
	return wordsOf(text)
}

func cautioned(caution string) func(*store.Run) {
	return func(r *store.Run) { r.Cautions = []string{caution} }
}

func TestThePageAndTheIndexOpenWithTheResult(t *testing.T) {
	for name, c := range map[string]struct {
		declarations string
		runs         func(f *fixture)
		want         []string
		unwanted     string
	}{
		"a clear lead": {
			runs: func(f *fixture) { f.add("x", 10, 100); f.add("y", 90, 100); f.add("z", 50, 100) },
			want: []string{"Accuracy on test. y has the highest score, 90.00%. Its lead of 40.00 points over z (50.00%) is significant: 95% interval +3", "p = 0.0001."},
		},
		"a small lead": { // three items differ, so p is 2/8
			runs:     func(f *fixture) { f.add("x", 53, 100); f.add("y", 50, 100) },
			want:     []string{"Its lead of 3.00 points over y (50.00%) is not significant", "p = 0.2"},
			unwanted: ") is significant",
		},
		"a tie": {
			runs:     func(f *fixture) { f.add("x", 50, 100); f.add("y", 50, 100); f.add("z", 40, 100) },
			want:     []string{"x (50.00%) and y (50.00%) share the highest score."},
			unwanted: "lead",
		},
		"one system": {
			runs:     func(f *fixture) { f.add("x", 40, 100, seed(1)); f.add("x", 60, 100, seed(2)) },
			want:     []string{"x scores 50.00% (95% interval 4", "Mean of 2 seeds."},
			unwanted: "highest",
		},
		"other gold data": {
			runs:     func(f *fixture) { f.add("x", 50, 100); f.add("y", 70, 80) },
			want:     []string{"The systems are not ranked", "x (50.00%) and y (87.50%)."},
			unwanted: "highest",
		},
		"a caution of the task": {
			runs: func(f *fixture) {
				f.add("x", 99, 100, cautioned("Given the answers"))
				f.add("y", 60, 100)
				f.add("z", 50, 100)
			},
			want: []string{"Of the 2 systems that can be compared, y has the highest score", "other conditions: x (99.00%).", "x: Given the answers."},
		},
		"a caution of the model": {
			runs: func(f *fixture) {
				f.Systems[1].Cautions = []string{"Made elsewhere"}
				f.add("x", 70, 100)
				f.add("y", 60, 100, cautioned("Made elsewhere"))
			},
			want: []string{"test. x has the highest score", "y: Made elsewhere."},
		},
		"a failed run": {
			runs: func(f *fixture) {
				f.add("x", 0, 0, func(r *store.Run) { r.Failure = "no memory" })
				f.add("y", 60, 100)
				f.add("z", 50, 100)
			},
			want: []string{"Of 3 runs, 1 failed", "Of the 2 systems that can be compared, y has", "There is no figure for x."},
		},
		"claims and published figures": {
			declarations: `claim.wrong = {better = ["y"], than = ["x"]}
published.p = {source = "Them (2020), Table 1", figures = {x = ".90", y = ".60"}}`,
			runs: func(f *fixture) { f.add("x", 90, 100); f.add("y", 50, 100) },
			want: []string{"The claim that y beats x in Accuracy on test is reversed", "We match 1 of the 2 scores of Them (2020)", "the reason is not known for 1."},
		},
		"a higher quoted figure": {
			declarations: `published.p = {source = "Them (2020)", quoted = {theirs = ".805"}}`,
			runs:         func(f *fixture) { f.add("x", 70, 100); f.add("y", 60, 100) },
			want:         []string{"The quoted figure of theirs is higher, 80.5%."},
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t, c.declarations, "x", "y", "z")
			c.runs(f)
			index, err := page.Index([]page.Entry{page.NewEntry(f.experiment())})
			if err != nil {
				t.Fatal(err)
			}
			opening, _, _ := strings.Cut(f.pageText(), "Tables")
			for _, text := range []string{opening, wordsOf(index)} {
				mustHave(t, text, c.want...)
				if c.unwanted != "" && strings.Contains(text, c.unwanted) {
					t.Errorf("%q in %s", c.unwanted, text)
				}
			}
		})
	}
}

func TestTheMethodsPutChosenAndChangedSettingsFirst(t *testing.T) {
	settings := func(pairs ...string) (list []store.Setting) {
		for _, pair := range pairs {
			key, value, _ := strings.Cut(pair, "=")
			list = append(list, store.Setting{Key: key, Value: value})
		}
		return list
	}
	f := newFixture(t, "", "x", "y")
	f.Notes = []string{"Two rows are empty"}
	f.Systems[0] = store.System{
		Name: "x", Searched: []string{"rate"},
		Defaults: settings("window=2", "epochs=5", "rate=1", "batch=8", "file=", "vectors.size=50"),
		Unread:   map[string][]string{f.Setups[0].Name: {"vectors.size"}},
		Uses:     map[string][]string{"corpus": {"training"}},
	}
	withRate := func(rate string) func(*store.Run) {
		return func(r *store.Run) {
			r.Settings = settings("batch=8", "epochs=9", "file=", "rate="+rate, "vectors.size=50", "window=2")
		}
	}
	f.add("x", 6, 10, withRate("1"))
	for _, rate := range []string{"1", "2"} {
		f.add("x", 5, 10, withRate(rate), func(r *store.Run) { r.Point, r.Chosen = "rate="+rate, rate == "1" })
	}
	mustHave(t, f.pageText(), "Used for training, by x.", "Two rows are empty.",
		"rate 1 (chosen by the search) epochs 9 (default 5) Other settings (2) window 2 batch 8 y is")
}

func TestTheIndexLinksToEachPage(t *testing.T) {
	f := newFixture(t, "", "s")
	f.Name, f.Title = "a #1?", "<script>"
	index, err := page.Index([]page.Entry{page.NewEntry(f.experiment())})
	if err != nil || !page.IsIndex(index) {
		t.Fatal("no index", err)
	}
	mustHave(t, string(index), `href="./a%20%231%3F/report.html">&lt;script&gt;`)
}
