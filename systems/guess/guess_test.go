package guess

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
)

// guessed writes the files, and returns the experiment for the first. They come in
// pairs of a name and a text.
func guessed(t *testing.T, task string, files ...string) (string, error) {
	t.Chdir(t.TempDir())
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(files[i], []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	d, err := Experiment(Request{Path: files[0], Task: task})
	if err != nil {
		return "", err
	}
	text := d.Text(".")
	if _, err := toml.Decode(text, new(map[string]any)); err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return text, nil
}

const (
	news = `"2","The cup goes to the harbour team","They won by two goals in the rain."
"1","Talks end without a new deal","Both sides will meet again in May."
"2","A slow start to the season","The first three games were lost."
`
	entities = "# newdoc id = a\n1\tOrla\tB-PER\t-\tann\n2\tleft\tO\t-\t-\n\n1\tWe\tO\t-\t-\n2\tsaw\tO\t-\t-\n3\tDunmere\tB-LOC\t-\tann\n"
	trees    = "1\tOrla\t_\tPROPN\t_\t_\t2\tnsubj\t_\t_\n2\tleft\t_\tVERB\tV\t_\t0\troot\t_\t_\n"
)

func TestGuesses(t *testing.T) {
	for name, c := range map[string]struct {
		task        string
		files, want []string // each that is wanted starts a line
	}{
		"a title, semicolons and unusual names": {
			files: []string{"a.csv", "Survey;\nReview;Verdict\nIt broke within a week;bad\nIt works well;good\n"},
			want:  []string{`task = "classify"`, `split = "cv"`, `text_column = "Review"`, `label_column = "Verdict"`, "folds = 2"},
		},
		"a word above numbers": {
			files: []string{"a.csv", "Sterne,Meinung\n1,Es ging schnell kaputt\n5,Es geht sehr gut\n"},
			want:  []string{`text_column = "Meinung"`, `label_column = "Sterne"`},
		},
		"a label that is called like a column": {
			files: []string{"a.tsv", "review\tWorks well\nnews\tPrices fell\nreview\tBroke soon\n"},
			want:  []string{`columns = ["label", "text"]`},
		},
		"the header of pandas": {
			files: []string{"a.csv", "0,1\nwarm soup,good\ncold bread,bad\n"},
			want:  []string{`text_column = "0"`, `label_column = "1"`},
		},
		"two texts, and labels from 1": {
			files: []string{"train.csv", news, "test.csv", news, "classes.txt", "World\nSports\n"},
			want:  []string{`test = "test.csv"`, `columns = ["label", "text1", "text2"]`, `text_column = ["text1", "text2"]`, `label_names = ["unused", "World", "Sports"]`},
		},
		"several labels": {
			files: []string{"train.tsv", "What a day\t0,1\ta\nA fine day\t1\tb\nOh dear me\t0\tc\nNot so bad\t1\td\n", "dev.tsv", "", "labels.txt", "sad\nglad\n"},
			want:  []string{`split = "dev"`, `columns = ["text", "label", "id"]`, `label_separator = ","`, `label_names = "labels.txt"`, `metric = "f1"`},
		},
		"fastText": {
			files: []string{"a.txt", "__label__a __label__b warm soup\n\n__label__a cold tea\n__label__b hot tea\n"},
			want:  []string{`task = "classify"`, `metric = "f1"`},
		},
		"pairs, with withheld test labels": {
			files: []string{"train.jsonl", `{"id": 1, "premise": "a", "hypothesis": "b", "label": 0}` + "\n" + `{"id": 1, "premise": "c", "hypothesis": "d", "label": 1}`, "test.jsonl", `{"label": -1}`},
			want:  []string{`text_column = ["hypothesis", "premise"]`, `id_column = ""`, `# The test file "test.jsonl" has no labels`, "# label_names"},
		},
		"entities without a training file": {
			files: []string{"x-test.iob2", entities, "x-dev.iob2", entities, "y-train.iob2", ""},
			want:  []string{`task = "sequence"`, `train = "x-dev.iob2"`, `test = "x-test.iob2"`, `columns = ["_", "form", "label", "_", "_"]`, `scoring = "spans"`, `by = "sentence"`},
		},
		"the label first, and O as a tag": {
			files: []string{"a.txt", "O we\nV ran\nV hid\n\nO they\nV sat\n"},
			want:  []string{`columns = ["label", "form"]`, `scoring = "tags"`},
		},
		"one sentence": {files: []string{"a.txt", "Orla\tB-PER\nwe\tO\nsaw\tO\n"}, want: []string{`columns = ["form", "label"]`}},
		"lists of numbers": {
			files: []string{"a.jsonl", `{"tokens": ["a", "b"], "ner_tags": [0, 1], "pos_tags": [3, 4]}`},
			want:  []string{`task = "sequence"`, `label_column = "ner_tags"`, "# label_names", `# scoring = "tags"`},
		},
		"a treebank": {files: []string{"a.conllu", trees}, want: []string{`task = "tagging"`, `tags = "upos"`}},
		"its trees":  {task: "parsing", files: []string{"a.conllu", trees}, want: []string{`task = "parsing"`, `model = "arc_eager"`}},
		"spans in MISC": {
			files: []string{"a.conllu", strings.Replace(strings.Replace(trees, "_\n", "NE=B-PER\n", 1), "_\n", "NE=O\n", 1)},
			want:  []string{`task = "sequence"`, `label_column = "misc.NE"`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			text, err := guessed(t, c.task, c.files...)
			for _, want := range c.want {
				if err != nil || !strings.Contains(text, "\n"+want) {
					t.Fatalf("want %s, got %v\n%s", want, err, text)
				}
			}
		})
	}
}

func TestWhatCannotBeGuessed(t *testing.T) {
	for _, c := range []struct{ task, text, want string }{
		{"", "Only prose.\nNo labels.\n", "found no rows with a text and a label"},
		{"", "id,label\n1,a\n2,b\n", "found no rows with a text"},
		{"", "\n", "empty"},
		{"frames", trees, "but not for frames"},
		{"parsing", news, "a.txt:1"},
	} {
		if _, err := guessed(t, c.task, "a.txt", c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v", c.text, err)
		}
	}
}

func TestPathsStartAtTheExperiment(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("news", 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"Train.csv", "valid.csv", "latest.csv"} {
		if err := os.WriteFile(filepath.Join("news", name), []byte(news), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	d, err := Experiment(Request{Path: "news"})
	if err != nil {
		t.Fatal(err)
	}
	want := "train = \"../news/Train.csv\"\ndev = \"../news/valid.csv\"\ncolumns"
	if text := d.Text("studies"); d.Name != "news" || !strings.Contains(text, want) {
		t.Errorf("got %s:\n%s", d.Name, text)
	}
}

// Whatever the file holds, the experiment is TOML, or the file is refused.
func FuzzExperiment(f *testing.F) {
	for _, text := range []string{news, entities, trees, "__label__a b", `{"tokens": ["a"], "tags": ["O"]}`, "{}\n", "label,\"a\nb\"\nx,y\n"} {
		f.Add(text, uint8(0))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		task := append([]string{""}, tasks...)[int(choice)%(len(tasks)+1)]
		_, _ = guessed(t, task, "train.txt", text, "test.txt", text)
	})
}
