package cli

import (
	"bytes"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"

	"reprise/systems"
)

const checkout = "../../.."

var (
	update = flag.Bool("update", false, "rewrite docs/settings.md")
	fence  = regexp.MustCompile("(?ms)^```(\\w*) ?([^\\n]*)\\n(.*?)^```$")
)

// manualPages returns the paths of the README and of every page of the manual.
func manualPages(t *testing.T) []string {
	pages, err := filepath.Glob(checkout + "/docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("the manual has no pages: %v", err)
	}
	return append(pages, checkout+"/README.md")
}

func readText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// TestManual follows each page as a reader would, in an empty folder that has the examples.
// The line that opens a block says what to do with the block:
//
//	console         run each command, which must print what is shown below it (see shows)
//	toml FILE       save the block as FILE; likewise for any other language
//	toml >> FILE    add the block to the end of FILE
//	diff FILE       replace the lines with "-" in FILE by the lines with "+"
//
// Commands in any other block need a corpus or a cluster, so only their flags are checked.
func TestManual(t *testing.T) {
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text := readText(t, page)
			if _, err := exec.LookPath("python3"); err != nil && strings.Contains(text, `"python3"`) {
				t.Skip(err)
			}
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "docs", "examples"), os.DirFS(checkout+"/docs/examples")); err != nil {
				t.Fatal(err)
			}
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				switch language, file, body := block[1], block[2], block[3]; {
				case testing.Short() || (file == "" && language != "console"):
					checkCalls(t, body)
				case file != "":
					saveBlock(t, dir, language, file, body)
				default:
					runConsole(t, dir, body)
				}
			}
		})
	}
}

func saveBlock(t *testing.T, dir, language, file, body string) {
	file, appends := strings.CutPrefix(file, ">> ")
	path := filepath.Join(dir, file)
	if appends {
		body = readText(t, path) + "\n" + body
	}
	if language == "diff" {
		var removed, added string
		for line := range strings.Lines(body) {
			if line[0] == '-' {
				removed += line[1:]
			} else {
				added += line[1:]
			}
		}
		before, after, found := strings.Cut(readText(t, path), removed)
		if !found {
			t.Fatalf("%s lacks %q", file, removed)
		}
		body = before + added + after
	}
	if err := os.WriteFile(path, []byte(body), 0o666); err != nil {
		t.Fatal(err)
	}
}

func runConsole(t *testing.T, dir, block string) {
	for _, step := range strings.Split("\n"+block, "\n$ ")[1:] {
		command, shown, _ := strings.Cut(step, "\n")
		if _, err := exec.LookPath(strings.Fields(command)[0]); err != nil {
			t.Skip(err)
		}
		c := exec.Command("sh", "-c", command)
		c.Dir, c.Env = dir, append(os.Environ(), "REPRISE_DATA="+dir)
		output, err := c.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
		}
		if !shows(shown, string(output)) {
			t.Errorf("the page shows:\n%s\nbut %s prints:\n%s", shown, command, output)
		}
	}
}

// shows reports whether the shown lines are whole lines of the output, one after another.
// A line "..." stands for any lines, and "..." within a line for any text. Empty lines and the
// width of spaces do not count.
func shows(shown, output string) bool {
	pattern := "(?m)^"
	for line := range strings.Lines(squeeze(shown)) {
		if line == "...\n" {
			pattern += `(.*\n)*`
		} else {
			pattern += strings.ReplaceAll(regexp.QuoteMeta(line), `\.\.\.`, ".*")
		}
	}
	return regexp.MustCompile(pattern).MatchString(squeeze(output))
}

// squeeze drops empty lines, and leaves one space between the words of a line.
func squeeze(text string) string {
	var squeezed strings.Builder
	for line := range strings.Lines(text) {
		if words := strings.Fields(line); len(words) > 0 {
			squeezed.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return squeezed.String()
}

func TestStaleOutputIsNoticed(t *testing.T) {
	const output = "System  F1\n\ncrf     93.62\nrule    30.00\nDone in 2 s\n"
	for shown, want := range map[string]bool{
		"":                         true,
		"System F1\ncrf 93.62":     true,
		"System F1\n...\nDone ...": true,
		"crf 93.61":                false,
		"crf 93.6":                 false,
		"93.62":                    false,
		"System F1\nrule 30.00":    false,
		"rule ...\n...\ncrf ...":   false,
	} {
		if got := shows(shown, output); got != want {
			t.Errorf("shows(%q) = %v", shown, got)
		}
	}
}

func checkCalls(t *testing.T, block string) {
	for line := range strings.Lines(block) {
		line, _, _ = strings.Cut(line, " #")
		words, err := shellquote.Split(line)
		if err != nil || len(words) == 0 || words[0] != "reprise" {
			continue
		}
		c, args, err := new(app).root().Find(words[1:])
		if err == nil {
			err = c.ParseFlags(args)
		}
		if err != nil {
			t.Errorf("%s: %v", line, err)
		}
	}
}

func TestSettingsPage(t *testing.T) {
	const path = checkout + "/docs/settings.md"
	page := bytes.NewBufferString("# Settings\n\nEvery key of every task and model. `make docs` writes this page from the code. " +
		"[The experiment file](experiments.md) says where the keys go.\n\n")
	root := (&app{tasks: withOutsideModels(systems.Tasks()), stdout: page}).root()
	root.SetArgs([]string{"list", "--format", "md"})
	if err := root.Execute(); err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, page.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if old, _ := os.ReadFile(path); !bytes.Equal(old, page.Bytes()) {
		t.Error("docs/settings.md is out of date; run make docs")
	}
}
