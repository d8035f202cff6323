package markup

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/sync/errgroup"

	"reprise/data"
)

// Files lists the XML files of one folder of a corpus, by name. There must be one.
func Files(source data.Source, folder string) ([]data.File, error) {
	entries, err := fs.ReadDir(source.FS, folder)
	var files []data.File
	for _, entry := range entries {
		// macOS leaves a hidden twin of each file in the archives that it makes.
		if name := entry.Name(); strings.HasSuffix(name, ".xml") && !strings.HasPrefix(name, ".") {
			files = append(files, source.File(path.Join(folder, name)))
		}
	}
	if err != nil || len(files) == 0 {
		return nil, source.File(folder).Errorf(0, "found no XML file here; fetch the whole corpus")
	}
	return files, nil
}

// ReadEach reads files on several goroutines. The results are in the order of
// the files, and the error is that of the first file that has one.
func ReadEach[T any](ctx context.Context, workers int, files []data.File, read func(data.File) (T, error)) ([]T, error) {
	results, errs := make([]T, len(files)), make([]error, len(files))
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(max(workers, 1))
	for i := 0; i < len(files) && running.Err() == nil; i++ {
		group.Go(func() error {
			results[i], errs[i] = read(files[i])
			return errs[i]
		})
	}
	if group.Wait() != nil {
		return nil, cmp.Or(errs...)
	}
	return results, ctx.Err()
}
