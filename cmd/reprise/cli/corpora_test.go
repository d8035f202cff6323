package cli

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"reprise/data/catalogue/cataloguetest"
)

// dataCommands returns a function that runs `reprise data ...` on a new data folder, with a
// local server of the given folder as the mirror, and wants each text in what it prints.
func dataCommands(t *testing.T, served string) (dir string, run func(args string, want ...string) error) {
	server := httptest.NewServer(http.FileServer(http.Dir(served)))
	t.Cleanup(server.Close)
	dir = t.TempDir()
	return dir, func(args string, want ...string) error {
		t.Helper()
		if strings.HasPrefix(args, "fetch") {
			args += " --mirror " + server.URL
		}
		var printed strings.Builder
		root := (&app{stdout: &printed, stderr: &printed}).root()
		root.SetArgs(append(strings.Fields("data "+args), "--data-dir", dir))
		err := root.ExecuteContext(t.Context())
		if err != nil {
			printed.WriteString(err.Error())
		}
		for _, text := range want {
			if !strings.Contains(printed.String(), text) {
				t.Errorf("data %s does not print %q:\n%s", args, text, &printed)
			}
		}
		return err
	}
}

func TestDataListAndRefusedFetches(t *testing.T) {
	dir, run := dataCommands(t, t.TempDir())
	for _, file := range []string{"conll2000/train.txt", "conll2000/test.txt", "restrictiveness/train.txt"} {
		path := filepath.Join(dir, file)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, nil, 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(
		run("list", "differs from the known release", "lacks dev.txt and test.txt", "missing; run reprise data fetch ud-ewt-2.7", "CC BY-SA 4.0", "built in"),
		run("list --cite conll2000", "@inproceedings{tjong"),
		run("fetch conll2000", "differs from the known release"),
	); err != nil {
		t.Error(err)
	}
	for args, want := range map[string]string{
		"fetch":                              "or say --all",
		"fetch framenet17":                   "framenet-1.7",
		"fetch restrictiveness":              "you hold the Linguistic Data Consortium's licence",
		"fetch framenet-1.5 --accept all":    `--accept: there is no corpus "all"`,
		"fetch ontonotes --accept ontonotes": "cannot be fetched",
	} {
		if err := run(args, want); err == nil || errors.As(err, new(failure)) {
			t.Errorf("data %s: got %v, want a wrong call", args, err)
		}
	}
	if err := run("fetch --all", "framenet-1.5: skipped", "fetching ud-ewt-2.7", "fetching propbank-frames", "404"); !errors.As(err, new(failure)) {
		t.Errorf("an empty mirror gave %v", err)
	}
}

func TestDataFetchFromAMirror(t *testing.T) {
	dir, run := dataCommands(t, cataloguetest.Finder(t, "restrictiveness", "propbank-ewt").DataDir)
	if err := run("fetch restrictiveness propbank-ewt --accept restrictiveness",
		"download restrictiveness/test.txt", "restrictiveness: present in "+filepath.Join(dir, "restrictiveness")+"\n", "propbank-ewt: present in"); err != nil {
		t.Error(err)
	}
}
