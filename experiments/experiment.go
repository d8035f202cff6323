// Package experiments parses experiment files, and embeds the shipped ones.
//
// [Load] reads a file and those that it extends, applies overrides, checks every
// key against the schemas that it is handed, and resolves the settings of each
// system under each setup into a [Cell]. Every value remembers the line that it
// came from, so that a fault found later can still be blamed on it.
package experiments

import (
	"strings"
	"time"
)

// Names that stand for the absence of a study or of a setup.
const (
	Base         = "base"
	DefaultSetup = "default"
)

// The data that a system can be scored on.
const (
	Dev  = "dev"
	Test = "test"
	CV   = "cv"
)

// IsSplit reports whether systems can be scored on a split of that name. "test" stands for
// all the test sets, and "test.mail" for one.
func IsSplit(name string) bool {
	return name == Dev || name == CV || name == Test || strings.HasPrefix(name, Test+".")
}

// An Experiment is a checked experiment file.
type Experiment struct {
	Name        string // the file's name without .toml
	File        string // its path, or its name if it is shipped
	Dir         string // the folder from which its relative paths start
	Title       string
	Description string
	Task        string
	Seeds       []int
	Splits      []string // nil if the file leaves them to the default
	TimeLimit   time.Duration
	Overrides   []string

	Systems []System
	Setups  []Setup
	Studies []Study
	Cells   []Cell

	Select          Select
	CrossValidation CrossValidation
	Slurm           Slurm
	Report          Report

	// Groups holds the named groups of features.
	Groups map[string]Value
	// Places holds the positions of the top-level keys and of the studies, for errors.
	Places map[string]Position
}

// A System is a model with settings.
type System struct {
	Name, Label, Model string
}

// A Setup is a condition under which every system runs.
type Setup struct {
	Name, Label string
}

// A Cell is one system under one setup.
type Cell struct {
	System   System
	Setup    Setup
	Settings Settings // every key of the task and of the model
	Search   []Point  // nil if nothing is searched
	Variants []Variant
	At       Position // of the system's table
}

// A Point is one combination of a grid.
type Point struct {
	Name    string // "dimensions=256 margin=0.1"
	Changes Settings
}

// A StudyKind is the name of a study's table in the file.
type StudyKind string

// The kinds of study.
const (
	Ablation StudyKind = "ablation"
	Sweep    StudyKind = "sweep"
	Curve    StudyKind = "curve"
)

// A Study scores variants of some systems.
type Study struct {
	Name, Label string
	Kind        StudyKind
	Split       string // empty if the file leaves it to the default
	Reselect    bool   // each variant searches anew, instead of taking the settings chosen for the system
	Systems     []string
}

// A Variant is one change that a study makes to a cell.
type Variant struct {
	Study    string
	Name     string // unique in the cell: "context/without paths"
	Label    string // "without paths"
	Display  string // what tables show, if Label would not be understood: "ngrams: without 1"
	Baseline string // the variant that its effect is measured from; empty if none
	Changes  Settings
	Share    float64 // of the training data, for a learning curve; otherwise zero
	Examples int     // the number of training sentences, in place of a share
	Refit    *bool   // if set, it takes the place of [Select.Refit]
}

// Select says how searches choose, and what test is scored with.
type Select struct {
	Category string `toml:"category" help:"the category by which a search chooses"`
	Metric   string `toml:"metric" help:"the metric by which a search chooses; by default the task's first"`
	On       string `toml:"on" oneof:"dev,cv" help:"what a search is scored on; by default dev, or cv if there is no dev"`
	Refit    bool   `toml:"refit" help:"score test with a model fitted on train + dev"`
}

// CrossValidation says how train + dev is cut into folds.
type CrossValidation struct {
	Folds int    `toml:"folds" min:"2" max:"1000" help:"the number of folds"`
	By    string `toml:"by" oneof:"document,sentence" help:"what stays together in a fold; a sentence without a document counts as a document"`
	Seed  int    `toml:"seed" min:"0" help:"shuffles the folds and the subsets of a learning curve"`
}

// Slurm holds what sbatch is asked for, for each task of a job array.
type Slurm struct {
	Partition string   `toml:"partition" help:"sbatch's --partition"`
	Account   string   `toml:"account" help:"sbatch's --account"`
	Time      string   `toml:"time" help:"sbatch's --time, such as \"2:00:00\""`
	Memory    string   `toml:"memory" help:"sbatch's --mem, such as \"8G\""`
	CPUs      int      `toml:"cpus" min:"1" help:"sbatch's --cpus-per-task"`
	Options   []string `toml:"options" help:"further arguments for sbatch, such as \"--qos=long\""`

	GPUOptions []string `toml:"gpu_options" help:"further arguments for sbatch, only for the tasks that need a GPU, such as \"--partition=gpu\""`
}
