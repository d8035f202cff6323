package experiments

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Vocabulary holds the names that a report may use.
type Vocabulary struct {
	Systems, Setups, Studies, Metrics []string
	Categories                        []string // nil if they come from the data
	Variants                          []Variant
}

// A Problem is a fault in the value of a key.
type Problem struct {
	Key     []string
	Message string
	Found   string // the offending value, if there is one
	Choices []string
}

// Validate returns every fault of the report's declarations.
func (r *Report) Validate(v Vocabulary) []Problem {
	c := reportChecker{Vocabulary: v}
	if len(c.Setups) == 0 {
		c.Setups = []string{"default"}
	}
	if c.Categories != nil && !slices.Contains(c.Categories, "all") {
		c.Categories = append(slices.Clone(c.Categories), "all")
	}
	for _, name := range slices.Sorted(maps.Keys(r.Published)) {
		c.section = []string{"published", name}
		c.published(r.Published[name])
	}
	for _, name := range slices.Sorted(maps.Keys(r.Tables)) {
		c.section = []string{"table", name}
		c.table(r.Tables[name])
	}
	for _, name := range slices.Sorted(maps.Keys(r.Plots)) {
		c.section = []string{"plot", name}
		c.plot(r.Plots[name])
	}
	for _, name := range slices.Sorted(maps.Keys(r.Claims)) {
		c.section = []string{"claim", name}
		c.claim(r.Claims[name])
	}
	c.section = []string{"labels", "heading"}
	for _, key := range slices.Sorted(maps.Keys(r.Labels.Heading)) {
		c.oneOf([]string{key}, "heading", slices.Concat(reportDimensions, headings), key)
	}
	c.section = []string{"latex"}
	for _, phrase := range slices.Sorted(maps.Keys(r.LaTeX)) {
		c.latex(phrase, r.LaTeX[phrase])
	}
	return c.problems
}

var reportDimensions = []string{ByExperiment, BySystem, ByVariant, BySetup, BySplit, ByCategory, ByMetric}

// headings are the keys of [labels] heading, besides the dimensions.
var headings = []string{
	Mean, "n", "score", "effect", "p", "ours", "published", "quoted", "difference",
	"size", "count", "share", "statistic", "setting", "chosen", "tried",
}

var latexLabel = regexp.MustCompile(`^[\pL\pN:._/+-]*$`)

type reportChecker struct {
	Vocabulary
	quoted   []string
	section  []string
	problems []Problem
}

func (c *reportChecker) fault(message string, key ...string) {
	c.problems = append(c.problems, Problem{Key: slices.Concat(c.section, key), Message: message})
}

// oneOf checks that the values that are set are distinct and among the choices.
func (c *reportChecker) oneOf(key []string, what string, choices []string, values ...string) {
	for i, value := range values {
		switch {
		case value != "" && !slices.Contains(choices, value):
			c.problems = append(c.problems, Problem{
				Key: slices.Concat(c.section, key), Message: fmt.Sprintf("unknown %s %q", what, value), Found: value, Choices: choices,
			})
		case slices.Contains(values[:i], value):
			c.fault(fmt.Sprintf("lists %q twice", value), key...)
		}
	}
}

func (c *reportChecker) selection(s Selection, of string) {
	c.oneOf([]string{"mean"}, "dimension to average over", []string{ByExperiment, BySetup, BySplit}, s.Mean...)
	c.oneOf([]string{ByExperiment}, "experiment", s.Experiments(), s.Experiments()...)
	if slices.Contains(s.Mean, BySetup) && slices.Contains(c.Setups, Mean) || slices.Contains(s.Experiments(), Mean) {
		c.fault(`a setup or an experiment that is called "mean" would be taken for the mean; rename it`, "mean")
	}
	if of == OfCorpus || of == OfData {
		c.splits(s.Split, "train", Dev, Test, "all")
		return
	}
	c.splits(s.Split, Dev, Test, CV)
	if s.Experiment != nil {
		return // only the results say which names other experiments have
	}
	c.oneOf([]string{"study"}, "study", c.Studies, s.Study)
	c.oneOf([]string{BySystem}, "system", slices.Concat(c.Systems, c.quoted), s.System...)
	c.oneOf([]string{BySetup}, "setup", c.Setups, s.Setup...)
	c.oneOf([]string{ByMetric}, "metric", slices.Concat(c.Metrics, Costs), s.Metric...)
	if c.Categories != nil {
		// Categories such as genre=news come from the data, whatever the task.
		own := slices.DeleteFunc(slices.Clone(s.Category), func(name string) bool { return strings.Contains(name, "=") })
		c.oneOf([]string{ByCategory}, "category", c.Categories, own...)
	}
}

// latex catches the commonest slip: in double quotes, TOML reads \t of \textbf as a tab.
func (c *reportChecker) latex(phrase, source string) {
	switch {
	case strings.TrimSpace(phrase) == "":
		c.fault("needs the phrase that the LaTeX stands for", phrase)
	case strings.ContainsFunc(source, unicode.IsControl):
		c.fault("holds a tab or a line break; write LaTeX on one line and in single quotes, which keep its backslashes", phrase)
	}
}

// splits also accepts any named test set, since only the data says which there are.
func (c *reportChecker) splits(asked []string, choices ...string) {
	for _, split := range asked {
		if Selects(Test, split) && split != Test {
			choices = append(choices, split)
		}
	}
	c.oneOf([]string{BySplit}, "split", choices, asked...)
}

