package cli

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"reprise/experiments"
	"reprise/reports/ordered"
	"reprise/runner"
	"reprise/systems"
)

// A file is checked against its own names when it is read. Those of other experiments
// show only in the results, and the shipped experiments must not wait for that.
func TestShippedReasonsAndClaimsNameWhatExists(t *testing.T) {
	schemas, err := runner.Schemas(systems.Tasks())
	if err != nil {
		t.Fatal(err)
	}
	shipped, names := map[string]*experiments.Experiment{}, map[string][]string{}
	for _, name := range experiments.Shipped() {
		if shipped[name], err = experiments.Load(name, nil, schemas); err != nil {
			t.Fatal(err)
		}
		names[name] = namesIn(shipped[name])
	}
	mustExist := func(section string, others []string, wanted ...string) {
		var known []string
		for _, other := range others {
			known = append(known, names[other]...)
		}
		if unknown := ordered.Without(ordered.Union(others, wanted), known...); len(unknown) > 0 {
			t.Errorf("%s: there is no %q among the experiments %q", section, unknown, others)
		}
	}
	for name, e := range shipped {
		for key, claim := range e.Report.Claims {
			mustExist(name+": claim."+key, ordered.Or(claim.Experiments(), name), slices.Concat(claim.Better, claim.Than)...)
		}
		for key, published := range e.Report.Published {
			for _, runs := range published.ShownBy {
				mustExist(name+": published."+key, ordered.Or(ordered.Of(runs.Experiment), name), runs.Variant, runs.System, runs.Setup)
			}
		}
	}
}

func namesIn(e *experiments.Experiment) []string {
	names := []string{e.Name, experiments.Base}
	for _, cell := range e.Cells {
		names = append(names, cell.System.Name, cell.Setup.Name)
		for _, v := range cell.Variants {
			names = append(names, v.Name, v.Label)
		}
	}
	for _, published := range e.Report.Published {
		names = append(names, ordered.Keys(published.Quoted)...)
	}
	return names
}

func TestAFileThatExtendsAShippedExperimentNeedNotDropItsClaims(t *testing.T) {
	schemas, err := runner.Schemas(systems.Tasks())
	if err != nil {
		t.Fatal(err)
	}
	const text = `extends = "framenet-frames"
drop = ["system.loglinear_words", "table", "plot", "published"]

[claim.mine]
better = "wsabie"
than = "most_frequent"
`
	path := filepath.Join(t.TempDir(), "mine.toml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	e, err := experiments.Load(path, nil, schemas)
	if err != nil {
		t.Fatal(err)
	}
	if got := e.Report.ClaimOrder; !slices.Equal(got, []string{"mine"}) {
		t.Errorf("the claims are %q, want only the file's own", got)
	}
}
