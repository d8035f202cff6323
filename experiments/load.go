package experiments

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"
)

// MaxRuns limits the runs that one experiment may plan.
const MaxRuns = 200_000

// reserved are the names that an output folder uses for itself.
var reserved = []string{"", ".", "..", "cache", "slurm", "results.db", "index.html"}

// file is the top level of an experiment file.
type file struct {
	Header
	Select          Select          `toml:"select"`
	CrossValidation CrossValidation `toml:"cross_validation"`
	Slurm           Slurm           `toml:"slurm"`
	Report

	Data     *node `toml:"data"`
	Defaults *node `toml:"defaults"`
	Features *node `toml:"features"`
	System   *node `toml:"system"`
	Setup    *node `toml:"setup"`
	Ablation *node `toml:"ablation"`
	Sweep    *node `toml:"sweep"`
	Curve    *node `toml:"curve"`
}

// Header holds the keys that stand above the first table of a file.
type Header struct {
	Title       string   `toml:"title"`
	Description string   `toml:"description"`
	Task        string   `toml:"task"`
	Seeds       []int    `toml:"seeds" min:"0"`
	Split       []string `toml:"split" oneof:"dev,test,cv,test.NAME"`
	TimeLimit   string   `toml:"time_limit"`
	Extends     string   `toml:"extends"`
	Drop        []string `toml:"drop"`
}

// A loader turns a tree into an experiment.
type loader struct {
	*Experiment
	root   *node
	file   file
	task   TaskSchema
	schema map[string]Schema // of each system: its task's and its model's settings
}

// Load reads a shipped experiment by its name, or a file by its path, and applies
// overrides of the form KEY=VALUE. Its errors are of type [Error].
func Load(name string, overrides []string, tasks []TaskSchema) (*Experiment, error) {
	src, err := open(Value{Text: name, At: Position{File: "experiment"}})
	if err != nil {
		return nil, err
	}
	return load(src, overrides, tasks)
}

func load(src source, overrides []string, tasks []TaskSchema) (*Experiment, error) {
	root, err := src.tree(0)
	if err != nil {
		return nil, err
	}
	for i, argument := range overrides {
		override, err := parseOverride(argument, i+1)
		if err != nil {
			return nil, err
		}
		root.merge(override)
	}
	l := loader{root: root, schema: map[string]Schema{}, Experiment: &Experiment{
		Name: NameOf(src.file), File: src.file, Dir: src.origin.Dir, Overrides: overrides, Places: map[string]Position{"": root.at},
	}}
	if slices.Contains(reserved, strings.ToLower(l.Name)) {
		return nil, root.at.Errorf("an experiment cannot be called %q, which the output folder uses itself; rename the file", l.Name)
	}
	for _, c := range root.children {
		l.Places[strings.ToLower(c.key)] = c.at
	}
	if err := l.readTask(tasks); err != nil {
		return nil, err
	}
	for _, read := range []func() error{l.readHeader, l.readGroups, l.readCells, l.readStudies, l.readReport} {
		if err := read(); err != nil {
			return nil, err
		}
	}
	return l.Experiment, nil
}

// At returns the position of a top-level key, or else of the file.
func (e *Experiment) At(key string) Position { return cmp.Or(e.Places[key], e.Places[""]) }

func (l *loader) readTask(tasks []TaskSchema) error {
	l.file = file{
		Seeds:           []int{1},
		Select:          Select{Category: "all"},
		CrossValidation: CrossValidation{Folds: 5, By: "document", Seed: 1},
		Slurm:           Slurm{CPUs: 1},
	}
	if err := decode(l.root, &l.file); err != nil {
		return err
	}
	var names []string
	for _, t := range tasks {
		if names = append(names, t.Name); strings.EqualFold(t.Name, l.file.Task) {
			l.task, l.Task = t, t.Name
			return nil
		}
	}
	if l.file.Task == "" {
		return l.At("task").Errorf(`name the task at the top of the file, as in task = "sequence"%s`, Suggest("", names))
	}
	return l.At("task").unknown("task", l.file.Task, names)
}

func (l *loader) readHeader() error {
	f := l.file
	if f.Extends != "" || f.Drop != nil {
		return cmp.Or(l.Places["extends"], l.Places["drop"]).Errorf("extends and drop can only be set in a file")
	}
	l.Title, l.Description = cmp.Or(f.Title, l.Name), strings.TrimSpace(f.Description)
	l.Seeds, l.Splits, l.Select, l.CrossValidation, l.Slurm = f.Seeds, f.Split, f.Select, f.CrossValidation, f.Slurm

	if len(l.Seeds) == 0 || hasRepeat(l.Seeds) {
		return l.At("seeds").Errorf("seeds must list at least one seed, and each only once")
	}
	if f.Split != nil && (len(f.Split) == 0 || hasRepeat(f.Split)) {
		return l.At("split").Errorf("split must list at least one of dev, test and cv, and each only once")
	}
	if f.TimeLimit != "" {
		var err error
		if l.TimeLimit, err = time.ParseDuration(f.TimeLimit); err != nil || l.TimeLimit <= 0 {
			return l.At("time_limit").Errorf(`time_limit must be a duration such as "90s", "30m" or "2h", but is %q`, f.TimeLimit)
		}
	}

	selection := l.root.child("select")
	if selection.child("refit") == nil {
		l.Select.Refit = l.task.Refit
	}
	if l.Select.Metric = cmp.Or(l.Select.Metric, l.task.Metrics[0]); !slices.Contains(l.task.Metrics, l.Select.Metric) {
		return l.root.find("select", "metric").unknown("metric", l.Select.Metric, l.task.Metrics)
	}
	if c := l.task.Categories; c != nil && l.Select.Category != "all" && !slices.Contains(c, l.Select.Category) {
		return l.root.find("select", "category").unknown("category", l.Select.Category, append([]string{"all"}, c...))
	}
	return nil
}

func hasRepeat[T cmp.Ordered](values []T) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(values)))) < len(values)
}

// find returns the position of a key, or of the deepest table on the way to it.
func (n *node) find(path ...string) Position {
	for _, key := range path {
		c := n.child(key)
		if c == nil {
			break
		}
		n = c
	}
	return n.at
}

func (l *loader) readReport() error {
	l.Report = l.file.Report
	l.Report.TableOrder = l.root.child("table").keys()
	l.Report.PlotOrder = l.root.child("plot").keys()
	l.Report.PublishedOrder = l.root.child("published").keys()
	l.Report.ClaimOrder = l.root.child("claim").keys()

	v := Vocabulary{Metrics: l.task.Metrics, Categories: l.task.Categories}
	for _, s := range l.Systems {
		v.Systems = append(v.Systems, s.Name)
	}
	for _, s := range l.Setups {
		v.Setups = append(v.Setups, s.Name)
	}
	for _, s := range l.Studies {
		v.Studies = append(v.Studies, s.Name)
	}
	for i := range l.Cells {
		v.Variants = append(v.Variants, l.Cells[i].Variants...)
	}
	var errs []error
	for _, p := range l.Report.Validate(v) {
		errs = append(errs, l.root.find(p.Key...).Errorf("%s: %s%s", strings.Join(p.Key, "."), p.Message, Suggest(p.Found, p.Choices)))
	}
	return errors.Join(errs...)
}
