//go:build !unix

package outside

import "os/exec"

// tieToUs keeps the default, by which cancellation kills the program alone: there are no
// process groups here.
func tieToUs(*exec.Cmd) (stop func(), err error) { return func() {}, nil }
