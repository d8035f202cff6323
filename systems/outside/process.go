package outside

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"

	"reprise/systems/outside/depends"
	"reprise/systems/step"
)

const (
	reportInterval = 200 * time.Millisecond // between two looks at the program's report
	longRun        = 15 * time.Second       // after which the user is told where the log is
	keptLogBytes   = 200 << 10              // of the log's end, in the database
	quotedLogBytes = 2000                   // of the log's end, where programs say why they failed
)

// run runs the program to its end, with all that it prints going to the folder's log.
func (c *call) run(env *step.Env, folder string) error {
	log, err := openToAppend(filepath.Join(folder, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	r := &report{path: filepath.Join(folder, "report")}
	cmd := c.command(env, r.path)
	cmd.Stdout, cmd.Stderr = log, log
	heading := "running " + shellquote.Join(cmd.Args...) + "\n"
	if _, err := log.WriteString(heading); err != nil {
		return err
	}
	stop, err := tieToUs(cmd)
	if err != nil {
		return err
	}
	defer stop()

	start := time.Now()
	err = cmd.Start()
	if err == nil {
		err = follow(env, cmd, r, log.Name())
	}
	if err != nil {
		said := string(lastBytes(log.Name(), quotedLogBytes))
		if _, last, found := strings.CutLast(said, heading); found {
			said = last
		}
		err = fmt.Errorf("%s failed: %w%s", c.line.Executable, err, strings.TrimRight("\n"+said, " \r\n"))
	}
	return errors.Join(cmp.Or(env.Context.Err(), err), r.addTime(time.Since(start)))
}

func (c *call) command(env *step.Env, reportPath string) *exec.Cmd {
	values := c.values()
	maps.Copy(values, c.paths)
	var arguments []string
	for _, word := range c.line.Words[1:] {
		arguments = append(arguments, depends.ExpandHome(word))
	}
	cmd := exec.CommandContext(env.Context, c.line.Executable, fill(arguments, values)...)
	cmd.Dir = c.program.Dir
	pythonPath := append(filepath.SplitList(os.Getenv("PYTHONPATH")), c.paths["scripts"])
	cmd.Env = append(cmd.Environ(),
		"REPRISE_REPORT="+reportPath,
		"PYTHONPATH="+strings.Join(pythonPath, string(os.PathListSeparator)),
		"PYTHONUNBUFFERED=1",
	)
	cmd.Env = append(cmd.Env, c.program.Resources.environment(env)...)
	return cmd
}

// follow waits for a program that has started, and passes its progress on.
func follow(env *step.Env, cmd *exec.Cmd, r *report, logPath string) error {
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	ticks, long := time.Tick(reportInterval), time.After(longRun)
	for {
		select {
		case err := <-ended:
			return err
		case <-ticks:
			r.update(env)
			env.Progress(r.progress)
		case <-long:
			env.Tell("to follow the program's log: " + shellquote.Join("tail", "-f", logPath))
		}
	}
}

// lastBytes returns the end of a file as valid text, and nothing if there is no such file.
func lastBytes(path string, n int64) []byte {
	info, err := os.Stat(path)
	if err != nil {
		return nil
	}
	return []byte(strings.ToValidUTF8(string(bytesFrom(path, max(0, info.Size()-n))), ""))
}
