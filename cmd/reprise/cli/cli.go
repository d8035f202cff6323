// Package cli is reprise's command line. A program of your own gets all of it, for
// the shipped tasks and for your models, by calling [Main].
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"reprise/systems/outside"
	"reprise/systems/task"
)

// The exit statuses, besides zero.
const (
	exitFailed      = 1 // a run or a check failed
	exitUsage       = 2 // a wrong call or a bad file
	exitInterrupted = 130
)

// An app holds what all commands share.
type app struct {
	tasks          []task.Type
	interrupt      context.Context // done once the user asks the program to stop
	stdout, stderr io.Writer

	dataDir, out string
	jobs         int
	memory       string
}

// A failure is an error of the work itself, and not of how it was asked for.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// These errors only set the exit status, since the command has explained what went wrong.
var (
	errAlreadyPrinted         = failure{errors.New("")}
	errBadInputAlreadyPrinted = errors.New("")
)

// Main runs the command in os.Args and returns its exit status. Every task also gets
// the models "command" and "predictions".
func Main(tasks []task.Type) int {
	a := &app{tasks: withOutsideModels(tasks), stdout: os.Stdout, stderr: os.Stderr}
	ctx, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	a.interrupt = ctx
	// A second Ctrl-C ends the program at once, which is just as safe.
	context.AfterFunc(ctx, stop)

	err := a.root().ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(a.stderr, "reprise: interrupted; finished work is kept, and the same command does the rest")
		return exitInterrupted
	case err.Error() != "":
		fmt.Fprintln(a.stderr, "reprise:", err)
	}
	if errors.As(err, new(failure)) && !isBadInput(err) {
		return exitFailed
	}
	return exitUsage
}

// stopSignals end the work in good order. A closed terminal is one of them, except under nohup.
func stopSignals() []os.Signal {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	return signals
}

func withOutsideModels(tasks []task.Type) []task.Type {
	tasks = slices.Clone(tasks)
	for i := range tasks {
		tasks[i].Models = slices.Concat(tasks[i].Models, outside.Models())
	}
	return tasks
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "reprise",
		Short: "Run experiments declared in TOML, and report their results",
		Long: `Reprise runs experiments declared in TOML, keeps their scores in SQLite, and
renders tables and plots. Start with "reprise run", which needs no corpus.`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(*cobra.Command, []string) error { return a.checkFlags() },
	}
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, c.CommandPath())
	})
	a.addFlags(root)
	root.AddCommand(
		a.runCommand(),
		a.planCommand(),
		a.listCommand(),
		a.initCommand(),
		a.reportCommand(),
		a.checkCommand(),
		a.compareCommand(),
		a.errorsCommand(),
		a.dataCommand(),
		a.predictCommand(),
		a.keepCommand(),
		a.verifyCommand(),
		a.lockCommand(),
		a.mergeCommand(),
		a.forgetCommand(),
		a.cacheCommand(),
		a.collectCommand(),
		a.workerCommand(),
	)
	return root
}
