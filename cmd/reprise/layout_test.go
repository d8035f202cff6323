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
	"reports/table": {"reports/ordered"},
	"reports/plot":  {"reports/table"},
	"cmd":           {"data", "metrics", "systems", "experiments", "runner", "reports"},
}

// layers orders the packages inside a folder, the lowest first. A package, with those
// below it in the tree, may import only from lower layers. "." is the folder's own package.
var layers = map[string][]string{
	"systems": {
		"learn step", "task syntax/tokenise", "words template outside", "syntax transformer", "encoder",
		"sequence classify frames restrict", "roles newtext guess", ".",
	},
	"runner": {"cache code store trial", ".", "lock slurm"},
	"reports": {
		"ordered", "prose", "table folder", "plot results", "format", "check mistakes",
		"compare", "tabulate chart", "page thesis", ".",
	},
}

func within(pkg, folder string) bool { return strings.HasPrefix(pkg+"/", folder+"/") }

// layerOf returns the longest entry of layers that holds a package, and the number of
// its layer. That is negative if there is none.
func layerOf(pkg string) (entry string, layer int) {
	top, _, _ := strings.Cut(pkg, "/")
	layer = -1
	for i, names := range layers[top] {
		for name := range strings.FieldsSeq(names) {
			folder := path.Join(top, name)
			if (pkg == folder || name != "." && within(pkg, folder)) && len(folder) > len(entry) {
				entry, layer = folder, i
			}
		}
	}
	return entry, layer
}

func allowed(pkg, imported string) bool {
	var rule string
	for folder := range mayImport {
		if within(pkg, folder) && len(folder) > len(rule) {
			rule = folder
		}
	}
	if !within(imported, rule) {
		return slices.ContainsFunc(mayImport[rule], func(folder string) bool { return within(imported, folder) })
	}
	from, fromLayer := layerOf(pkg)
	to, toLayer := layerOf(imported)
	return from == to || toLayer < fromLayer
}

func TestImportsFollowTheLayers(t *testing.T) {
	root, files := os.DirFS("../.."), 0
	for top := range mayImport {
		if strings.Contains(top, "/") {
			continue
		}
		err := fs.WalkDir(root, top, func(name string, _ fs.DirEntry, err error) error {
			if err == nil && path.Ext(name) == ".go" && !strings.HasSuffix(name, "_test.go") {
				files++
				checkImports(t, name)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if files < 100 {
		t.Errorf("only %d files were read", files)
	}
}

func checkImports(t *testing.T, name string) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../"+name, nil, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	pkg := path.Dir(name)
	top, _, _ := strings.Cut(pkg, "/")
	if _, layer := layerOf(pkg); layer < 0 && layers[top] != nil {
		t.Errorf("%s is in no layer; add it to this test", pkg)
		return
	}
	for _, spec := range file.Imports {
		full, _ := strconv.Unquote(spec.Path.Value)
		if imported, ours := strings.CutPrefix(full, "reprise/"); ours && !allowed(pkg, imported) {
			t.Errorf("%s may not import %s", name, full)
		}
		if full == "database/sql" && !within(name, "runner/store") {
			t.Errorf("%s holds SQL, which belongs in runner/store", name)
		}
	}
}

func TestTheLayersRefuseImportsUpwardsAndSideways(t *testing.T) {
	for _, pair := range [][2]string{
		{"reports/results", "reports/tabulate"}, {"reports/chart", "reports/tabulate"}, {"reports/plot", "reports/results"},
		{"runner/store", "runner"}, {"systems/sequence", "systems/classify"}, {"systems/learn/crf", "systems/step"},
	} {
		if allowed(pair[0], pair[1]) {
			t.Errorf("%s may import %s", pair[0], pair[1])
		}
	}
}