func (c *reportChecker) table(t Table) {
	c.oneOf([]string{"of"}, "value", []string{OfScores, OfCorpus, OfData, OfChosen}, t.Of)
	c.selection(t.Selection, t.Of)
	if (t.Of == OfData || t.Of == OfChosen) && len(t.Rows)+len(t.Columns)+len(t.Mean) > 0 {
		c.fault(fmt.Sprintf("a table of %q has its own layout; leave out rows, columns and mean", t.Of), "of")
	}
	c.oneOf([]string{"rows"}, "dimension", reportDimensions, t.Rows...)
	c.oneOf([]string{"columns"}, "dimension", reportDimensions, t.Columns...)
	for _, d := range t.Columns {
		if slices.Contains(t.Rows, d) {
			c.fault(fmt.Sprintf("%q is in both rows and columns; keep one", d), "columns")
		}
	}
	if t.Digits != nil && (*t.Digits < 0 || *t.Digits > 8) {
		c.fault("must be between 0 and 8", "digits")
	}
	c.oneOf([]string{"spread"}, "spread", []string{"sd", "interval", "none"}, t.Spread)
	c.oneOf([]string{"published"}, "value", []string{"none", "quoted", "beside", "difference"}, t.Published)
	if !latexLabel.MatchString(t.LaTeXLabel) {
		c.fault("may hold only letters, digits and : . _ / + -", "latex_label")
	}
	if t.Study == "" && t.Experiment == nil {
		c.oneOf([]string{"baseline"}, "system or setup", slices.Concat(c.Systems, c.Setups), t.Baseline)
	}
}

func (c *reportChecker) plot(p Plot) {
	c.selection(p.Selection, "")
	c.oneOf([]string{"kind"}, "kind of plot", []string{
		"bars", "heat", "ablation", "learning", "training", "search", "confusion", "precision_recall", "published",
	}, p.Kind)
	c.oneOf([]string{"size"}, "size", []string{"column", "page"}, p.Size)
	switch p.Kind {
	case "", "bars":
		c.oneOf([]string{"x"}, "dimension", reportDimensions, p.X)
		c.oneOf([]string{"series"}, "dimension", reportDimensions, p.Series)
		if p.X != "" && p.X == p.Series {
			c.fault("must differ from x", "series")
		}
	case "heat":
		c.oneOf([]string{"x"}, "dimension", reportDimensions, p.X)
		c.oneOf([]string{"y"}, "dimension", reportDimensions, p.Y)
		if cmp.Or(p.X, BySplit) == cmp.Or(p.Y, BySetup) {
			c.fault("x and y must differ; by default x is split and y is setup")
		}
	case "ablation", "learning":
		if p.Study == "" {
			c.fault(`needs study = "NAME", the name of an ablation or a curve`)
		}
	}
}

func (c *reportChecker) published(p Published) {
	c.oneOf([]string{"of"}, "value", []string{OfScores, OfCorpus}, p.Of)
	c.selection(Selection{Setup: p.Setup, Split: p.Split, Category: p.Category, Metric: p.Metric}, p.Of)
	if p.Source == "" {
		c.fault(`needs a source, such as source = "Bal (2019), Figure 6.1.1"`)
	}
	if len(p.Figures)+len(p.Quoted) == 0 {
		c.fault(`has no figures; add a line such as figures.SYSTEM = "84.71 70.97"`)
	}
	if !(p.Tolerance >= 0 && p.Tolerance <= 100 && p.ExpectTolerance >= 0 && p.ExpectTolerance <= 100) {
		c.fault("a tolerance must be between 0 and 100")
	}
	figured := slices.Sorted(maps.Keys(p.Figures))
	if p.Of == OfCorpus {
		if len(p.Metric)+len(p.Setup) > 0 {
			c.fault("figures about a corpus take no metric or setup; the key of each line names its statistic")
		}
	} else {
		if len(p.Setup) == 0 && len(c.Setups) > 1 {
			c.fault("needs a setup, since the experiment has several")
		}
		for _, name := range figured {
			c.oneOf([]string{"figures", name}, "system", c.Systems, name)
		}
	}
	c.lines(&p, "figures", p.Figures)
	c.lines(&p, "quoted", p.Quoted)
	c.lines(&p, "expect", p.Expect)
	for _, name := range slices.Sorted(maps.Keys(p.Quoted)) {
		if slices.Contains(c.Systems, name) {
			c.fault("is a system of this experiment; put its line under figures", "quoted", name)
		}
		c.quoted = append(c.quoted, name)
	}
	c.reasons(&p, figured)
	c.evidence(&p)
}

func (c *reportChecker) lines(p *Published, key string, lines map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(lines)) {
		figures, err := p.Line(lines[name])
		if err != nil {
			c.fault(err.Error(), key, name)
		}
		if p.Of != OfCorpus && slices.ContainsFunc(figures, func(f Figure) bool { return !f.Percent && f.Value > 1 }) {
			c.fault("has a score above 1; add percent = true", key, name)
		}
	}
}

// reasons checks that a reason and the figures expected instead come together.
func (c *reportChecker) reasons(p *Published, figured []string) {
	const needsFigures = `needs the figures that are expected instead, as expect.SYSTEM = "..."`
	if p.Reason != "" && len(p.Expect) == 0 {
		c.fault(needsFigures, "reason")
	}
	for _, name := range slices.Sorted(maps.Keys(p.Reasons)) {
		if _, ok := p.Expect[name]; !ok {
			c.fault(needsFigures, "reasons", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Expect)) {
		c.oneOf([]string{"expect", name}, "line of figures", figured, name)
		if p.Reason == "" && p.Reasons[name] == "" {
			c.fault("needs a reason that says why these differ from the printed figures", "expect", name)
		}
	}
}
