package experiments

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

//go:embed *.toml
var shipped embed.FS

// maxFileBytes limits an experiment file.
const maxFileBytes = 4 << 20

// Shipped returns the names of the embedded experiments, sorted.
func Shipped() []string {
	files, _ := fs.Glob(shipped, "*.toml")
	for i := range files {
		files[i] = strings.TrimSuffix(files[i], ".toml")
	}
	slices.Sort(files)
	return files
}

// ShippedText returns the file of an embedded experiment.
func ShippedText(name string) (string, bool) {
	text, err := shipped.ReadFile(name + ".toml")
	return string(text), err == nil
}

// NameOf returns the name under which a file's results are stored.
func NameOf(file string) string { return strings.TrimSuffix(filepath.Base(file), ".toml") }

// Path resolves a text that names a file: ~ is the home folder, and a relative
// path starts where the value was written.
func (v Value) Path() string {
	if v.Text == "~" || strings.HasPrefix(v.Text, "~/") {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, v.Text[1:])
		}
	}
	if filepath.IsAbs(v.Text) {
		return v.Text
	}
	return filepath.Join(v.At.Dir, v.Text)
}

// A source is the text of a shipped experiment or of a user's file.
type source struct {
	file   string // the shipped name, or the path
	origin Position
	text   string
}

// open finds the experiment that a value names.
func open(name Value) (source, error) {
	if text, ok := ShippedText(name.Text); ok {
		return source{name.Text, Position{File: name.Text + ".toml", Dir: "."}, text}, nil
	}
	for _, path := range []string{name.Path(), name.Path() + ".toml"} {
		info, err := os.Stat(path)
		if err != nil || info.IsDir() {
			continue
		}
		origin := Position{File: path, Dir: filepath.Dir(path)}
		if info.Size() > maxFileBytes {
			return source{}, origin.Errorf("the file is larger than the limit of %d MiB for an experiment", maxFileBytes>>20)
		}
		text, err := os.ReadFile(path)
		if err != nil {
			return source{}, origin.Errorf("%v", err)
		}
		return source{path, origin, string(text)}, nil
	}
	if strings.HasSuffix(name.Text, ".toml") {
		return source{}, name.At.Errorf("there is no file %s", name.Path())
	}
	return source{}, name.At.Errorf("%q is neither a shipped experiment nor a file%s", name.Text, Suggest(name.Text, Shipped()))
}

// maxExtends is how deep files may extend each other; only a cycle reaches it.
const maxExtends = 32

// tree parses the source and lays it over the experiment that it extends.
func (s source) tree(depth int) (*node, error) {
	root, err := parseTree(s.text, s.origin, -depth, true)
	if err != nil {
		return nil, err
	}
	var header struct {
		Extends string   `toml:"extends"`
		Drop    []string `toml:"drop"`
	}
	extends, drop := root.child("extends"), root.child("drop")
	own := &node{children: slices.DeleteFunc([]*node{extends, drop}, func(n *node) bool { return n == nil })}
	if err := decode(own, &header); err != nil {
		return nil, err
	}
	if extends == nil {
		if drop != nil {
			return nil, drop.at.Errorf("drop removes keys that come from another file, but this file has no key extends")
		}
		return root, nil
	}
	if depth == maxExtends {
		return nil, extends.at.Errorf("the files extend each other in a circle")
	}
	parent, err := open(*extends.value)
	if err != nil {
		return nil, err
	}
	base, err := parent.tree(depth + 1)
	if err != nil {
		return nil, err
	}
	for _, path := range header.Drop {
		if err := base.remove(path, drop.at); err != nil {
			return nil, err
		}
	}
	// A paper's claims are about the paper's systems, which this file may drop or change.
	// They would also count in Holm's correction of the file's own claims.
	if _, isShipped := ShippedText(parent.file); isShipped {
		base = base.without("claim")
	}
	base.merge(root.without("extends", "drop"))
	base.at = root.at
	return base, nil
}

// remove deletes a dotted key.
func (n *node) remove(path string, at Position) error {
	key, rest, below := strings.Cut(path, ".")
	if n.child(path) != nil {
		key, below = path, false
	}
	c := n.child(key)
	switch {
	case c == nil:
		return at.Errorf("there is no %q to drop%s", key, Suggest(key, n.keys()))
	case below:
		return c.remove(rest, at)
	}
	*n = *n.without(key)
	return nil
}

// parseOverride reads KEY=VALUE. A shell eats quotes, so a value that is not TOML
// is taken as a text, or as a list of texts if it is in brackets.
func parseOverride(argument string, layer int) (*node, error) {
	at := Position{File: "--set " + argument, Dir: "."}
	key, value, ok := strings.Cut(argument, "=")
	if !ok {
		return nil, at.Errorf("write KEY=VALUE, such as system.crf.l2=0.5")
	}
	value = strings.TrimSpace(value)
	if root, err := parseTree(argument, at, layer, false); err == nil {
		leaves, _ := root.leaves()
		if len(leaves) == 1 {
			leaves[0].value.setTyped(value)
		}
		return root, nil
	}
	if len(value) >= 2 && value[0] == '[' && value[len(value)-1] == ']' {
		elements := strings.Split(value[1:len(value)-1], ",")
		for i := range elements {
			elements[i] = Quote(strings.TrimSpace(elements[i]))
		}
		value = "[" + strings.Join(elements, ",") + "]"
	} else {
		value = Quote(value)
	}
	root, err := parseTree(key+"="+value, at, layer, false)
	if err != nil {
		return nil, at.Errorf("%q is not a key; write it as in the file, such as system.crf.l2", key)
	}
	return root, nil
}

// setTyped notes how a value was typed, in case a number such as 007 is meant as a string.
func (v *Value) setTyped(text string) {
	if strings.HasPrefix(text, "{") {
		return
	}
	v.typed = text
	elements := strings.Split(strings.Trim(text, "[]"), ",")
	if len(elements) == len(v.List) {
		for i, element := range elements {
			v.List[i].typed = strings.TrimSpace(element)
		}
	}
}
