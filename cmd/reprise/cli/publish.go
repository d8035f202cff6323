package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"reprise/reports"
	"reprise/reports/folder"
	"reprise/reports/page"
	"reprise/runner/store"
)

func (a *app) publisher(db *store.Store) reports.Publisher {
	return reports.Publisher{DB: db, Out: a.out, Cache: filepath.Join(a.cache().Dir, "renderings")}
}

// publish writes the experiments' reports in every format, and prints their tables.
func (a *app) publish(db *store.Store, names []string) error {
	printouts, err := a.publisher(db).Publish(names...)
	for i, printout := range printouts {
		if i > 0 {
			fmt.Fprintln(a.stdout)
		}
		if _, err := fmt.Fprint(a.stdout, printout.Tables); err != nil {
			return err
		}
		for _, remark := range printout.Remarks {
			fmt.Fprintf(a.stderr, "%s: %s\n", names[i], remark)
		}
	}
	switch {
	case err != nil:
	case len(names) == 1:
		fmt.Fprintln(a.stderr, "Report:", filepath.Join(a.out, names[0], page.FileName))
	case len(names) > 1:
		fmt.Fprintln(a.stderr, "Report:", filepath.Join(a.out, page.IndexName))
	}
	return err
}

// refresh writes again every report that no longer matches the database. Call it
// when results are replaced and no report follows at once, so that an interrupted
// command leaves no outdated figure in a file.
func (a *app) refresh(db *store.Store) error {
	err := a.publisher(db).Refresh()
	if errors.As(err, new(*folder.Conflict)) {
		fmt.Fprintln(a.stderr, "reprise:", err)
		return nil
	}
	return err
}
