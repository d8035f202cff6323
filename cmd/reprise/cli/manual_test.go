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
	link   = regexp.MustCompile(`\]\(([^)#:]*)(#[^)]*)?\)`)
)

// TestManual follows each page in an empty folder that has the examples. A block with a file
// name after its language is saved under that name. In a console block, each command is run
// and must print the lines below it. Commands in any other block need a corpus or a cluster,
// so only their flags are checked.
func TestManual(t *testing.T) {
	pages, _ := filepath.Glob(checkout + "/docs/*.md")
	for _, page := range append(pages, checkout+"/README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			checkLinks(t, page, fence.ReplaceAllString(string(text), ""))
			dir := t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "docs", "examples"), os.DirFS(checkout+"/docs/examples")); err != nil {
				t.Fatal(err)
			}
			for _, block := range fence.FindAllStringSubmatch(string(text), -1) {
				switch language, file, body := block[1], block[2], block[3]; {
				case file != "":
					if err := os.WriteFile(filepath.Join(dir, file), []byte(body), 0o666); err != nil {
						t.Fatal(err)
					}
				case language == "console" && !testing.Short():
					runConsole(t, dir, body)
				default:
					checkCalls(t, body)
				}
			}
		})
	}
}

func runConsole(t *testing.T, dir, block string) {
	var command string
	var output []byte
	for line := range strings.Lines(block) {
		line = strings.TrimSpace(line)
		next, ok := strings.CutPrefix(line, "$ ")
		if !ok {
			if !bytes.Contains(output, []byte(line)) {
				t.Errorf("%s does not print %q:\n%s", command, line, output)
			}
			continue
		}
		command = next
		if _, err := exec.LookPath(strings.Fields(command)[0]); err != nil {
			t.Skip(err)
		}
		c := exec.Command("sh", "-c", command)
		c.Dir, c.Env = dir, append(os.Environ(), "REPRISE_DATA="+dir)
		var err error
		if output, err = c.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, output)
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

func checkLinks(t *testing.T, page, prose string) {
	for _, match := range link.FindAllStringSubmatch(prose, -1) {
		target := page
		if match[1] != "" {
			target = filepath.Join(filepath.Dir(page), match[1])
		}
		if _, err := os.Stat(target); err != nil {
			t.Errorf("broken link: %v", err)
		} else if match[2] != "" {
			text, _ := os.ReadFile(target)
			heading := `(?mi)^#+ ` + strings.ReplaceAll(regexp.QuoteMeta(match[2][1:]), "-", `\W+`) + `\W*$`
			if !regexp.MustCompile(heading).Match(text) {
				t.Errorf("%s has no heading %s", target, match[2])
			}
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
