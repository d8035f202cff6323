package outside

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"reprise/systems/outside/depends"
	"reprise/systems/step"
)

// A call is one run of one of a program's commands. Its folder in the cache holds:
//
//	model/ or predictions   what the program writes
//	files/                  what it is handed; kept only after a failure
//	log, report             what it prints and reports
//	result.json             written last, once the rest is whole
type call struct {
	program *Program
	line    Line
	output  string // the placeholder that the program writes to
	handed  []handedFile
	model   string            // what identifies {model}, if the program reads it
	paths   map[string]string // what the placeholders of files become
}

type handedFile struct {
	placeholder, name string
	write             func(io.Writer) error
}

// A result says that a call has ended well. Later versions must be able to read it.
type result struct {
	Folder string `json:"-"`
	Digest string `json:"digest"` // of the output
	Bytes  int64  `json:"bytes"`
	// EditedTo is set if the program was edited while it ran. The output then comes from
	// either version, and is of use only if the user declares that both do the same.
	EditedTo string `json:"edited_to,omitempty"`
}

func (p *Program) newCall(line Line, output string) *call {
	c := &call{program: p, line: line, output: output, paths: map[string]string{}}
	c.hand("settings", "settings.json", p.writeSettings)
	return c
}

// hand gives the program a file, if the command asks for it.
func (c *call) hand(placeholder, name string, write func(io.Writer) error) {
	if c.line.uses(placeholder) {
		c.handed = append(c.handed, handedFile{placeholder, name, write})
	}
}

// values returns what the placeholders become that are no paths.
func (c *call) values() map[string]string {
	values := optionValues(c.program.Options)
	values["seed"] = strconv.FormatUint(c.program.Seed, 10)
	return values
}

// name digests all that the program is given. A change to this function makes every
// user's programs run again, so a test holds it to a recorded value.
func (c *call) name() (string, error) {
	h := sha256.New()
	fmt.Fprintf(h, "%q %d %q\n", fill(c.line.Words, c.values()), c.program.Seed, c.model)
	for _, file := range c.line.Files {
		fmt.Fprintln(h, file.Digest)
	}
	for _, file := range c.handed {
		content := sha256.New()
		if err := file.write(content); err != nil {
			return "", err
		}
		fmt.Fprintf(h, "%s %x\n", file.placeholder, content.Sum(nil))
	}
	return hex.EncodeToString(h.Sum(nil)[:16]), nil
}

// obtain has the program's output read, after running the program if the cache lacks that
// output. Output that cannot be read is not kept as a result.
func (c *call) obtain(env *step.Env, read func(path string) error) (result, error) {
	name, err := c.name()
	if err != nil {
		return result{}, err
	}
	folder, err := env.OpenFolder(name)
	if err != nil {
		return result{}, err
	}
	defer folder.Release()
	c.paths[c.output] = filepath.Join(folder.Path, c.output)

	done, found := readResult(folder.Path)
	if found && done.EditedTo != "" && done.EditedTo != actualDigests(c.line.Files) {
		found = false
		if err := c.startAfresh(folder.Path); err != nil {
			return result{}, err
		}
	}
	if found {
		err = read(c.paths[c.output])
	} else {
		done, err = c.compute(env, folder.Path, read)
	}
	_, _ = env.Log.Write(lastBytes(filepath.Join(folder.Path, "log"), keptLogBytes))
	if err != nil {
		return result{}, err
	}
	r := report{path: filepath.Join(folder.Path, "report")}
	r.update(env)
	r.record(env)
	done.Folder = name
	return done, nil
}

// compute runs the program, and stores its result only if its files are still those that
// the folder is named after.
func (c *call) compute(env *step.Env, folder string, read func(path string) error) (result, error) {
	before := readAgain(c.line.Files)
	if names := edited(c.line.Files, before); names != "" {
		return result{}, fmt.Errorf("%s changed after this run began; run again. %s", names, editAdvice)
	}
	if err := c.setOut(folder); err != nil {
		return result{}, err
	}
	err := c.run(env, folder)
	if err == nil {
		err = read(c.paths[c.output])
	}
	c.line.tellOfNewFiles(env)
	var done result
	switch after := readAgain(before); {
	case written(before, after) != "":
		err = c.holdBack(folder, before, after, err)
	case err == nil:
		done, err = c.finish(folder, "")
	case env.Context.Err() == nil:
		return done, fmt.Errorf("%w\nthe program's files and its log are kept in %s", err, folder)
	}
	return done, errors.Join(err, os.RemoveAll(filepath.Join(folder, "files")))
}

// holdBack deals with a call whose files were written to while it ran, and returns the
// error that says so. A whole output waits for the user to keep the edit. Anything else
// is removed, even a checkpoint, since other bytes may have made it.
func (c *call) holdBack(folder string, before, after []File, failure error) error {
	var err error
	if failure == nil && edited(before, after) != "" {
		_, err = c.finish(folder, actualDigests(after))
	} else {
		err = c.startAfresh(folder)
	}
	changed := fmt.Errorf("%s changed while the program ran, so its result is not used; run again. %s", written(before, after), editAdvice)
	return errors.Join(failure, changed, err)
}

const editAdvice = "If the edit changes no result, say so first with reprise keep. " +
	"If a program itself writes there, list the path under untracked"

// setOut writes the files that the program is handed. It leaves {model} as an earlier
// attempt left it, so that a fit that was killed finds its checkpoint.
func (c *call) setOut(folder string) error {
	files := filepath.Join(folder, "files")
	c.paths["scripts"] = filepath.Join(files, "python")
	err := errors.Join(os.RemoveAll(files), os.RemoveAll(filepath.Join(folder, "predictions")))
	if err == nil {
		err = writePython(c.paths["scripts"], c.program.Scripts)
	}
	if err == nil && c.output == "model" {
		err = os.MkdirAll(c.paths["model"], 0o777)
	}
	if err != nil {
		return err
	}
	for _, file := range c.handed {
		c.paths[file.placeholder] = filepath.Join(files, file.name)
		f, err := os.Create(c.paths[file.placeholder])
		if err != nil {
			return err
		}
		if err := errors.Join(file.write(f), f.Close()); err != nil {
			return err
		}
	}
	return nil
}

// startAfresh removes what earlier attempts have made, except their log.
func (c *call) startAfresh(folder string) error {
	for _, name := range []string{"result.json", c.output, "report"} {
		if err := os.RemoveAll(filepath.Join(folder, name)); err != nil {
			return err
		}
	}
	return nil
}

// readResult takes a file that a crash has cut short for a missing one.
func readResult(folder string) (r result, found bool) {
	text, err := os.ReadFile(filepath.Join(folder, "result.json"))
	found = err == nil && json.Unmarshal(text, &r) == nil
	return r, found
}

// finish writes the result of a call that has ended well.
func (c *call) finish(folder, editedTo string) (result, error) {
	output, err := depends.Read(c.paths[c.output])
	if err != nil {
		return result{}, err
	}
	r := result{Digest: output.Digest, Bytes: output.Bytes, EditedTo: editedTo}
	text, err := json.Marshal(r)
	if err != nil {
		return result{}, err
	}
	return r, os.WriteFile(filepath.Join(folder, "result.json"), text, 0o666)
}
