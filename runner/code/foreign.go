package code

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"sync"
)

var build = sync.OnceValue(func() *debug.BuildInfo {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info
	}
	return &debug.BuildInfo{}
})

// foreign digests a package that is not ours. The standard library counts for nothing.
func foreign(pkg string) string {
	var module *debug.Module
	for _, m := range append([]*debug.Module{&build().Main}, build().Deps...) {
		if strings.HasPrefix(pkg+"/", m.Path+"/") && (module == nil || len(m.Path) > len(module.Path)) {
			module = m
		}
	}
	switch {
	case module == nil && pkg != "main":
		return ""
	case module != nil && module != &build().Main && module.Replace == nil && module.Sum != "":
		return module.Path + "@" + module.Version
	}
	return Executable()
}

// Executable returns the digest of the running program.
var Executable = sync.OnceValue(func() string { return digestExecutable(sha256.New()) })

// Build tells this build of the program from others, in a tenth of the time of [Executable].
var Build = sync.OnceValue(func() string { return digestExecutable(crc32.New(crc32.MakeTable(crc32.Castagnoli))) })

func digestExecutable(h hash.Hash) string {
	// Without a digest nothing may be reused.
	name, err := os.Executable()
	if err != nil {
		return rand.Text()
	}
	f, err := os.Open(name)
	if err != nil {
		return rand.Text()
	}
	defer f.Close()
	size, err := io.Copy(h, f)
	if err != nil {
		return rand.Text()
	}
	return fmt.Sprintf("%x-%d", h.Sum(nil), size)
}
