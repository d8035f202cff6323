package task

import (
	"slices"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
)

func commented() []data.Sentence {
	return []data.Sentence{
		{ID: "bio_1", Document: "news-a-1", Comments: []data.Field{{Name: "Topic", Value: "farms"}, {Name: "speaker", Value: "Ann"}}},
		{ID: "bio_2", Document: "news-a-1"},
		{ID: "3", Document: "mail-b", Comments: []data.Field{{Name: "sent_id", Value: "pop_1"}}},
		{ID: "4", Document: "mail-b", Comments: []data.Field{{Name: "speaker", Value: "Bo"}}},
	}
}

func TestSentencesGetTheirCategories(t *testing.T) {
	for entry, want := range map[string]string{
		"document = {genre}-*":    "genre=news | genre=news | genre=mail | genre=mail",
		"document={genre}-{by}-*": "genre=news by=a | genre=news by=a |  | ",
		"id = {genre}_*":          "genre=bio | genre=bio | genre=pop | ",
		"topic":                   "topic=farms | topic=farms |  | ", // of a whole document
		"speaker":                 "speaker=Ann |  |  | speaker=Bo",
	} {
		c := commented()
		err := SentenceCategories{entry, entry}.apply(data.Train, c)
		var got []string
		for _, s := range c {
			got = append(got, strings.Join(s.Categories, " "))
			if s.Comments != nil {
				t.Errorf("%s keeps its comments", s.ID)
			}
		}
		if err != nil || strings.Join(got, " | ") != want {
			t.Errorf("%s gives %q, %v", entry, got, err)
		}
	}
	for entry, want := range map[string]string{
		"genre":                `no training sentence has a "genre"`,
		"document = {genre}/*": `the first document is "news-a-1"`,
		"document = news-*":    "cannot read",
		"{genre}-*":            "cannot read",
	} {
		if err := (SentenceCategories{entry}).apply(data.Train, commented()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", entry, err, want)
		}
	}
}

func TestRowsThatShareTheirCategoriesGetTheirOwn(t *testing.T) {
	shared := append(make([]string, 0, 4), "PER")
	rows := []metrics.Outcome{{Sentence: 0, Categories: shared}, {Sentence: 1, Categories: shared}}
	AddSentenceCategories(rows, []data.Sentence{{Categories: []string{"genre=news"}}, {Categories: []string{"genre=mail"}}})
	if !slices.Equal(rows[0].Categories, []string{"PER", "genre=news"}) || !slices.Equal(rows[1].Categories, []string{"PER", "genre=mail"}) {
		t.Errorf("the rows are %+v", rows)
	}
}

func FuzzSentenceCategories(f *testing.F) {
	f.Add("document = {genre}-*")
	f.Fuzz(func(t *testing.T, entry string) {
		c := commented()
		if (SentenceCategories{entry}).apply(data.Train, c) != nil {
			return
		}
		if !slices.ContainsFunc(c, func(s data.Sentence) bool { return s.Categories != nil }) {
			t.Fatalf("%q is accepted and gives no category", entry)
		}
	})
}
