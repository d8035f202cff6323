//go:build !unix

package outside

import "os/exec"

// killWithChildren keeps the default, which kills the program alone: there are no
// process groups here.
func killWithChildren(*exec.Cmd) {}
