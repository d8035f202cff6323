package runner

import (
	"fmt"
	"path/filepath"

	"reprise/runner/cache"
	"reprise/runner/code"
	"reprise/systems/step"
)

// A reader computes reading steps while a plan is made, so that they can be keyed by
// their values. It implements [step.Reader].
type reader struct {
	*resolver
	digests     cache.Cache // of each declaration's value, so that a file is read only once
	codeDigests int         // how many digests of code are on disk
}

func (r *Runner) newReader() *reader {
	return &reader{resolver: r.newResolver(), digests: cache.Cache{Dir: filepath.Join(r.Cache.MemoDir(), "read")}}
}

func (r *reader) work() work { return work{ctx: r.Context, progress: func(float64) {}} }

// Read implements [step.Reader].
func (r *reader) Read(node *step.Node) (string, error) {
	if known, _, err := r.digests.Load(node.Key, step.Decode[string]); err == nil {
		return known.(string), nil
	}
	c := r.compute(r.work(), node)
	if c.err != nil {
		return "", c.err
	}
	content := step.Digest([]step.Value{c.value, c.entry.Record.Notes, c.entry.Record.Cautions})
	// A file of this key is replaced, because an earlier release may have encoded the value otherwise.
	err := r.Cache.Save(content, c.value, &c.entry)
	if err == nil {
		err = r.digests.Save(node.Key, content, &cache.Entry{})
	}
	if err != nil {
		return "", fmt.Errorf("%s: cannot write to the cache: %w", node.Name, err)
	}
	r.held[node] = func() computed { return c }
	return content, nil
}

// Value implements [step.Reader].
func (r *reader) Value(node *step.Node) (step.Value, error) {
	c := r.get(r.work(), node)
	return c.value, c.err
}

// loadCodeDigests takes the digests that this build of the program has found before.
func (r *reader) loadCodeDigests() {
	if known, _, err := r.digests.Load(code.Build(), step.Decode[map[string]string]); err == nil {
		r.digester.Known = known.(map[string]string)
	}
	r.codeDigests = len(r.digester.Known)
}

// endPlan frees the values that planning has read, and keeps any new digests of code.
func (r *reader) endPlan() {
	clear(r.held)
	if r.Source == nil && len(r.digester.Known) > r.codeDigests {
		r.codeDigests = len(r.digester.Known)
		// If they cannot be kept, the next command finds them again.
		_ = r.digests.Save(code.Build(), r.digester.Known, &cache.Entry{})
	}
}
