package code

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A source holds the declarations of one package, for every platform.
type source struct {
	importPath string
	tree       fs.FS
	dir        string
	byName     map[string][]*declaration
	methods    map[string][]*declaration // by the name of their type
}

type file struct {
	pkg     *source
	text    []byte
	syntax  *ast.File
	imports map[string]string // import paths, by the name that the file uses
}

// A declaration is a function, a method, a type, a variable or a constant.
type declaration struct {
	name string
	file *file
	node ast.Node
	doc  *ast.CommentGroup

	// Set by analyse.
	digest    string
	names     []Name // the declarations that it may name
	selectors []Name // the fields and methods that it names
}

// readSource returns nil if the folder does not hold a package that can be parsed.
func readSource(importPath string, tree fs.FS, dir string) *source {
	entries, err := fs.ReadDir(tree, dir)
	if err != nil {
		return nil
	}
	pkg := &source{importPath, tree, dir, map[string][]*declaration{}, map[string][]*declaration{}}
	for _, entry := range entries {
		name := entry.Name()
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || strings.ContainsAny(name[:1], "._") {
			continue
		}
		f := &file{pkg: pkg, imports: map[string]string{}}
		if f.text, err = fs.ReadFile(tree, path.Join(dir, name)); err != nil {
			return nil
		}
		if f.syntax, err = parser.ParseFile(token.NewFileSet(), name, f.text, parser.ParseComments); err != nil {
			return nil
		}
		f.index()
	}
	return pkg
}

// plans matches the parameters of a method that declares steps.
var plans = regexp.MustCompile(`\*(step\.Planner|task\.Plan)\b`)

// selector returns the name by which a method is called. Only an exported one can be
// called from another package.
func (s *source) selector(method string) Name {
	if token.IsExported(method) {
		return Name{Identifier: method}
	}
	return Name{s.importPath, method}
}

// index adds the file's declarations to its package.
func (f *file) index() {
	for _, spec := range f.syntax.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		name := path.Base(importPath)
		if spec.Name != nil {
			name = spec.Name.Name
		}
		f.imports[name] = importPath
	}
	for _, decl := range f.syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			d := &declaration{name: decl.Name.Name, file: f, node: decl, doc: decl.Doc}
			if decl.Recv == nil {
				f.pkg.byName[d.name] = append(f.pkg.byName[d.name], d)
			} else if !plans.Match(f.textOf(decl.Type.Params)) {
				receiver := firstIdentifier(decl.Recv.List[0].Type)
				f.pkg.methods[receiver] = append(f.pkg.methods[receiver], d)
			}
		case *ast.GenDecl:
			f.indexGroup(decl)
		}
	}
}

func (f *file) indexGroup(group *ast.GenDecl) {
	// The value of a constant may depend on its place in its group.
	counted := group.Tok == token.CONST && strings.Contains(string(f.textOf(group)), "iota")
	for _, spec := range group.Specs {
		d := &declaration{file: f, node: spec, doc: group.Doc}
		var names []*ast.Ident
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			names = []*ast.Ident{spec.Name}
		case *ast.ValueSpec:
			names = spec.Names
			if spec.Doc != nil {
				d.doc = spec.Doc
			}
			if counted || group.Tok == token.CONST && spec.Values == nil {
				d.node = group
			}
		}
		for _, name := range names {
			f.pkg.byName[name.Name] = append(f.pkg.byName[name.Name], d)
		}
	}
}

func firstIdentifier(node ast.Node) string {
	for n := range ast.Preorder(node) {
		if identifier, ok := n.(*ast.Ident); ok {
			return identifier.Name
		}
	}
	return ""
}

func (f *file) textOf(node ast.Node) []byte {
	return f.text[node.Pos()-f.syntax.FileStart : node.End()-f.syntax.FileStart]
}

