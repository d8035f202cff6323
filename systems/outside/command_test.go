//go:build unix

package outside

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"reprise/data"
	"reprise/systems/step"
	"reprise/systems/task"
	"reprise/systems/task/tasktest"
)

type pairData struct{}

func (pairData) Compute(*step.Env) (*data.Dataset, error) { return &data.Dataset{Sentences: pair}, nil }

// script returns a command that runs a shell script from a folder of its own.
func script(t *testing.T, text string, arguments ...string) Command {
	dir := t.TempDir()
	write(t, dir, "mine.sh", "#!/bin/sh\n"+text)
	return Command{Command: append([]string{"./mine.sh", "{test}", "{predictions}"}, arguments...), Dir: task.Dir(dir)}
}

func declare(b *tasktest.Bench, c Command) (fitted task.Fitted, seeded bool, err error) {
	plan, flag := task.Plan{Planner: b.Planner, Training: step.New(b.Planner, step.Transient, "pair", pairData{})}.WithSeed(7)
	fitted, err = Models()[0].Declare(plan, c)
	return fitted, *flag, err
}

func predict(b *tasktest.Bench, c Command) ([][]data.Answer, error) {
	fitted, _, err := declare(b, c)
	if err != nil {
		return nil, err
	}
	return fitted.Predict(b.Env, (&data.Dataset{Sentences: pair[1:]}).Blind())
}

func TestProgramGetsItsFilesSettingsAndSeed(t *testing.T) {
	c := script(t, `grep -c label "$3" "$1" | sed 's|.*/||'; cat "$4"; echo "$5" >&2; printf 'id,label\nb,%s\n' "$(cat word)" >"$2"`,
		"{train}", "{settings}", "{seed} {options.name} ${HOME} {{seed}}")
	c.Options = task.Options{{Key: "depth", JSON: "2"}, {Key: "name", JSON: `"a; b"`}}
	write(t, string(c.Dir), "word", "yes")
	b := tasktest.New(t, nil)
	var log strings.Builder
	b.Env.Log = &log
	if got, err := predict(b, c); err != nil || got[0][0].Label != "yes" {
		t.Fatalf("got %+v, %v", got, err)
	}
	if want := "train.jsonl:2\ntest.jsonl:0\n" + `{"seed":7,"options":{"depth":2,"name":"a; b"}}` + "\n7 a; b ${HOME} {seed}\n"; !strings.HasSuffix(log.String(), want) {
		t.Errorf("the log is %s", &log)
	}
}

func TestKeyFollowsTheScriptButNotItsFolder(t *testing.T) {
	key := func(c Command) string {
		fitted, seeded, err := declare(tasktest.New(t, nil), c)
		if err != nil || seeded == c.Deterministic {
			t.Fatal(seeded, err)
		}
		return fitted.Node().Key
	}
	base := key(script(t, "true"))
	withInput, fixed := script(t, "true"), script(t, "true")
	write(t, string(withInput.Dir), "words", "")
	withInput.Inputs, fixed.Deterministic = []task.Path{task.Path(withInput.Dir + "/words")}, true
	if key(script(t, "true")) != base || key(script(t, "false")) == base || key(withInput) == base || key(fixed) == base {
		t.Error("the key must change with the script, its inputs and its seed, and with nothing else")
	}
}

func TestFaultsOfCommands(t *testing.T) {
	untold := script(t, "true")
	untold.Options = task.Options{{Key: "depth", JSON: "2"}}
	for want, c := range map[string]Command{
		"name the program":                      {},
		"list its words":                        {Command: []string{"python3 mine.py {test} {predictions}"}},
		"where {test} goes":                     {Command: []string{"true"}},
		"{sead} is no placeholder":              script(t, "true", "{sead}"),
		"{model} is no placeholder of command":  script(t, "true", "--to={model}"),
		"give predict too":                      {FitWords: []string{"true", "{model}"}},
		"not both":                              {FitWords: []string{"true"}, Command: []string{"true"}},
		"a number and a unit":                   {Command: []string{"true"}, Resources: Resources{Memory: "16"}},
		"without writing a file into":           twoCommands(t, "true"),
		"never told this option":                untold,
		"options.depth is not set":              script(t, "true", "{options.depth}"),
		"exit status 3\nno such model\nthe pro": script(t, "echo no such model >&2; exit 3"),
		"without writing this":                  script(t, "true"),
		`predictions:2: no item has the id`:     script(t, `printf 'id,label\na#1,1\n' >"$2"`),
		"no answer for 1 of the 1":              script(t, `echo id,label >"$2"`),
	} {
		if _, err := predict(tasktest.New(t, nil), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestCancellationKillsTheChildren(t *testing.T) {
	c := script(t, "sleep 60 >pipe & wait")
	pipe := filepath.Join(string(c.Dir), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	b := tasktest.New(t, nil)
	var cancel context.CancelFunc
	b.Env.Context, cancel = context.WithCancel(t.Context())
	// The pipe opens once the child runs, and ends once it is dead.
	dead := make(chan error, 1)
	go func() {
		f, err := os.Open(pipe)
		if cancel(); err == nil {
			_, err = io.Copy(io.Discard, f)
			f.Close()
		}
		dead <- err
	}()
	if _, err := predict(b, c); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	select {
	case err := <-dead:
		if err != nil {
			t.Error(err)
		}
	case <-time.After(20 * time.Second):
		t.Error("the child still runs")
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700); err != nil {
		t.Fatal(err)
	}
}
