package step_test

import (
	"reflect"
	"testing"

	"reprise/data"
	"reprise/systems/step"
)

type sum struct {
	Terms  []float64
	hidden string
	file   data.File
	input  step.Step[int]
	Note   string `key:"-"`
}

func (sum) Compute(*step.Env) (int, error) { return 0, nil }

type finder struct{}

func (finder) Find(name string) (data.Source, error) {
	return data.Source{Name: name, Digest: "digest of " + name}, nil
}

func TestKeyCoversWhatCanChangeTheValue(t *testing.T) {
	version := "1"
	p := step.NewPlanner(finder{}, func([]reflect.Type) string { return version })
	declare := func(s sum) step.Step[int] { return step.New(p, step.Cached, "sum", s) }

	keys := map[string]int{}
	for i, s := range []sum{
		{}, {Terms: []float64{0}}, {Terms: []float64{1}}, {Terms: []float64{1.0000000000000002}}, {Terms: []float64{1, 0}}, {hidden: "x"},
		{file: data.File{Digest: "a"}}, {file: data.File{Digest: "b"}}, {file: data.File{Digest: "a", Encoding: "latin1"}},
		{input: declare(sum{})}, {input: declare(sum{hidden: "x"})},
	} {
		key := declare(s).Node().Key
		if first, ok := keys[key]; ok {
			t.Errorf("declarations %d and %d share a key", first, i)
		}
		keys[key] = i
	}

	original := declare(sum{file: data.File{Digest: "a", Path: "here"}})
	if moved := declare(sum{file: data.File{Digest: "a", Path: "there"}, Note: "x"}); moved.Node() != original.Node() {
		t.Error("moving a file changed the key")
	}
	version = "2"
	if declare(sum{file: data.File{Digest: "a"}}).Node().Key == original.Node().Key {
		t.Error("changing the code kept the key")
	}
}

func TestInputsAndCorporaAreFoundInFields(t *testing.T) {
	p := step.NewPlanner(finder{}, func([]reflect.Type) string { return "" })
	source, err := p.Corpus("treebank")
	if err != nil {
		t.Fatal(err)
	}
	read := step.New(p, step.Reading, "read", sum{file: source.File("train.txt")})
	node := step.New(p, step.Cached, "fit", sum{input: read}).Node()
	if len(node.Inputs) != 1 || node.Inputs[0] != read.Node() || len(node.Sources) != 1 || node.Sources[0].Name != "treebank" {
		t.Errorf("inputs %v, sources %v", node.Inputs, node.Sources)
	}
}
