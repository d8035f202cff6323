package experiments

import (
	"cmp"
	"slices"
)

type ablation struct {
	studyKeys
	LeaveOut   string `toml:"leave_out"`
	AddOne     string `toml:"add_one"`
	Cumulative string `toml:"cumulative"`
	Items      *node  `toml:"items"`
	Keep       *node  `toml:"keep"`
	Variant    *node  `toml:"variant"`
}

// key returns the list setting that the ablation varies.
func (a ablation) key() string { return cmp.Or(a.LeaveOut, a.AddOne, a.Cumulative) }

func (a ablation) applies(schema Schema) bool {
	_, ok := schema.find(a.key())
	for _, variant := range a.Variant.entries() {
		if !schema.hasAll(variant.without("from", "refit")) {
			return false
		}
	}
	return ok || a.key() == ""
}

func (a ablation) variants(l *loader, table *node, cell *Cell) ([]Variant, error) {
	modes := slices.DeleteFunc([]string{a.LeaveOut, a.AddOne, a.Cumulative}, func(key string) bool { return key == "" })
	switch {
	case len(modes) > 1:
		return nil, table.at.Errorf("an ablation takes one of leave_out, add_one and cumulative; declare a second ablation")
	case len(modes) == 0 && a.Variant == nil:
		return nil, table.at.Errorf(`the ablation varies nothing; add a line such as leave_out = "features"`)
	case len(modes) == 0 && (a.Items != nil || a.Keep != nil):
		return nil, table.at.Errorf("the keys items and keep work only together with leave_out, add_one or cumulative")
	}
	schema := l.schema[cell.System.Name]
	var variants []Variant
	if len(modes) == 1 {
		list, err := a.list(l, table, cell)
		if err != nil {
			return nil, err
		}
		if a.LeaveOut != "" {
			if variants, err = list.leaveOut(); err != nil {
				return nil, err
			}
		} else {
			variants = list.add(a.Cumulative != "")
		}
	}
	named, err := a.Variant.named()
	if err != nil {
		return nil, err
	}
	for _, n := range named {
		variant, err := readVariant(n, schema, variants)
		if err != nil {
			return nil, err
		}
		variants = append(variants, variant)
	}
	return variants, nil
}

// variantKeys are the keys of a variant.NAME table that are no settings.
type variantKeys struct {
	From  string `toml:"from"` // the earlier variant that this one builds on
	Refit *bool  `toml:"refit"`
}

// readVariant reads a variant.NAME table, given the ablation's earlier variants.
func readVariant(table *node, schema Schema, earlier []Variant) (Variant, error) {
	var own variantKeys
	leaves, err := split(table, &own)
	if err != nil {
		return Variant{}, err
	}
	changes, err := schema.settings(leaves, "from", "refit")
	if err != nil {
		return Variant{}, err
	}
	var labels []string
	for _, v := range earlier {
		labels = append(labels, v.Label)
	}
	if slices.Contains(labels, table.key) {
		return Variant{}, table.at.Errorf("the ablation already has a variant called %q; rename this one", table.key)
	}
	if own.From == "" {
		return Variant{Label: table.key, Baseline: Base, Changes: changes, Refit: own.Refit}, nil
	}
	i := slices.Index(labels, own.From)
	if i < 0 {
		return Variant{}, table.find("from").unknown("earlier variant", own.From, labels)
	}
	from := earlier[i]
	return Variant{Label: table.key, Baseline: from.Label, Changes: from.Changes.With(changes), Refit: cmp.Or(own.Refit, from.Refit)}, nil
}

// An ablatedList is a list setting of a cell, and the items to take out or put in.
type ablatedList struct {
	*Experiment
	setting Setting
	full    Value
	items   []Value
}

