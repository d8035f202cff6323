package classify

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/task/tasktest"
)

func TestLabelsAsTheyArePublished(t *testing.T) {
	var prices strings.Builder
	for i := range 30 {
		fmt.Fprintf(&prices, "a,%d.25\n", i)
	}
	header, withoutHeader := "text,label\n", []string{"label", "text"}
	for _, c := range []struct {
		rows   string
		change func(*Columns)
		want   string // the labels of the first two rows, or part of the message
	}{
		{"good\twarm, rich\nbad\tstale\n", func(c *Columns) { c.Names = withoutHeader }, "[good] [bad]"},
		{"good\twarm, rich\nbad\tstale\n", nil, `among ["good" "warm, rich"]; set label_column, or columns =`},
		{"class,review\ngood,warm\n", func(c *Columns) { c.Names = withoutHeader }, ":1: this line looks like a header"},
		{"good,warm\n", func(c *Columns) { c.Names = []string{"label", "review"} }, `columns: none of the columns is called "text"`},
		{"__label__b __label__a x\n__label__a y\n", nil, "[a b] [a]"},
		{header + "x,\"['b', 'a']\"\ny,[]\n", nil, "[a b] []"},
		{header + "x,b| a\ny,\n", func(c *Columns) { c.Separator = "|" }, "[a b] []"},
		{"text\tlabel\nbroken\nline\ta\n", func(c *Columns) { c.Separator = "|" }, ":2: found too few fields"},
		{header + "x,\ny,\n", func(c *Columns) { c.Separator = "|" }, "no row has a label"},
		{header + "x,1;0\ny,1\n", func(c *Columns) { c.Separator, c.LabelNames.List = ";", []string{"p", "q"} }, "[p q] [q]"},
		{header + "x,0\ny,2\n", func(c *Columns) { c.LabelNames.List = []string{"p", "q"} }, ":3: label_names has 2 names"},
		{header + "x,\"4,27\"\ny,4\nz,27\n", nil, `set label_separator = ","`},
		{header + "x,\"4,27\"\ny,4\nz,27\n", func(c *Columns) { c.Literal = true }, "[4,27] [4]"},
		{header + "x,very good\ny,good\nz,very\n", nil, "[very good] [good]"},
		{header + "x,\"[0, 1, 0]\"\n", nil, ":2: the row has a label twice"},
		{header + "x,\"[0, 1]\"\ny,\"[1, 0]\"\n", nil, "every row has the labels 0 and 1"},
		{header + prices.String(), nil, "30 different decimal numbers"},
		{header + prices.String(), func(c *Columns) { c.Literal = true }, "[0.25] [1.25]"},
		{header + "x,0.5\ny,1.5\n", nil, "[0.5] [1.5]"},
	} {
		task := own(t, c.rows, c.rows)
		if c.change != nil {
			c.change(&task.Columns)
		}
		corpus, err := read(tasktest.New(t, nil), task)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(corpus.Train[0].Answers[0].LabelSet(), corpus.Train[1].Answers[0].LabelSet())
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%.40q: got %s, want %s", c.rows, got, c.want)
		}
	}
}

// Only the text in which a word stands tells the labels apart.
const pairs = "First,label,second,source\nred,one,blue,p\nblue,two,red,q\nred,one,,p\n"

func TestSeveralTextsKeepTheirFeaturesApart(t *testing.T) {
	c := own(t, pairs, pairs)
	c.Texts = []string{"first", "second"}
	model := DefaultLogLinear()
	model.Ngrams = []int{1}
	r := tasktest.New(t, nil).Run(c, Type().Models[0], model, data.Test, data.Train)
	if got := r.Counts(metrics.All).Correct; got != 3 {
		t.Errorf("%v of 3 are right", got)
	}
	s := &r.Gold.Sentences[0]
	var names []string
	ngramFeatures(s, []int{1, 2}, true, func(name []byte) int32 {
		names = append(names, string(name))
		return 0
	})
	if want := []string{bias, "first: red", "second: blue"}; !reflect.DeepEqual(names, want) {
		t.Errorf("the features are %q", names)
	}
	if got := fmt.Sprint(s.Fields); got != "[{First red} {second blue} {source p}]" || s.Text(s.Items[0].Span) != "red\nblue" {
		t.Errorf("got %+v", s)
	}
}

func TestNewRowsNeedNoLabel(t *testing.T) {
	for _, c := range []struct{ rows, names, texts, want string }{
		{"text\nStir it.\n", "", "text", "[Stir it .]"},
		{"text\nStir\n", "", "review", "[Stir]"},
		{"text,review\nA,B\n", "", "review", "[B]"},
		{"text\nStir\n", "label text", "text", "[Stir]"},
		{"good\tStir\n", "label text", "text", "[Stir]"},
		{`{"b": "B", "a": "A", "label": [1]}`, "", "a b", "[A B]"},
	} {
		columns := DefaultColumns()
		columns.Names, columns.Texts = strings.Fields(c.names), strings.Fields(c.texts)
		got, err := columns.ReadNew("new", own(t, c.rows, "").Train)
		if err != nil || len(got) != 1 || got[0].ID != "new-1" || got[0].Answers != nil || fmt.Sprint(got[0].Forms) != c.want {
			t.Errorf("%q: got %+v, %v", c.rows, got, err)
		} else if strings.Contains(fmt.Sprint(got[0].Fields), "label") {
			t.Errorf("%q: the label is among %v", c.rows, got[0].Fields)
		}
	}
}

func FuzzReadRows(f *testing.F) {
	f.Add(pairs, "")
	f.Add("first,second,label\na,,x|y\n,b,\n", "|")
	f.Add(`{"first": "a", "second": 1, "label": ["x", ""]}`, "")
	f.Fuzz(func(t *testing.T, rows, separator string) {
		c := own(t, rows, "")
		c.Texts, c.Separator = []string{"first", "second"}, separator
		texts, _ := c.readLabelled(data.Train, c.Train) // a refusal is fine
		for _, s := range texts {
			a := s.Answers[0]
			if len(s.Forms) == 0 || len(s.Column(data.TextColumn)) != len(s.Forms) || !reflect.DeepEqual(a, data.AnswerWith(a.LabelSet()...)) {
				t.Fatalf("got %+v", s)
			}
		}
	})
}
