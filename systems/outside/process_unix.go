//go:build unix

package outside

import (
	"os/exec"
	"syscall"
)

// tieToUs makes a program and its children die when it is cancelled, when stop is called,
// and when this process dies, even by SIGKILL. They join the process group of a shell
// that kills the group once its input ends, and only this process holds that input open.
func tieToUs(cmd *exec.Cmd) (stop func(), err error) {
	guard := exec.Command("/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, err := guard.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := guard.Start(); err != nil {
		return nil, err
	}
	group := guard.Process.Pid
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: group}
	cmd.Cancel = func() error { return syscall.Kill(-group, syscall.SIGKILL) }
	return func() {
		input.Close()
		_ = guard.Wait() // it kills itself too
	}, nil
}
