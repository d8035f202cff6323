package experiments

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// maxInteger is the largest integer that a float64 holds exactly.
const maxInteger = 1 << 53

// A node is a key of a TOML document, with its position. It holds a value, a
// list of tables, or else a table whose keys keep the order of the file.
type node struct {
	key      string
	at       Position
	value    *Value
	tables   []*node
	children []*node
}

func (n *node) isTable() bool { return n.value == nil && n.tables == nil }

// child finds a key in any letter case. It returns nil if n is nil or lacks it.
func (n *node) child(key string) *node {
	if n == nil {
		return nil
	}
	if c := n.exactly(key); c != nil {
		return c
	}
	for _, c := range n.children {
		if strings.EqualFold(c.key, key) {
			return c
		}
	}
	return nil
}

func (n *node) exactly(key string) *node {
	for _, c := range n.children {
		if c.key == key {
			return c
		}
	}
	return nil
}

func (n *node) keys() []string {
	var keys []string
	for _, c := range n.entries() {
		keys = append(keys, c.key)
	}
	return keys
}

// entries returns the keys of a table, and nothing if n is nil.
func (n *node) entries() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

// without returns the table less some keys.
func (n *node) without(keys ...string) *node {
	rest := *n
	rest.children = slices.DeleteFunc(slices.Clone(n.children), func(c *node) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, c.key) })
	})
	return &rest
}

// merge lays another table over n, key by key.
func (n *node) merge(over *node) {
	for _, c := range over.children {
		switch old := n.exactly(c.key); {
		case old == nil:
			n.children = append(n.children, c)
		case old.isTable() && c.isTable():
			old.merge(c)
		default:
			*old = *c
		}
	}
}

// leaves returns the values below a table, under their dotted keys.
func (n *node) leaves() ([]*node, error) {
	var leaves []*node
	for _, c := range n.entries() {
		if c.tables != nil {
			return nil, c.at.Errorf("%s cannot be a list of tables", c.key)
		}
		if c.value != nil {
			leaves = append(leaves, c)
			continue
		}
		below, err := c.leaves()
		if err != nil {
			return nil, err
		}
		for _, leaf := range below {
			leaves = append(leaves, &node{key: c.key + "." + leaf.key, at: leaf.at, value: leaf.value})
		}
	}
	return leaves, nil
}

// A document is TOML text being turned into nodes.
type document struct {
	origin Position
	layer  int
	lines  []string
	order  map[string]int // of each key's first appearance
	lineOf map[string]int
}

// parseTree parses TOML text. Positions have lines only if numbered is set.
func parseTree(text string, origin Position, layer int, numbered bool) (*node, error) {
	var raw map[string]any
	meta, err := toml.Decode(text, &raw)
	if syntax := (toml.ParseError{}); errors.As(err, &syntax) {
		origin.Line = syntax.Position.Line
		return nil, origin.Errorf("%s", syntax.Message)
	} else if err != nil {
		return nil, origin.Errorf("%v", err)
	}
	d := document{origin: origin, layer: layer, order: map[string]int{}, lineOf: map[string]int{}}
	if numbered {
		d.lines = strings.Split(text, "\n")
	}
	d.index(meta.Keys())
	return d.node(nil, raw)
}

var comment = regexp.MustCompile(`^\s*#`)

// index finds each key's line. The library gives the keys in the file's order but
// without positions, so each is looked for from the line of the one before.
func (d *document) index(keys []toml.Key) {
	line, column := 0, 0
	for i, key := range keys {
		for l := line; l < len(d.lines); l++ {
			from := 0
			if l == line {
				from = column
			}
			if end := definitionEnd(d.lines[l], from, key[len(key)-1]); end > 0 && !comment.MatchString(d.lines[l]) {
				line, column = l, end
				break
			}
		}
		for depth := range key {
			if name := key[:depth+1].String(); d.order[name] == 0 {
				d.order[name], d.lineOf[name] = i+1, min(line+1, len(d.lines))
			}
		}
	}
}

