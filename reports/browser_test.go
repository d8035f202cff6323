package reports

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"reprise/metrics"
	"reprise/reports/mistakes"
	"reprise/reports/page"
)

// probeInChromium adds a script to a page, and opens it in a frame of each width, since a
// headless window cannot be as narrow as a phone. It returns what the script has told.
func probeInChromium(t *testing.T, dir, text, script string, widths ...int) string {
	t.Helper()
	const helpers = `const tell = (...parts) => parent.postMessage(parts.join("; "), "*");
const form = document.getElementById("filters");
const choose = wanted => {
  for (const [name, value] of Object.entries(wanted)) form.elements[name.toLowerCase()].value = value;
  form.dispatchEvent(new Event("input"));
  return [...document.querySelectorAll("#errors tbody tr")].filter(row => row.offsetHeight > 0).length;
};`
	mustWrite(t, filepath.Join(dir, "probed.html"), strings.Replace(text, "</body>", "<script>"+helpers+script+"</script></body>", 1))
	frames := `<pre></pre><script>onmessage = e => document.querySelector("pre").append(e.data + "\n")</script>`
	for _, width := range widths {
		frames += fmt.Sprintf(`<iframe src="probed.html" width="%d" style="position:absolute"></iframe>`, width)
	}
	mustWrite(t, filepath.Join(dir, "frames.html"), frames)
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
		--disable-component-update --disable-sync --virtual-time-budget=5000 --dump-dom`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	args = append(args, "--user-data-dir="+filepath.Join(dir, "profile"), "file://"+filepath.Join(dir, "frames.html"))
	return html.UnescapeString(execIn(t, dir, "chromium", args...))
}

func TestThePageInChromium(t *testing.T) {
	t.Parallel()
	const script = `onload = async () => {
  const root = document.documentElement, images = [...document.images];
  const font = atob(images[0].src.split(",")[1]).match(/base64,([^)]+)/)[1];
  const embedded = await new FontFace("Plot", Uint8Array.from(atob(font), c => c.charCodeAt(0))).load().then(f => f.status, String);
  const boxes = [...document.querySelectorAll(".table .scroll")].filter(box => box.checkVisibility());
  const scrolling = boxes.filter(box => box.scrollWidth > box.clientWidth);
  scrolling.forEach(box => box.scrollLeft = box.scrollWidth);
  const nameInView = box => [...box.querySelectorAll("tbody th")].pop().getBoundingClientRect().left >= box.getBoundingClientRect().left;
  tell("width " + innerWidth, "tables scroll " + (scrolling.length > 0), "names in view " + boxes.every(nameInView),
    "overflow " + (root.scrollWidth > root.clientWidth),
    "whole plots " + images.filter(i => i.naturalWidth > 0 && i.width >= i.naturalWidth && i.x + i.width <= innerWidth).length + "/" + images.length,
    "font " + embedded,
    "injected " + document.querySelectorAll("b, i, main script").length,
    "title " + document.querySelector("h1").textContent,
    "mark " + document.querySelector("mark").textContent,
    "errors " + [choose({}), choose({system: "<b>"}), choose({category: "a"}), choose({words: "WORD24"})]);
}`
	dir := t.TempDir()
	text := string(written(t, everything(t).report(), dir, "html")[page.FileName])
	for _, reference := range regexp.MustCompile(`(src|srcset|href)="[^"#d][^"]*"|url\(|@import`).FindAllString(text, -1) {
		if reference != `href="../index.html"` {
			t.Errorf("the page refers to %s", reference)
		}
	}
	seen := probeInChromium(t, dir, text, script, 1920, 360)
	const rest = "; names in view true; overflow false; whole plots 8/8; font loaded; injected 0; " +
		"title <script>alert(1)</script>; mark word20; errors 75,17,8,1"
	mustHave(t, seen, "width 1920; tables scroll false"+rest, "width 360; tables scroll true"+rest)
}

