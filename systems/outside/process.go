package outside

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"reprise/systems/step"
)

// run runs a program to its end, with all that it prints going to the log.
func run(env *step.Env, dir, program string, arguments []string) error {
	cmd := exec.CommandContext(env.Context, program, arguments...)
	var last tail
	cmd.Dir, cmd.Stdout = dir, io.MultiWriter(env.Log, &last)
	cmd.Stderr = cmd.Stdout
	// A child that the program leaves behind holds the output open.
	cmd.WaitDelay = time.Second
	killWithChildren(cmd)

	fmt.Fprintf(env.Log, "running %q\n", cmd.Args)
	err := cmd.Run()
	if cmd.Process != nil {
		_ = cmd.Cancel() // usually nothing is left to kill
	}
	switch {
	case env.Context.Err() != nil:
		return env.Context.Err()
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return nil
	}
	said := strings.TrimRight("\n"+strings.ToValidUTF8(string(last), ""), " \r\n")
	return fmt.Errorf("%s failed: %w%s", program, err, said)
}

// A tail keeps the end of what is written to it, where programs say why they failed.
type tail []byte

const tailBytes = 2000

func (t *tail) Write(p []byte) (int, error) {
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-tailBytes):]
	return len(p), nil
}