// definitionEnd finds name before "=" or as the end of a [header], and returns the
// column after it, or zero.
func definitionEnd(line string, from int, name string) int {
	header := strings.HasPrefix(strings.TrimLeft(line, " \t\ufeff"), "[")
	for name != "" {
		i := strings.Index(line[from:], name)
		if i < 0 {
			break
		}
		before := line[:from+i]
		from += i + len(name)
		after := strings.TrimLeft(line[from:], "\"' \t")
		if (before == "" || strings.ContainsRune(" \t.[{,\"'", rune(before[len(before)-1])) || strings.HasSuffix(before, "\ufeff")) &&
			(strings.HasPrefix(after, "=") || header && strings.HasPrefix(after, "]")) {
			return from
		}
	}
	return 0
}

func (d *document) node(key toml.Key, raw any) (*node, error) {
	n := &node{at: d.origin}
	if len(key) > 0 {
		n.key, n.at.Line = key[len(key)-1], d.lineOf[key.String()]
	}
	switch raw := raw.(type) {
	case map[string]any:
		names := slices.Sorted(maps.Keys(raw))
		below := func(name string) toml.Key { return append(slices.Clone(key), name) }
		order := map[string]int{}
		for _, name := range names {
			order[name] = d.order[below(name).String()]
		}
		slices.SortStableFunc(names, func(a, b string) int { return order[a] - order[b] })
		for _, name := range names {
			c, err := d.node(below(name), raw[name])
			if err != nil {
				return nil, err
			}
			n.children = append(n.children, c)
		}
		return n, nil
	case []map[string]any:
		for _, table := range raw {
			c, err := d.node(key, table)
			if err != nil {
				return nil, err
			}
			n.tables = append(n.tables, c)
		}
		return n, nil
	case []any:
		var tables []map[string]any
		for _, element := range raw {
			if table, ok := element.(map[string]any); ok {
				tables = append(tables, table)
			}
		}
		if len(raw) > 0 && len(tables) == len(raw) {
			return d.node(key, tables)
		}
	}
	value, err := d.value(n.key, raw, n.at)
	n.value = &value
	return n, err
}

func (d *document) value(key string, raw any, at Position) (Value, error) {
	v := Value{At: at, layer: d.layer}
	switch raw := raw.(type) {
	case string:
		if v.Text = raw; strings.ContainsRune(raw, 0) {
			return v, at.Errorf("%s holds a NUL character", key)
		}
	case bool:
		v.Kind, v.Bool = Bool, raw
	case int64:
		if raw > maxInteger || raw < -maxInteger {
			return v, at.Errorf("%s = %d is too large", key, raw)
		}
		v.Kind, v.Number = Int, float64(raw)
	case float64:
		if math.IsNaN(raw) || math.IsInf(raw, 0) {
			return v, at.Errorf("%s must be a finite number", key)
		}
		v.Kind, v.Number = Float, raw
	case []any:
		v.Kind = List
		for _, element := range raw {
			at = d.elementPosition(element, at)
			e, err := d.value(key, element, at)
			if err != nil {
				return v, err
			}
			v.List = append(v.List, e)
		}
	default:
		return v, at.Errorf("%s must be a string in quotes, a number, true, false or a list of these", key)
	}
	return v, nil
}

// elementPosition finds a text of a list that runs over several lines.
func (d *document) elementPosition(element any, from Position) Position {
	const reach = 50 // lines; beyond that, the text was written with escapes
	if text, ok := element.(string); ok && from.Line > 0 {
		for l := from.Line; l <= min(len(d.lines), from.Line+reach); l++ {
			if line := d.lines[l-1]; !comment.MatchString(line) &&
				(strings.Contains(line, fmt.Sprintf("%q", text)) || strings.Contains(line, "'"+text+"'")) {
				from.Line = l
				break
			}
		}
	}
	return from
}
