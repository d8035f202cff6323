package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// mayImport lists what of ours each folder may import besides itself. The longest match counts.
var mayImport = map[string][]string{
	"data":          {},
	"metrics":       {"data"},
	"systems":       {"data", "metrics"},
	"systems/learn": {},
	"experiments":   {},
	"runner":        {"data", "metrics", "systems", "experiments"},
	"reports":       {"metrics", "experiments", "runner/store"},
	"cmd":           {"data", "metrics", "systems", "experiments", "runner", "reports"},
}

func within(pkg, folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") }

func TestImportsFollowTheLayers(t *testing.T) {
	root, files := os.DirFS("../.."), 0
	for folder := range mayImport {
		if strings.Contains(folder, "/") {
			continue
		}
		err := fs.WalkDir(root, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			text, err := fs.ReadFile(root, name)
			if err != nil {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
			if err != nil {
				return err
			}
			layer := folder
			if within(name, "systems/learn") {
				layer = "systems/learn"
			}
			files++
			for _, spec := range file.Imports {
				imported, _ := strconv.Unquote(spec.Path.Value)
				pkg, ours := strings.CutPrefix(imported, "reprise/")
				if ours && !within(pkg, layer) && !slices.ContainsFunc(mayImport[layer], func(f string) bool { return within(pkg, f) }) {
					t.Errorf("%s imports %s, which %s may not", name, imported, layer)
				}
				if imported == "database/sql" && !within(name, "runner/store") {
					t.Errorf("%s holds SQL, which belongs in runner/store", name)
				}
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if files < 100 {
		t.Errorf("only %d files were read", files)
	}
}
