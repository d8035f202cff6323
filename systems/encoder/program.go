package encoder

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"reprise/systems/outside"
	"reprise/systems/step"
	"reprise/systems/words"
)

// A program is an encoder, with the layers that are asked of it.
type program struct {
	tool         outside.Tool
	layers       []int
	name, origin string // for footnotes, and for the methods section
}

// A sentence is a line of the file {sentences}.
type sentence struct {
	ID     string   `json:"id"`
	Text   string   `json:"text"`
	Tokens []string `json:"tokens"`
}

// idOf names a sentence by its tokens. A change to this function encodes every user's
// sentences again, so a test holds it to a recorded value.
func idOf(tokens []string) string {
	var text []byte
	for _, token := range tokens {
		text = append(strconv.AppendInt(text, int64(len(token)), 10), ':')
		text = append(text, token...)
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:idLength/2])
}

// encode returns a store that has these sentences, after running the program on those that
// the cache lacks.
//
// The program works in a folder of its own. So steps whose sentences are all in the store
// need not wait for it.
func (p program) encode(env *step.Env, text [][]string) (*store, error) {
	s, err := p.open(env, "")
	if err != nil || len(p.missing(s, text)) == 0 {
		return s, err
	}
	work, err := env.OpenFolder(step.Digest("work of " + p.tool.Digest()))
	if err != nil {
		return nil, err
	}
	defer work.Release()
	output := filepath.Join(work.Path, "vectors")
	if err := check(output); err != nil {
		env.Tell(fmt.Sprintf("the vectors that a killed run has left are not used: %v", err))
	}
	s, err = p.open(env, output)
	if err != nil {
		return nil, err
	}
	missing := p.missing(s, text)
	if len(missing) == 0 {
		return s, nil
	}
	if err := p.run(env, work.Path, missing, output); err != nil {
		return nil, fmt.Errorf("%w\nthe encoder's input and its log are kept in %s", err, work.Path)
	}
	s, err = p.open(env, output)
	if err != nil {
		return nil, err
	}
	missing = p.missing(s, text)
	if len(missing) > 0 {
		return nil, fmt.Errorf("%s left out %d sentences, such as %.60q; "+
			"for each sentence and each of the layers %v, it must write a vector for each token",
			p.name, len(missing), missing[0].Text, p.layers)
	}
	return s, nil
}

// open returns the store, after moving a checked file into it if there is such a file.
func (p program) open(env *step.Env, checked string) (*store, error) {
	folder, err := env.OpenFolder(p.tool.Digest())
	if err != nil {
		return nil, err
	}
	defer folder.Release()
	if _, err := os.Stat(checked); err == nil {
		if err := keep(folder.Path, checked); err != nil {
			return nil, err
		}
	}
	return openStore(folder.Path)
}

// missing returns the distinct sentences that lack a layer.
func (p program) missing(s *store, text [][]string) []sentence {
	var missing []sentence
	listed := map[string]bool{}
	for _, forms := range text {
		tokens := words.Plain(forms)
		id := idOf(tokens)
		lacks := func(layer int) bool { return s.records[recordKey{id, layer}].tokens != len(tokens) }
		if !listed[id] && slices.ContainsFunc(p.layers, lacks) {
			listed[id] = true
			missing = append(missing, sentence{id, strings.Join(tokens, " "), tokens})
		}
	}
	return missing
}

// run has the program encode some sentences. Even if it fails, those that it has finished stay.
func (p program) run(env *step.Env, folder string, sentences []sentence, output string) error {
	var lines bytes.Buffer
	for _, s := range sentences {
		if err := json.NewEncoder(&lines).Encode(s); err != nil {
			return err
		}
	}
	input := filepath.Join(folder, "sentences.jsonl")
	if err := os.WriteFile(input, lines.Bytes(), 0o666); err != nil {
		return err
	}
	var layers []string
	for _, layer := range p.layers {
		layers = append(layers, strconv.Itoa(layer))
	}
	err := p.tool.Run(env, folder, map[string]string{
		"sentences": input, "vectors": output, "layers": strings.Join(layers, ","), "cores": strconv.Itoa(max(1, env.Workers)),
	})
	if errors.Is(err, outside.ErrEdited) {
		return errors.Join(err, os.RemoveAll(output))
	}
	err = cmp.Or(err, check(output))
	if err != nil {
		return err
	}
	return os.Remove(input)
}
