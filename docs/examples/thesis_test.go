package examples

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// TestTheChapterCompiles runs the commands at the top of chapter.tex.
func TestTheChapterCompiles(t *testing.T) {
	for _, program := range []string{"pdflatex", "bibtex", "pdftotext"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("thesis")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for _, command := range regexp.MustCompile(`(?m)^%   (.*)$`).FindAllStringSubmatch(read(t, "chapter.tex"), -1) {
		if words := strings.Fields(command[1]); words[0] == "reprise" {
			reprise(t, words[1:]...)
		} else {
			output(t, words...)
		}
	}
	if faults := regexp.MustCompile(`(?m)^(!|Overfull|.*undefined|.*too large).*`).FindAllString(read(t, "chapter.log"), -1); faults != nil {
		t.Errorf("pdflatex says:\n%s", strings.Join(faults, "\n"))
	}

	text := strings.Join(strings.Fields(output(t, "pdftotext", "-layout", "chapter.pdf", "-")), " ")
	chunks, entities := 100*score(t, "results", "chunks", "context", "test", "f1"), 100*score(t, "results", "entities", "context", "test", "f1")
	for _, want := range []string{
		fmt.Sprintf("of %.2f on chunks and %.2f on entities", chunks, entities),
		fmt.Sprintf("Its average is %.1f,", (chunks+entities)/2),
		"Model Chunks Entities Average", "follow Yeh [2000]", "Training examples", "Table 1.3. Scores on test",
	} {
		if !strings.Contains(text, want) {
			t.Errorf("the chapter lacks %q:\n%s", want, text)
		}
	}
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func output(t *testing.T, command ...string) string {
	t.Helper()
	text, err := exec.CommandContext(t.Context(), command[0], command[1:]...).Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, text)
	}
	return string(text)
}
