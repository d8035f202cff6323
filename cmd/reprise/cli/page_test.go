package cli

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"reprise/experiments"
)

// wideExperiment has a table of over a hundred columns.
const wideExperiment = `extends = "sample-tagging"
[table.wide]
rows = ["system"]
columns = ["category", "metric"]
metric = ["precision", "recall", "f1"]
spread = "interval"
`

// outputOf runs a program in a folder.
func outputOf(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	c := exec.CommandContext(ctx, program, args...)
	c.Dir = dir
	output, err := c.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func TestPrintedPagesHaveEveryFigureOfTheirTables(t *testing.T) {
	for _, program := range []string{"chromium", "pdftotext"} {
		if _, err := exec.LookPath(program); err != nil || testing.Short() {
			t.Skip("needs time, and ", program)
		}
	}
	t.Parallel()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "wide.toml"), []byte(wideExperiment), 0o666); err != nil {
		t.Fatal(err)
	}
	var samples []string
	for _, name := range experiments.Shipped() {
		if strings.HasPrefix(name, "sample-") {
			samples = append(samples, name)
		}
	}
	outputOf(t, dir, "reprise", append([]string{"run", "wide.toml"}, samples...)...)

	printed := map[string]string{}
	for _, name := range append(samples, "wide") {
		folder := filepath.Join(dir, "results", name)
		printed[name] = printPage(t, folder)
		// The plots and the opening have figures too, which must not stand in for those of a table.
		tables := regexp.MustCompile(`(?ms)^\f?Tables$.*^\f?Plots$`).FindString(printed[name])
		found := map[string]int{}
		for _, figure := range regexp.MustCompile(`\d+(\.\d+)?`).FindAllString(tables, -1) {
			found[figure]++
		}
		wanted := tableFigures(t, folder)
		if least := map[string]int{"wide": 100}[name]; len(wanted) <= least {
			t.Errorf("%s has only %d figures", name, len(wanted))
		}
		var lost []string
		for _, figure := range wanted {
			found[figure]--
			if found[figure] < 0 {
				lost = append(lost, figure)
			}
		}
		if lost != nil {
			t.Errorf("the printed page of %s lacks %d of %d figures: %.200s", name, len(lost), len(wanted), strings.Join(lost, " "))
		}
	}

	// The settings are printed, although they are folded, and only those that a system reads.
	for key, want := range map[string]bool{
		"vectors.skipgram.window": true, "entities.tagger.l2": true, "vectors.language_model.hidden": false, "pipeline.parser.beam": false,
	} {
		if strings.Contains(printed["sample-restrictiveness"], key) != want {
			t.Errorf("the printed page has the setting %s: %t", key, !want)
		}
	}
}

// printPage returns the text of a report's page, as Chromium prints it.
func printPage(t *testing.T, folder string) string {
	args := strings.Fields(`--headless --disable-gpu --no-first-run --disable-background-networking --disable-component-update
		--no-pdf-header-footer --print-to-pdf=page.pdf`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	outputOf(t, folder, "chromium", append(args, "--user-data-dir="+t.TempDir(), "file://"+filepath.Join(folder, "report.html"))...)
	return outputOf(t, folder, "pdftotext", "-layout", "page.pdf", "-")
}

// tableFigures returns the figures that a report's tables show, without their signs.
func tableFigures(t *testing.T, folder string) []string {
	var figures []string
	files, _ := filepath.Glob(filepath.Join(folder, "tables", "*.json"))
	for _, file := range files {
		var table struct {
			Rows []struct {
				Cells []struct{ Value, SD, Low, High json.Number }
			}
		}
		text, _ := os.ReadFile(file)
		if err := json.Unmarshal(text, &table); err != nil {
			t.Fatal(file, err)
		}
		for _, row := range table.Rows {
			for _, c := range row.Cells {
				shown := []json.Number{c.Value, c.SD}
				if c.Low != "" {
					shown = []json.Number{c.Value, c.Low, c.High}
				}
				for _, number := range shown {
					if number != "" {
						figures = append(figures, strings.TrimPrefix(number.String(), "-"))
					}
				}
			}
		}
	}
	return figures
}