func TestThePageFiltersErrorsAsTheCommandDoes(t *testing.T) {
	t.Parallel()
	labels := []string{"restrictive", "non-restrictive", "<other>"}
	f := newFixture(t, "", "s")
	f.add("s", 0, 30)
	b := f.bundles[0]
	b.Outcomes = nil
	for i := range 30 {
		row := metrics.Outcome{Kind: metrics.Token, Sentence: i, Gold: labels[i%3], Predicted: labels[i*i/7%3]}
		b.Outcomes = metrics.AppendLabelled(b.Outcomes, row, row.Gold == row.Predicted)
	}
	b.Tallies = metrics.Tallies(b.Outcomes)
	e := f.experiment()
	all := mistakes.All(e.Groups[0])

	var filters []mistakes.Filter
	var counts []string
	choices := append([]string{""}, labels...)
	for i := range 4 * 4 * 4 * 4 {
		filter := mistakes.Filter{Category: choices[i%4], Gold: choices[i/4%4], Predicted: choices[i/16%4], Label: choices[i/64]}
		passed := slices.DeleteFunc(slices.Clone(all), func(m mistakes.Mistake) bool { return !filter.Passes(m) })
		filters, counts = append(filters, filter), append(counts, fmt.Sprint(len(passed)))
	}
	encoded, _ := json.Marshal(filters)

	// The script ends by leaving the page with the filter for one gold label, and coming back.
	script := `onpageshow = () => setTimeout(() => {
  if (location.search) return tell("kept", form.elements.gold.value, form.elements.count.value);
  history.replaceState = () => {}; // Chromium stops a page that changes its address so often
  tell("counts", ` + string(encoded) + `.map(choose));
  delete history.replaceState;
  choose({category: "", gold: "restrictive", predicted: "", label: ""});
  location.href = "away.html";
}, 100)`
	dir := t.TempDir()
	mustWrite(t, filepath.Join(dir, "away.html"), "<script>onload = () => setTimeout(() => history.back(), 100)</script>")
	seen := probeInChromium(t, dir, string(written(t, New(e), dir, "html")[page.FileName]), script, 1200)
	mustHave(t, seen, "counts; "+strings.Join(counts, ",")+"\n", fmt.Sprintf("kept; restrictive; %s of %d errors shown", counts[4], len(all)))
}

func TestASampledListOfErrorsSaysSo(t *testing.T) {
	t.Parallel()
	f := newFixture(t, "", "poor", "good")
	f.add("poor", 0, 700)
	f.add("good", 690, 700)
	const script = `for (const system of ["", "poor", "good"]) { choose({system}); tell(form.elements.count.value) }`
	dir := t.TempDir()
	seen := probeInChromium(t, dir, string(written(t, f.report(), dir, "html")[page.FileName]), script, 1200)
	mustHave(t, seen, "610 shown, from a sample of 610 of the 710 errors\n600 shown, from a sample of 600 of the 700 errors\n10 of 10 errors shown")
}

func TestThePageHoldsTheFilesOfItsTablesAndPlots(t *testing.T) {
	files := written(t, everything(t).report(), t.TempDir(), "html", "tex", "md", "csv", "pdf")
	held := map[string]bool{} // by name and content, since a table and a plot can share a name
	link := regexp.MustCompile(`download="([^"]+)" href="data:[^,]+,([^"]*)"`)
	for _, match := range link.FindAllStringSubmatch(string(files[page.FileName]), -1) {
		content, _ := base64.StdEncoding.DecodeString(html.UnescapeString(match[2]))
		held[match[1]+string(content)] = true
	}
	checked := 0
	for name, content := range files {
		if folder, base, _ := strings.Cut(name, "/"); folder == "tables" || folder == "plots" {
			checked++
			if !held[base+string(content)] {
				t.Errorf("the page lacks %s", name)
			}
		}
	}
	if checked < 20 {
		t.Errorf("only %d files were written", checked)
	}
}
