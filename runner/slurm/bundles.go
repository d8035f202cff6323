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

// A parcel is a bundle or a failure, kept under the key of its evaluation.
type parcel struct {
	Bundle  *store.Bundle
	Failure *store.Failure
}

// A mailbox is the sink of a submission's workers. It uses the cache's files, which are
// renamed into place when whole and have a checksum.
type mailbox struct {
	*Submission
	files cache.Cache
}

func (s *Submission) mailbox() mailbox {
	return mailbox{s, cache.Cache{Dir: filepath.Join(s.Dir, bundleDir)}}
}

// read returns an empty parcel if there is none, or if it is damaged.
func (m mailbox) read(key string) (p parcel, err error) {
	_, _, err = m.files.Load(key, func(r io.Reader) (step.Value, error) { return nil, gob.NewDecoder(r).Decode(&p) })
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, cache.ErrDamaged) {
		return parcel{}, nil
	}
	return p, err
}

func (m mailbox) Evaluations(keys []string) (map[string]*store.Evaluation, error) {
	found := map[string]*store.Evaluation{}
	for _, key := range keys {
		if tallies, ok := m.Searched[key]; ok {
			found[key] = &store.Evaluation{Key: key, Tallies: tallies}
		} else if p, err := m.read(key); err != nil {
			return nil, err
		} else if p.Bundle != nil {
			evaluation := p.Bundle.Evaluation
			found[key] = &evaluation
		}
	}
	return found, nil
}

func (m mailbox) Save(bundles []*store.Bundle, failures []store.Failure) error {
	var errs []error
	for _, b := range bundles {
		errs = append(errs, m.files.Save(b.Key, parcel{Bundle: b}, cache.Entry{Name: "bundle"}))
	}
	for _, f := range failures {
		errs = append(errs, m.files.Save(f.EvaluationKey, parcel{Failure: &f}, cache.Entry{Name: "failure"}))
	}
	return errors.Join(errs...)
}

// deliver stores the parcels that the database lacks.
func (m mailbox) deliver(db *store.Store) error {
	files, err := m.files.Files()
	if err != nil {
		return err
	}
	const batchBytes = 64 << 20
	var keys []string
	var size int64
	for i, file := range files {
		keys, size = append(keys, filepath.Base(file.Path)), size+file.Size
		if size >= batchBytes || i == len(files)-1 {
			if err := m.deliverBatch(db, keys); err != nil {
				return err
			}
			keys, size = nil, 0
		}
	}
	return nil
}

func (m mailbox) deliverBatch(db *store.Store, keys []string) error {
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
		switch p, err := m.read(key); {
		case err != nil:
			return err
		case p.Bundle != nil:
			bundles = append(bundles, p.Bundle)
		case p.Failure != nil:
			failures = append(failures, *p.Failure)
		}
	}
	return db.Save(bundles, failures)
}