// analyse sets the declaration's digest and what it refers to, once.
func (d *declaration) analyse(ours Trees) {
	if d.digest != "" {
		return
	}
	h := sha256.New()
	fmt.Fprintln(h, d.file.pkg.importPath)
	for _, group := range d.file.syntax.Comments {
		if group.End() < d.file.syntax.Package || group == d.doc {
			d.addDirectives(h, group)
		}
	}
	for _, spec := range d.file.syntax.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value)
		if tree, _ := ours.find(importPath); tree == nil {
			fmt.Fprint(h, foreign(importPath))
		}
	}
	addTokens(h, d.file.textOf(d.node))
	if function, ok := d.node.(*ast.FuncDecl); ok && function.Body == nil {
		d.file.pkg.addFiles(h, "*.[sh]")
	}
	d.digest = hex.EncodeToString(h.Sum(nil))
	ast.Inspect(d.node, d.noteReferences)
}

func (d *declaration) addDirectives(h io.Writer, comments *ast.CommentGroup) {
	for _, comment := range comments.List {
		if strings.HasPrefix(comment.Text, "//go:") {
			fmt.Fprintln(h, comment.Text)
		}
		if patterns, ok := strings.CutPrefix(comment.Text, "//go:embed "); ok {
			for pattern := range strings.FieldsSeq(patterns) {
				d.file.pkg.addFiles(h, strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:"))
			}
		}
	}
}

// addFiles adds the files that match a pattern, and all that lies in folders that match it.
func (s *source) addFiles(h io.Writer, pattern string) {
	// The compiler has read these files, and the tree is embedded, so nothing can fail.
	matches, _ := fs.Glob(s.tree, path.Join(s.dir, pattern))
	for _, match := range matches {
		_ = fs.WalkDir(s.tree, match, func(name string, _ fs.DirEntry, _ error) error {
			text, _ := fs.ReadFile(s.tree, name)
			fmt.Fprintf(h, "%s %d %s", name, len(text), text)
			return nil
		})
	}
}

var helpTag = regexp.MustCompile(` ?\bhelp:"(\\.|[^"\\])*"`)

func addTokens(h io.Writer, text []byte) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)
	tokens := make([]byte, 0, len(text))
	for _, kind, literal := s.Scan(); kind != token.EOF; _, kind, literal = s.Scan() {
		if kind == token.STRING && strings.HasPrefix(literal, "`toml:") {
			literal = helpTag.ReplaceAllString(literal, "")
		}
		tokens = append(tokens, byte(kind))
		tokens = append(append(tokens, literal...), 0)
	}
	_, _ = h.Write(tokens) // a hash does not fail
}

// noteReferences is called for each node of the declaration's syntax.
//
//nolint:staticcheck // The parser's own resolution errs only by naming too much, and the type checker would need all the imports.
func (d *declaration) noteReferences(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.SelectorExpr:
		if qualifier, ok := node.X.(*ast.Ident); ok && qualifier.Obj == nil && d.file.imports[qualifier.Name] != "" {
			d.names = appendNew(d.names, Name{d.file.imports[qualifier.Name], node.Sel.Name})
			return false
		}
		d.selectors = appendNew(d.selectors, d.file.pkg.selector(node.Sel.Name))
		ast.Inspect(node.X, d.noteReferences)
		return false
	case *ast.KeyValueExpr:
		// A key that is spelt like a function or a type is the name of a field.
		if key, ok := node.Key.(*ast.Ident); ok && !slices.ContainsFunc(d.file.pkg.byName[key.Name], (*declaration).isValue) {
			ast.Inspect(node.Value, d.noteReferences)
			return false
		}
	case *ast.Ident:
		function, isFunction := d.node.(*ast.FuncDecl)
		isOwnName := isFunction && function.Name == node
		isLocal := node.Obj != nil && node.Obj != d.file.syntax.Scope.Lookup(node.Name)
		if !isOwnName && !isLocal && node.Name != "_" && d.file.pkg.byName[node.Name] != nil {
			d.names = appendNew(d.names, Name{d.file.pkg.importPath, node.Name})
		}
	}
	return true
}

func (d *declaration) isValue() bool {
	switch d.node.(type) {
	case *ast.FuncDecl, *ast.TypeSpec:
		return false
	}
	return true
}

func appendNew(names []Name, name Name) []Name {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
