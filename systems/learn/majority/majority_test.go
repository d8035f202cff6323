package majority

import "testing"

func TestWorkedExample(t *testing.T) {
	var counter Counter
	for _, item := range [][2]string{
		{"run", "verb"}, {"run", "noun"}, {"run", "verb"}, {"run", "verb"},
		{"walk", "verb"}, {"walk", "noun"},
		{"dog", "noun"}, {"cat", "noun"}, {"cow", "noun"}, {"red", "adjective"},
	} {
		counter.Add(item[0], item[1])
	}
	table := counter.Table()
	for _, c := range []struct {
		key  string
		want Choice
		seen bool
	}{
		{"run", Choice{"verb", 0.75}, true},
		{"walk", Choice{"noun", 0.5}, true}, // a tie goes to the first by name
		{"red", Choice{"adjective", 1}, true},
		{"swim", Choice{"noun", 0.5}, false},
	} {
		if got, seen := table.Find(c.key); got != c.want || seen != c.seen {
			t.Errorf("%s: got %v, %t; want %v, %t", c.key, got, seen, c.want, c.seen)
		}
	}
}

func TestNothingCounted(t *testing.T) {
	if got, seen := new(Counter).Table().Find("run"); got != (Choice{}) || seen {
		t.Errorf("got %v, %t", got, seen)
	}
}
