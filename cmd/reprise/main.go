// Reprise runs experiments declared in TOML, stores their results in SQLite, and
// renders tables and plots.
package main

import (
	"os"

	"reprise/cmd/reprise/cli"
	"reprise/systems"
)

func main() { os.Exit(cli.Main(systems.Tasks())) }
