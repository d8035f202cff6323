//go:build unix

package outside

import (
	"os/exec"
	"syscall"
)

// killWithChildren gives the program a process group of its own, which
// cancellation kills as a whole.
func killWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
