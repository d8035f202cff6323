//go:build !purego

package vec

import (
	"os"

	"golang.org/x/sys/cpu"
)

var useAVX2 = cpu.X86.HasAVX2 && os.Getenv("REPRISE_KERNELS") != "plain"
