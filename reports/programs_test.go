package reports

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

// execIn runs a program in a folder, and skips the test if it is not installed.
func execIn(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	c := exec.CommandContext(ctx, program, args...)
	c.Dir = dir
	output, err := c.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func mustWrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestPdflatexSetsHostileNamesWithinThePage(t *testing.T) {
	dir := t.TempDir()
	body := `\input{macros}\begin{document}Got \reprise{x/Müller/test/all/accuracy} and \reprise{x/table/gone/gone-without-a_b/effect}.` + "\n"
	for name := range written(t, everything(t).report(), dir, "tex") {
		if strings.HasPrefix(name, "tables/") {
			body += `\input{` + name + "}\n"
		}
	}
	mustWrite(t, filepath.Join(dir, "thesis.tex"), `\documentclass[12pt]{report}\usepackage{booktabs,graphicx}`+body+`\end{document}`)
	if log := execIn(t, dir, "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "thesis"); regexp.MustCompile("Overfull|too large|Missing character").MatchString(log) {
		t.Error(log)
	}
	// In LaTeX's default encoding an underscore is a rule, which is not text.
	mustHave(t, execIn(t, dir, "pdftotext", "thesis.pdf", "-"), "Got 72.50 and −25.00.", "b & 50% #1", "<b>", "=1+1", "ller", "[U+4E2D]")
}
