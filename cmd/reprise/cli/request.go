package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"
	"github.com/spf13/cobra"

	"reprise/experiments"
	"reprise/runner"
	"reprise/systems/task"
)

// samplePrefix starts the names of the experiments on the embedded sample.
const samplePrefix = "sample-"

// A request is what run and plan are asked to cover.
type request struct {
	runner.Filter
	overrides []string
	all       bool
}

func (q *request) addFlags(c *cobra.Command) {
	flags := c.Flags()
	flags.StringArrayVar(&q.Systems, "system", nil, "only this system (can be given several times)")
	flags.StringVar(&q.Split, "split", "", "score only this split: dev, cv, test or test.NAME; dev and cv never use the test set")
	flags.StringArrayVar(&q.overrides, "set", nil, "override one value of the file, as in system.crf.l2=0.5 (can be given several times)")
	flags.BoolVar(&q.all, "all", false, "take every shipped experiment whose corpora are present")
	c.ValidArgsFunction = cobra.FixedCompletions(experiments.Shipped(), cobra.ShellCompDirectiveDefault)
}

// plans loads, checks and plans every experiment before any of them runs.
func (q *request) plans(r *runner.Runner, names []string) ([]*runner.Plan, error) {
	if q.Split != "" && !experiments.IsSplit(q.Split) {
		splits := []string{experiments.Dev, experiments.Test, experiments.CV}
		return nil, fmt.Errorf("--split cannot be %q%s", q.Split, experiments.Suggest(q.Split, splits))
	}
	if q.all && len(names) > 0 {
		return nil, errors.New("give either --all or the names of experiments")
	}
	isSample := func(name string) bool { return strings.HasPrefix(name, samplePrefix) }
	if q.all {
		names = slices.DeleteFunc(experiments.Shipped(), isSample)
	} else if len(names) == 0 {
		names = slices.DeleteFunc(experiments.Shipped(), func(name string) bool { return !isSample(name) })
	}
	loaded, err := q.load(r, names)
	if err != nil {
		return nil, err
	}
	var plans []*runner.Plan
	for _, e := range loaded {
		filter := q.Filter
		if len(loaded) > 1 && filter.Systems != nil {
			filter.Systems = slices.DeleteFunc(slices.Clone(filter.Systems), func(name string) bool { return !hasSystem(e, name) })
			if len(filter.Systems) == 0 {
				continue
			}
		}
		p, err := r.Plan(e, filter)
		if reason := task.WhatIsMissing(err); q.all && reason != "" {
			r.Observer.Warn(fmt.Sprintf("%s is skipped: %s", e.Name, reason))
			continue
		}
		if err != nil {
			return nil, err
		}
		plans = append(plans, p)
	}
	if plans == nil {
		return nil, errors.New(`no experiment has its corpora; see "reprise data list"`)
	}
	return plans, nil
}

func hasSystem(e *experiments.Experiment, name string) bool {
	return slices.ContainsFunc(e.Systems, func(s experiments.System) bool { return s.Name == name })
}

func (q *request) load(r *runner.Runner, names []string) ([]*experiments.Experiment, error) {
	var loaded []*experiments.Experiment
	var systems []string
	for _, name := range names {
		e, err := r.Load(name, q.overrides)
		if err != nil {
			return nil, err
		}
		// Some file systems ignore letter case.
		switch i := slices.IndexFunc(loaded, func(o *experiments.Experiment) bool { return strings.EqualFold(o.Name, e.Name) }); {
		case i < 0:
			loaded = append(loaded, e)
		case loaded[i].File != e.File:
			return nil, fmt.Errorf("%s and %s would both be stored as %s; rename one", loaded[i].File, e.File, e.Name)
		}
		for _, s := range e.Systems {
			systems = append(systems, s.Name)
		}
	}
	for _, name := range q.Systems {
		if !slices.Contains(systems, name) {
			slices.Sort(systems)
			return nil, fmt.Errorf("--system: there is no system %q%s", name, experiments.Suggest(name, slices.Compact(systems)))
		}
	}
	return loaded, nil
}

// origin says how a plan's results are made again.
func (a *app) origin(p *runner.Plan) runner.Origin {
	words := []string{"reprise", "run", p.Experiment.File}
	if p.Filter.Split != "" {
		words = append(words, "--split", p.Filter.Split)
	}
	for _, override := range p.Experiment.Overrides {
		words = append(words, "--set", override)
	}
	return runner.Origin{File: relocate(p.Experiment.File, ".", a.out), Command: shellquote.Join(words...)}
}

// relocate turns the path of an experiment file as seen from one folder into its path
// as seen from another, so that the two can move together. A shipped name stays.
func relocate(file, from, to string) string {
	if _, shipped := experiments.ShippedText(file); shipped {
		return file
	}
	if !filepath.IsAbs(file) {
		file = filepath.Join(from, file)
	}
	absolute, _ := filepath.Abs(file)
	base, _ := filepath.Abs(to)
	if relative, err := filepath.Rel(base, absolute); err == nil {
		return filepath.ToSlash(relative)
	}
	return absolute
}
