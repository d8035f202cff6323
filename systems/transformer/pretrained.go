package transformer

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/kballard/go-shellquote"

	"reprise/systems/outside"
	"reprise/systems/outside/depends"
	"reprise/systems/step"
	"reprise/systems/task"
)

// Pretrained is the settings that name a pretrained encoder.
type Pretrained struct {
	Name     string `toml:"pretrained" help:"an encoder's name on the Hugging Face hub, or a folder that holds one"`
	Revision string `toml:"revision" help:"its branch, tag or commit on the hub"`
}

// An Encoder is a pretrained encoder as this machine has it, with the Python that runs it.
type Encoder struct {
	Python           string
	Source, Revision string         // for from_pretrained, in the experiment's folder
	Files            []outside.File // the packages' versions, and the commit or the folder
	Description      string
}

// Locate finds Python, its packages and the encoder. A folder is looked for from dir.
func (p Pretrained) Locate(plan *task.Plan, dir string) (Encoder, error) {
	if p.Name == "" {
		return Encoder{}, task.Errorf("pretrained", `name the encoder, as in pretrained = "distilbert/distilbert-base-uncased"`)
	}
	e := Encoder{Source: depends.ExpandHome(p.Name), Revision: p.Revision}
	folder := depends.Resolve(dir, p.Name)
	_, err := os.Stat(filepath.Join(folder, "config.json"))
	isFolder := err == nil
	var onHub []string
	if !isFolder {
		if info, err := os.Stat(folder); err == nil && info.IsDir() || strings.ContainsAny(p.Name[:1], "./~") {
			return e, task.Errorf("pretrained", "found no config.json in %s; name a folder that save_pretrained has written", folder)
		}
		onHub = []string{p.Name, p.Revision}
	}
	found, err := step.Once(plan.Planner, fmt.Sprintf("probe Python %q", onHub), func() (findings, error) { return probe(onHub) })
	if err != nil {
		return e, err
	}
	e.Python = found.python
	if isFolder {
		e.Description = "the encoder in the folder " + p.Name
		e.Files, err = outside.FindFiles(plan, depends.Search{Dir: dir, Command: []string{"python"}, Declared: []string{folder}})
	} else {
		e.Revision = found.Commit
		e.Description = fmt.Sprintf("%s at commit %s", p.Name, found.Commit)
		e.Files = []outside.File{{Program: plan.Program(p.Name, found.Commit)}}
	}
	for _, version := range found.Versions {
		name, _, _ := strings.Cut(version, " ")
		e.Files = append(e.Files, outside.File{Program: plan.Program(name, digest([]byte(version)))})
	}
	e.Description += ", with " + strings.Join(found.Versions, ", ")
	return e, err
}

//go:embed python/probe.py
var probeScript string

// findings is what probe.py prints.
type findings struct {
	Versions []string `json:"versions"` // such as "torch 2.9.0"
	Commit   string   `json:"commit"`
	Missing  string   `json:"missing"` // a package
	HubError string   `json:"hub_error"`

	python string
}

// probe asks Python for its packages' versions, and for the commit of a model's name and
// revision on the hub, if it is given those.
func probe(onHub []string) (findings, error) {
	name := cmp.Or(os.Getenv("REPRISE_PYTHON"), "python3")
	install := shellquote.Join(name, "-m", "pip", "install", "torch", "transformers")
	const elsewhere = "If another Python has them, set REPRISE_PYTHON to its path"
	python, err := exec.LookPath(name)
	if err == nil {
		python, err = filepath.Abs(python)
	}
	if err != nil {
		return findings{}, missingf("a pretrained encoder needs Python 3.15 or later, and found no %s. "+
			"Install Python, and then its packages: %s\n%s", name, install, elsewhere)
	}
	// The script comes as input, in a folder where no module of the user's can shadow another.
	cmd := exec.Command(python, append([]string{"-"}, onHub...)...)
	cmd.Stdin, cmd.Dir = strings.NewReader(probeScript), filepath.Dir(python)
	output, err := cmd.Output()
	if exit := new(exec.ExitError); errors.As(err, &exit) {
		err = fmt.Errorf("%w\n%s", err, bytes.TrimSpace(exit.Stderr))
	}
	found := findings{python: python}
	if err == nil {
		err = json.Unmarshal(output, &found)
	}
	switch {
	case err != nil:
		return found, task.Errorf("pretrained", "cannot use %s: %v", name, err)
	case found.Missing != "":
		return found, missingf("a pretrained encoder needs Python packages, and %s lacks %s. "+
			"Install them with: %s\n%s", name, found.Missing, install, elsewhere)
	case found.HubError != "":
		return found, missingf("%q is no folder, and the Hugging Face hub did not give it: %s", onHub[0], found.HubError)
	}
	return found, nil
}

func missingf(format string, args ...any) error {
	return &task.MissingSoftware{Key: "pretrained", Message: fmt.Sprintf(format, args...)}
}

// CautionPretrained gives a footnote to every figure that rests on a pretrained model.
func CautionPretrained(env *step.Env, name string) {
	env.Cautionf("Uses a pretrained model, %s, which may have seen the test text.", name)
}

func digest(texts ...[]byte) string {
	sum := sha256.Sum256(bytes.Join(texts, []byte{0}))
	return hex.EncodeToString(sum[:])
}
