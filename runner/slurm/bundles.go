package slurm

import (
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"path/filepath"

	"reprise/runner/cache"
	"reprise/runner/store"
	"reprise/systems/step"
)

// A result is a bundle or a failure, kept under the key of its evaluation.
type result struct {
	Bundle  *store.Bundle
	Failure *store.Failure
}

// A resultFolder is the sink of a submission's workers. It uses the cache's files, which are
// renamed into place when whole and have a checksum.
type resultFolder struct {
	*Submission
	files cache.Cache
}

func (s *Submission) results() resultFolder {
	return resultFolder{s, cache.Cache{Dir: filepath.Join(s.Dir, bundleDir)}}
}

// read returns an empty result if there is none, or if it is damaged.
func (f resultFolder) read(key string) (r result, err error) {
	_, _, err = f.files.Load(key, func(in io.Reader) (step.Value, error) { return nil, gob.NewDecoder(in).Decode(&r) })
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, cache.ErrDamaged) {
		return result{}, nil
	}
	return r, err
}

func (f resultFolder) Evaluations(keys []string) (map[string]*store.Evaluation, error) {
	found := map[string]*store.Evaluation{}
	for _, key := range keys {
		if tallies, ok := f.Searched[key]; ok {
			found[key] = &store.Evaluation{Key: key, Tallies: tallies}
			continue
		}
		r, err := f.read(key)
		if err != nil {
			return nil, err
		}
		if r.Bundle != nil {
			evaluation := r.Bundle.Evaluation
			found[key] = &evaluation
		}
	}
	return found, nil
}

func (f resultFolder) Save(bundles []*store.Bundle, failures []store.Failure) error {
	var errs []error
	for _, b := range bundles {
		errs = append(errs, f.files.Save(b.Key, result{Bundle: b}, &cache.Entry{Name: "bundle"}))
	}
	for _, failure := range failures {
		errs = append(errs, f.files.Save(failure.EvaluationKey, result{Failure: &failure}, &cache.Entry{Name: "failure"}))
	}
	return errors.Join(errs...)
}

// storeIn stores the results that the database lacks.
func (f resultFolder) storeIn(db *store.Store) error {
	files, err := f.files.Files()
	if err != nil {
		return err
	}
	const batchBytes = 64 << 20
	var keys []string
	var size int64
	for i, file := range files {
		keys, size = append(keys, filepath.Base(file.Path)), size+file.Size
		if size >= batchBytes || i == len(files)-1 {
			if err := f.storeBatch(db, keys); err != nil {
				return err
			}
			keys, size = nil, 0
		}
	}
	return nil
}

func (f resultFolder) storeBatch(db *store.Store, keys []string) error {
	stored, err := db.Evaluations(keys)
	if err != nil {
		return err
	}
	var bundles []*store.Bundle
	var failures []store.Failure
	for _, key := range keys {
		if stored[key] != nil {
			continue
		}
		switch r, err := f.read(key); {
		case err != nil:
			return err
		case r.Bundle != nil:
			bundles = append(bundles, r.Bundle)
		case r.Failure != nil:
			failures = append(failures, *r.Failure)
		}
	}
	return db.Save(bundles, failures)
}