func (a ablation) list(l *loader, table *node, cell *Cell) (ablatedList, error) {
	schema := l.schema[cell.System.Name]
	at := cmp.Or(table.child("leave_out"), table.child("add_one"), table.child("cumulative")).at
	setting, ok := schema.find(a.key())
	full := cell.Settings[setting.Key]
	if !ok || full.Kind != List {
		lists := slices.DeleteFunc(slices.Clone(schema), func(s Setting) bool { return !s.List })
		return ablatedList{}, at.Errorf("the system %s has no list setting %q%s", cell.System.Name, a.key(), Suggest(a.key(), lists.keys()))
	}
	if cell.Search != nil {
		if _, searched := cell.Search[0].Changes[setting.Key]; searched {
			return ablatedList{}, at.Errorf("%s is searched, so an ablation cannot know which list to change; give it one list in place of the search", setting.Key)
		}
	}
	list := ablatedList{Experiment: l.Experiment, setting: setting, full: full, items: slices.Clone(full.List)}
	var err error
	if a.Items != nil {
		if list.items, err = list.read(a.Items); err != nil {
			return list, err
		}
	}
	if a.Keep != nil {
		keep, err := list.read(a.Keep)
		if err != nil {
			return list, err
		}
		for _, item := range keep {
			var found bool
			if list.items, found = list.without(list.items, item); !found {
				return list, list.lacks(item)
			}
		}
	}
	if len(list.items) == 0 || hasRepeat(full.withList(list.items).Texts()) {
		return list, at.Errorf("the ablation needs at least one item of %s, and each only once", setting.Key)
	}
	return list, nil
}

func (l ablatedList) read(n *node) ([]Value, error) {
	if n.value == nil {
		return nil, n.at.Errorf("%s must be a list", n.key)
	}
	value, err := l.setting.check(n.value.asList())
	return value.List, err
}

func (l ablatedList) without(list []Value, item Value) ([]Value, bool) {
	return l.remove(list, item.String(), l.setting.Kind == Feature)
}

func (l ablatedList) lacks(item Value) error {
	return item.At.Errorf("%s does not hold %q%s", l.setting.Key, item, Suggest(item.String(), l.full.Texts()))
}

func (l ablatedList) variant(label, baseline string, list []Value) Variant {
	v := Variant{Label: label, Baseline: baseline, Changes: Settings{l.setting.Key: l.full.withList(list)}}
	if l.setting.Kind == Int || l.setting.Kind == Float { // a bare number does not say what it is
		v.Display = l.setting.Key + ": " + label
	}
	return v
}

func (l ablatedList) templates(features ...Value) int {
	return len(l.Expand(l.full.withList(features)).List)
}

func (l ablatedList) leaveOut() ([]Variant, error) {
	var variants []Variant
	for _, item := range l.items {
		rest, found := l.without(l.full.List, item)
		if !found {
			return nil, l.lacks(item)
		}
		// A group that has been emptied on purpose is no fault.
		if l.setting.Kind == Feature && l.templates(item) > 0 && l.templates(rest...) == l.templates(l.full.List...) {
			return nil, item.At.Errorf("leaving out %s changes nothing, since the other features hold all its templates; name it under the ablation's keep", item)
		}
		variants = append(variants, l.variant("without "+item.String(), Base, rest))
	}
	return variants, nil
}

// add puts the items into the list that has none of them: each alone, or each on
// top of those before it.
func (l ablatedList) add(cumulative bool) []Variant {
	var variants []Variant
	start, baseline := l.full.List, Base
	for _, item := range l.items {
		if rest, found := l.without(start, item); found {
			start, baseline = rest, "start"
		}
	}
	if len(start) == 0 {
		baseline = Base
	} else if baseline != Base {
		variants = append(variants, l.variant(baseline, "", start))
	}
	for _, item := range l.items {
		label := "with " + item.String()
		if len(start) == 0 {
			label = "only " + item.String()
		}
		v := l.variant(label, baseline, slices.Concat(start, []Value{item}))
		if cumulative {
			if len(start) == 0 {
				v.Baseline = ""
			}
			start, baseline = v.Changes[l.setting.Key].List, label
		}
		variants = append(variants, v)
	}
	return variants
}
