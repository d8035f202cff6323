package reports

import (
	"context"
	"fmt"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"reprise/reports/page"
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

// probe runs in the page, and reports what a reader would see and do.
const probe = `<script>onload = async () => {
  const visible = () => document.querySelectorAll("#errors tbody tr:not([hidden])").length;
  const choose = (id, value) => {
    const control = document.getElementById(id);
    control.value = value;
    control.dispatchEvent(new Event("input"));
    return visible();
  };
  const root = document.documentElement, images = [...document.images];
  const font = atob(images[0].src.split(",")[1]).match(/base64,([^)]+)/)[1];
  const embedded = await new FontFace("Plot", Uint8Array.from(atob(font), c => c.charCodeAt(0))).load().then(f => f.status, String);
  parent.postMessage([
    "width " + innerWidth, "overflow " + (root.scrollWidth > root.clientWidth),
    "plots " + images.filter(i => i.naturalWidth > 0).length + "/" + images.length,
    "font " + embedded,
    "injected " + document.querySelectorAll("b, i, main script:not(#errors > script)").length,
    "title " + document.querySelector("h1").textContent,
    "mark " + document.querySelector("mark").textContent,
    "errors " + [visible(), choose("system", "<b>"), choose("category", "0"), choose("words", "WORD24")],
  ].join("; "), "*");
}</script>`

func TestThePageInChromium(t *testing.T) {
	dir := t.TempDir()
	text := string(written(t, everything(t).report(), dir, "html")[page.FileName])
	if outside := regexp.MustCompile(`(src|href)="[^"#d][^"]*"|url\(|@import`).FindString(text); outside != "" {
		t.Errorf("the page refers to %s", outside)
	}
	mustWrite(t, filepath.Join(dir, "probed.html"), strings.Replace(text, "</body>", probe+"</body>", 1))
	// A headless window cannot be as narrow as a phone, but a frame can.
	mustWrite(t, filepath.Join(dir, "frames.html"), `<pre></pre><script>onmessage = e => document.querySelector("pre").append(e.data + "\n")</script>
<iframe src="probed.html" width="1200"></iframe><iframe src="probed.html" width="360"></iframe>`)
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --virtual-time-budget=5000 --dump-dom`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	seen := html.UnescapeString(execIn(t, dir, "chromium", append(args, "--user-data-dir="+filepath.Join(dir, "profile"), "file://"+filepath.Join(dir, "frames.html"))...))
	for _, width := range []int{1200, 360} {
		mustHave(t, seen, fmt.Sprintf("width %d; overflow false; plots 8/8; font loaded; injected 0; title <script>alert(1)</script>; mark word20; errors 75,17,8,1", width))
	}
}

func TestTheIndexLinksToEachPage(t *testing.T) {
	f := newFixture(t, "", "s")
	f.Name, f.Title = "a #1?", "<script>"
	index, err := page.Index([]page.Entry{page.NewEntry(f.experiment())})
	if err != nil || !page.IsIndex(index) {
		t.Fatal("no index", err)
	}
	mustHave(t, string(index), `href="./a%20%231%3F/report.html">&lt;script&gt;`)
}
