package experiments

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A Report is the part of an experiment file that says how results are shown.
// Nothing in it changes what is trained.
type Report struct {
	Tables    map[string]Table     `toml:"table"`
	Plots     map[string]Plot      `toml:"plot"`
	Published map[string]Published `toml:"published"`
	Labels    Labels               `toml:"labels"`

	// The names of the sections, in the order of the file.
	TableOrder     []string `toml:"-"`
	PlotOrder      []string `toml:"-"`
	PublishedOrder []string `toml:"-"`
}

// Labels are display names for what has no section of its own to hold a label.
type Labels struct {
	Category map[string]string `toml:"category"`
	Metric   map[string]string `toml:"metric"`
	Variant  map[string]string `toml:"variant"`
	Quoted   map[string]string `toml:"quoted"`
}

// The dimensions along which results are laid out.
const (
	BySystem   = "system"
	ByVariant  = "variant"
	BySetup    = "setup"
	BySplit    = "split"
	ByCategory = "category"
	ByMetric   = "metric"
)

// OfCorpus marks a table or published figures as being about the corpus's
// statistics, not about scores.
const OfCorpus = "corpus"

// A Selection picks results and gives their order.
type Selection struct {
	Study    string   `toml:"study"` // an ablation, sweep or curve; empty for the systems as declared
	System   []string `toml:"system"`
	Variant  []string `toml:"variant"`
	Setup    []string `toml:"setup"`
	Split    []string `toml:"split"`
	Category []string `toml:"category"`
	Metric   []string `toml:"metric"`
}

// Selects reports whether a name stands for a split: "test" stands for itself, and
// for named test sets such as "test.blogs".
func Selects(name, split string) bool { return split == name || strings.HasPrefix(split, name+".") }

// A Table is a [table.NAME] section.
type Table struct {
	Selection
	Caption   string   `toml:"caption"`
	Of        string   `toml:"of"`
	Rows      []string `toml:"rows"`
	Columns   []string `toml:"columns"`
	Digits    *int     `toml:"digits"`
	Percent   *bool    `toml:"percent"`
	Counts    bool     `toml:"counts"`
	Bold      *bool    `toml:"bold"`
	Spread    string   `toml:"spread"`
	Baseline  string   `toml:"baseline"`
	Effects   *bool    `toml:"effects"`
	Published string   `toml:"published"`
	Notes     []string `toml:"notes"`
}

// A Plot is a [plot.NAME] section.
type Plot struct {
	Selection
	Kind    string `toml:"kind"`
	Caption string `toml:"caption"`
	X       string `toml:"x"`      // bars: a dimension; search: a setting
	Y       string `toml:"y"`      // search: a setting
	Series  string `toml:"series"` // bars: the dimension of the legend
	Size    string `toml:"size"`
	Percent *bool  `toml:"percent"`
}

// Published is a [published.NAME] section: figures as a paper prints them.
//
// Figures, Quoted and Expect map a system (for a corpus, a statistic) to a line
// of figures. A line runs over Split, Setup, Category and Metric, the last
// changing fastest. Figures are text, so that they keep their printed digits.
type Published struct {
	Source   string   `toml:"source"`
	BibTeX   string   `toml:"bibtex"`
	Of       string   `toml:"of"`
	Split    []string `toml:"split"`
	Setup    []string `toml:"setup"`
	Category []string `toml:"category"`
	Metric   []string `toml:"metric"`
	Percent  bool     `toml:"percent"`

	Figures   map[string]string `toml:"figures"`
	Quoted    map[string]string `toml:"quoted"`
	Tolerance float64           `toml:"tolerance"` // in the printed unit

	NotComparable   string            `toml:"not_comparable"`
	Reason          string            `toml:"reason"`
	Reasons         map[string]string `toml:"reasons"` // by system, in place of Reason
	Expect          map[string]string `toml:"expect"`
	ExpectTolerance float64           `toml:"expect_tolerance"`
}

// A Figure is one entry of a line of published figures.
type Figure struct {
	Text      string  // as printed, without a percent sign; empty for a gap
	Value     float64 // in the printed unit
	Digits    int     // after the point
	Percent   bool
	Undefined bool
}

var printedNumber = regexp.MustCompile(`^-?(\d+(\.\d+)?|\.\d+)$`)

// Line parses one line of figures.
func (p *Published) Line(line string) ([]Figure, error) {
	var figures []Figure
	for word := range strings.FieldsSeq(strings.ReplaceAll(line, "|", " ")) {
		text, sign := strings.CutSuffix(word, "%")
		value, err := strconv.ParseFloat(text, 64)
		switch {
		case word == "-":
			figures = append(figures, Figure{})
		case word == "undefined":
			figures = append(figures, Figure{Text: word, Undefined: true})
		case err == nil && printedNumber.MatchString(text):
			_, decimals, _ := strings.Cut(text, ".")
			figures = append(figures, Figure{Text: text, Value: value, Digits: len(decimals), Percent: sign || p.Percent})
		default:
			return nil, fmt.Errorf("%q is not a figure; write numbers such as .83, 2191 or 41.36%% with spaces between them, and - for a gap", word)
		}
	}
	want := max(1, len(p.Split)) * max(1, len(p.Setup)) * max(1, len(p.Category)) * max(1, len(p.Metric))
	if len(figures) != want {
		return nil, fmt.Errorf("has %d figures, but split, setup, category and metric call for %d; write - for a gap", len(figures), want)
	}
	return figures, nil
}

// A Vocabulary holds the names that a report may use.
type Vocabulary struct {
	Systems, Setups, Studies, Metrics []string
	Categories                        []string // nil if they come from the data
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
	return c.problems
}

var reportDimensions = []string{BySystem, ByVariant, BySetup, BySplit, ByCategory, ByMetric}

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
	c.oneOf([]string{"of"}, "value", []string{"scores", OfCorpus}, of)
	if of == OfCorpus {
		c.splits(s.Split, "train", Dev, Test, "all")
		return
	}
	c.oneOf([]string{"study"}, "study", c.Studies, s.Study)
	c.oneOf([]string{BySystem}, "system", slices.Concat(c.Systems, c.quoted), s.System...)
	c.oneOf([]string{BySetup}, "setup", c.Setups, s.Setup...)
	c.splits(s.Split, Dev, Test, CV)
	c.oneOf([]string{ByMetric}, "metric", c.Metrics, s.Metric...)
	if c.Categories != nil {
		c.oneOf([]string{ByCategory}, "category", c.Categories, s.Category...)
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
	c.selection(t.Selection, t.Of)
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
	if t.Study == "" {
		c.oneOf([]string{"baseline"}, "system or setup", slices.Concat(c.Systems, c.Setups), t.Baseline)
	}
}

func (c *reportChecker) plot(p Plot) {
	c.selection(p.Selection, "")
	c.oneOf([]string{"kind"}, "kind of plot", []string{
		"bars", "ablation", "learning", "training", "search", "confusion", "precision_recall", "published",
	}, p.Kind)
	c.oneOf([]string{"size"}, "size", []string{"column", "page"}, p.Size)
	switch p.Kind {
	case "", "bars":
		c.oneOf([]string{"x"}, "dimension", reportDimensions, p.X)
		c.oneOf([]string{"series"}, "dimension", reportDimensions, p.Series)
		if p.X != "" && p.X == p.Series {
			c.fault("must differ from x", "series")
		}
	case "ablation", "learning":
		if p.Study == "" {
			c.fault(`needs study = "NAME", the name of an ablation or a curve`)
		}
	}
}

func (c *reportChecker) published(p Published) {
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
