package experiments

import (
	"fmt"
	"math"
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
	Claims    map[string]Claim     `toml:"claim"`
	Labels    Labels               `toml:"labels"`
	// LaTeX maps phrases of captions, headings and notes to what LaTeX gets in their place.
	LaTeX      map[string]string `toml:"latex"`
	Statistics Statistics        `toml:"statistics"`

	// The names of the sections, in the order of the file.
	TableOrder     []string `toml:"-"`
	PlotOrder      []string `toml:"-"`
	PublishedOrder []string `toml:"-"`
	ClaimOrder     []string `toml:"-"`
}

// Statistics says how intervals and tests are made.
type Statistics struct {
	// By is what is resampled. If it is empty, that is documents where a split has ten or more.
	By string `toml:"by" oneof:"document,sentence"`
}

// Labels are display names: for the values of each dimension, for the systems that
// are only quoted, and for the program's own headings.
type Labels struct {
	Experiment map[string]string `toml:"experiment"`
	Split      map[string]string `toml:"split"`
	Setup      map[string]string `toml:"setup"`
	System     map[string]string `toml:"system"`
	Category   map[string]string `toml:"category"`
	Metric     map[string]string `toml:"metric"`
	Variant    map[string]string `toml:"variant"`
	Quoted     map[string]string `toml:"quoted"`
	Heading    map[string]string `toml:"heading"`
}

// The dimensions along which results are laid out.
const (
	ByExperiment = "experiment"
	BySystem     = "system"
	ByVariant    = "variant"
	BySetup      = "setup"
	BySplit      = "split"
	ByCategory   = "category"
	ByMetric     = "metric"
)

// Mean is the value of a dimension that stands for the mean over its other values.
const Mean = "mean"

// The costs of a run, which a table or plot asks for like metrics.
const (
	TrainingTime   = "training_time"
	PredictionTime = "prediction_time"
	ModelSize      = "model_size"
)

// Costs lists the costs of a run.
var Costs = []string{TrainingTime, PredictionTime, ModelSize}

// What a table is of. Published figures are of scores or of the corpus.
const (
	OfScores = "scores"
	OfCorpus = "corpus" // its statistics
	OfData   = "data"   // the sizes of the splits, and the counts of the labels
	OfChosen = "chosen" // the settings that searches chose
)

// A Selection picks results and gives their order.
type Selection struct {
	Experiment []string `toml:"experiment"` // nil for the experiment of the file
	Study      string   `toml:"study"`      // an ablation, sweep or curve; empty for the systems as declared
	System     []string `toml:"system"`
	Variant    []string `toml:"variant"`
	Setup      []string `toml:"setup"`
	Split      []string `toml:"split"`
	Category   []string `toml:"category"`
	Metric     []string `toml:"metric"`
	Mean       []string `toml:"mean"` // the dimensions to average over
}

// Experiments returns the names of the selected experiments, which may be given as files.
func (s *Selection) Experiments() []string {
	var names []string
	for _, name := range s.Experiment {
		names = append(names, NameOf(name))
	}
	return names
}

// Experiments returns the other experiments that the report draws on, sorted.
func (r *Report) Experiments() []string {
	var names []string
	for _, t := range r.Tables {
		names = append(names, t.Experiments()...)
	}
	for _, p := range r.Plots {
		names = append(names, p.Experiments()...)
	}
	for _, c := range r.Claims {
		names = append(names, c.Experiments()...)
	}
	for _, p := range r.Published {
		for _, evidence := range p.ShownBy {
			if evidence.Experiment != "" {
				names = append(names, NameOf(evidence.Experiment))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Selects reports whether a name stands for a split: "test" stands for itself, and
// for named test sets such as "test.blogs".
func Selects(name, split string) bool { return split == name || strings.HasPrefix(split, name+".") }

// A Table is a [table.NAME] section.
type Table struct {
	Selection
	Caption      string   `toml:"caption"`
	ShortCaption string   `toml:"short_caption"`
	LaTeXLabel   string   `toml:"latex_label"`
	Explain      *bool    `toml:"explain"`
	Of           string   `toml:"of"`
	Rows         []string `toml:"rows"`
	Columns      []string `toml:"columns"`
	Digits       *int     `toml:"digits"`
	Percent      *bool    `toml:"percent"`
	Counts       bool     `toml:"counts"`
	Bold         *bool    `toml:"bold"`
	Spread       string   `toml:"spread"`
	Baseline     string   `toml:"baseline"`
	Effects      *bool    `toml:"effects"`
	Published    string   `toml:"published"`
	Notes        []string `toml:"notes"`
}

// A Plot is a [plot.NAME] section.
type Plot struct {
	Selection
	Kind    string `toml:"kind"`
	Caption string `toml:"caption"`
	X       string `toml:"x"`      // bars and heat: a dimension; search: a setting
	Y       string `toml:"y"`      // heat: a dimension; search: a setting
	Series  string `toml:"series"` // bars: the dimension of the legend
	Size    string `toml:"size"`
	Percent *bool  `toml:"percent"`
	Explain *bool  `toml:"explain"`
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

	NotComparable   string              `toml:"not_comparable"`
	Reason          string              `toml:"reason"`
	Reasons         map[string]string   `toml:"reasons"`  // by system, in place of Reason
	ShownBy         map[string]Evidence `toml:"shown_by"` // by system; a reason without it is a conjecture
	Expect          map[string]string   `toml:"expect"`
	ExpectTolerance float64             `toml:"expect_tolerance"`
}

// A Figure is one entry of a line of published figures.
type Figure struct {
	Text      string  // as printed, without a percent sign; empty for a gap
	Value     float64 // in the printed unit
	Digits    int     // after the point
	Percent   bool
	Undefined bool
}

// Fraction returns the figure without its percent sign, or NaN if it is undefined.
func (f Figure) Fraction() float64 {
	switch {
	case f.Undefined:
		return math.NaN()
	case f.Percent:
		return f.Value / 100
	}
	return f.Value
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
