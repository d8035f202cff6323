package outside_test

import (
	"bytes"
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"reprise/data"
	"reprise/data/catalogue"
	"reprise/data/catalogue/cataloguetest"
	"reprise/systems"
	"reprise/systems/frames"
	"reprise/systems/outside"
	"reprise/systems/roles"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

// onSample returns a task's defaults with the sample as the corpus.
func onSample(t task.Type) task.Task {
	settings := reflect.New(reflect.TypeOf(t.Defaults)).Elem()
	settings.Set(reflect.ValueOf(t.Defaults))
	settings.FieldByName("CorpusName").SetString(catalogue.Sample)
	if clusters := settings.FieldByName("Clusters"); clusters.IsValid() {
		clusters.FieldByName("Corpus").SetString(catalogue.Sample)
		clusters.FieldByName("Count").SetInt(8)
	}
	return settings.Interface().(task.Task)
}

func TestExportedGoldIsPerfectInEveryTask(t *testing.T) {
	for _, shipped := range systems.Tasks() {
		t.Run(shipped.Name, func(t *testing.T) { handBack(t, tasktest.New(t, catalogue.Finder{}), onSample(shipped)) })
	}
}

// FrameNet has roles whose pieces touch.
func TestExportedGoldIsPerfectOnFrameNet(t *testing.T) {
	settings := roles.Defaults()
	settings.CorpusName = frames.FrameNet15
	handBack(t, tasktest.New(t, cataloguetest.Finder(t, frames.FrameNet15, "framenet-1.5-parses")), settings)
}

func handBack(t *testing.T, b *tasktest.Bench, settings task.Task) {
	steps, err := settings.Corpus(b.Planner)
	if err != nil {
		t.Fatal(err)
	}
	c, err := steps.Ready(b.Planner).Get(b.Env)
	if err != nil {
		t.Fatal(err)
	}
	var labelled, blind bytes.Buffer
	if err := errors.Join(outside.Write(&labelled, c.Dev, c.With(c.Dev).Answers()), outside.Write(&blind, c.Dev, nil)); err != nil {
		t.Fatal(err)
	}
	for _, key := range []string{`"label":`, `"head":`, `"arguments":`} {
		if strings.Contains(blind.String(), key) {
			t.Errorf("the unlabelled file has %s", key)
		}
	}
	file := data.File{Name: "f", Path: "f", FS: fstest.MapFS{"f": {Data: labelled.Bytes()}}}
	r := b.Run(settings, outside.Models()[1], outside.Predictions{Files: []data.File{file}}, data.Dev, data.Train)
	if len(r.Outcomes) == 0 {
		t.Fatal("nothing was scored")
	}
	for _, o := range r.Outcomes {
		if o.Wrong() {
			t.Fatalf("wrong: %+v", o)
		}
	}
}
