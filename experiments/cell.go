package experiments

import (
	"cmp"
	"slices"
	"strings"
)

// A declaredSystem is a [system.NAME] table.
type declaredSystem struct {
	System
	at       Position
	settings Settings
	search   search
}

// A declaredSetup is a [setup.NAME] table.
type declaredSetup struct {
	Setup
	only      []string // the systems that run under it; nil for all
	shared    []*node
	perSystem *node
}

// readCells resolves each system under each setup. A later layer wins: the
// defaults in the code, [data], [defaults], the system, the setup, and the
// setup's keys for that system.
func (l *loader) readCells() error {
	data, defaults, err := l.readShared()
	if err != nil {
		return err
	}
	systems, err := l.readSystems()
	if err != nil {
		return err
	}
	if err := l.usedBySome(defaults); err != nil {
		return err
	}
	setups, err := l.readSetups()
	if err != nil {
		return err
	}
	if len(systems)*len(setups) > MaxRuns {
		return l.At("setup").Errorf("there are so many systems and setups that the experiment is past the limit of %d runs", MaxRuns)
	}
	var given []Settings
	for _, system := range systems {
		schema := l.schema[system.Name]
		shared, err := schema.settings(schema.known(defaults))
		if err != nil {
			return err
		}
		settings := schema.defaults().With(data).With(shared).With(system.settings)
		given = append(given, data, shared, system.settings)
		for _, setup := range setups {
			if setup.only != nil && !slices.Contains(setup.only, system.Name) {
				continue
			}
			fixed, err := setup.settings(system.Name, schema)
			if err != nil {
				return err
			}
			// A setup that sets a key leaves nothing to search for it.
			search := system.search
			search.axes = slices.DeleteFunc(slices.Clone(search.axes), func(a axis) bool {
				_, ok := fixed[a.key]
				return ok
			})
			cell := Cell{System: system.System, Setup: setup.Setup, Settings: settings.With(fixed), At: system.at}
			if cell.Search, err = search.points(system.at); err != nil {
				return err
			}
			l.Cells = append(l.Cells, cell)
		}
	}
	return l.checkOverrides(given)
}

// checkOverrides refuses a --set that the file overrules for every system. Its runs
// would be marked as changed, and be the same.
func (l *loader) checkOverrides(given []Settings) error {
	for _, settings := range given {
		for _, key := range settings.Keys() {
			set, overruling := settings[key], Value{}
			if set.layer > 0 && !slices.ContainsFunc(l.Cells, func(c Cell) bool {
				value, ok := c.Settings[key]
				if c.Search != nil {
					value, ok = c.Settings.With(c.Search[0].Changes)[key]
				}
				if value.At.Line > 0 {
					overruling = value
				}
				return ok && value.layer >= set.layer
			}) {
				return set.At.Errorf("this changes nothing, since %s overrules it; set %s in that table instead", overruling.At, key)
			}
		}
	}
	return nil
}

func (l *loader) readShared() (data Settings, defaults []*node, err error) {
	if err := cmp.Or(l.file.Data.mustBeTable(), l.file.Defaults.mustBeTable()); err != nil {
		return nil, nil, err
	}
	leaves, err := l.file.Data.leaves()
	if err != nil {
		return nil, nil, err
	}
	for _, leaf := range leaves {
		for _, m := range l.task.Models {
			if _, ok := m.Settings.find(leaf.key); ok {
				return nil, nil, leaf.at.Errorf("%s is a setting of a model; put it under [system.NAME], or under [defaults] for all systems", leaf.key)
			}
		}
	}
	if data, err = l.task.Settings.settings(leaves); err != nil {
		return nil, nil, err
	}
	defaults, err = l.file.Defaults.leaves()
	return data, defaults, err
}

// usedBySome checks that each key belongs to the task or to some system's model.
func (l *loader) usedBySome(leaves []*node, others ...string) error {
	for _, leaf := range leaves {
		if !slices.ContainsFunc(l.Systems, func(s System) bool {
			_, ok := l.schema[s.Name].find(leaf.key)
			return ok
		}) {
			for _, s := range l.Systems {
				others = append(others, l.schema[s.Name].keys()...)
			}
			return leaf.unknownKey(slices.Compact(slices.Sorted(slices.Values(others))))
		}
	}
	return nil
}

func (l *loader) readSystems() ([]declaredSystem, error) {
	tables, err := l.file.System.named()
	if err != nil {
		return nil, err
	}
	if len(tables) == 0 {
		return nil, l.At("system").Errorf("declare a system, as a table [system.NAME] with model = %q", l.task.Models[0].Name)
	}
	systems := make([]declaredSystem, len(tables))
	for i, table := range tables {
		if systems[i], err = l.readSystem(table); err != nil {
			return nil, err
		}
		l.Systems = append(l.Systems, systems[i].System)
	}
	return systems, nil
}

func (l *loader) readSystem(table *node) (declaredSystem, error) {
	var own struct {
		Model  string `toml:"model"`
		Label  string `toml:"label"`
		Search *node  `toml:"search"`
	}
	s := declaredSystem{at: table.at}
	leaves, err := split(table, &own)
	if err != nil {
		return s, err
	}
	model, err := l.findModel(table, own.Model)
	if err != nil {
		return s, err
	}
	s.System = System{Name: table.key, Label: cmp.Or(own.Label, table.key), Model: model.Name}
	schema := slices.Concat(model.Settings, l.task.Settings)
	l.schema[s.Name] = schema
	if s.settings, err = schema.settings(leaves, "model", "label", "search"); err != nil {
		return s, err
	}
	if s.search, err = schema.search(own.Search); err != nil {
		return s, err
	}
	axes := s.search.axes
	s.search.axes = nil
	// Of a key that is both set and searched, the later file or override wins.
	for _, a := range axes {
		switch fixed, ok := s.settings[a.key]; {
		case ok && fixed.layer == a.values[0].layer:
			return s, fixed.At.Errorf("%s has both a value and a search; remove one of the two", a.key)
		case !ok || fixed.layer < a.values[0].layer:
			s.search.axes = append(s.search.axes, a)
		}
	}
	return s, nil
}

// findModel finds the named model, or else the one that has the system's name.
func (l *loader) findModel(table *node, name string) (ModelSchema, error) {
	var names []string
	for _, m := range l.task.Models {
		if names = append(names, m.Name); strings.EqualFold(m.Name, cmp.Or(name, table.key)) {
			return m, nil
		}
	}
	if name != "" {
		return ModelSchema{}, table.find("model").unknown("model", name, names)
	}
	if table.at.Line == 0 {
		return ModelSchema{}, table.at.unknown("system", table.key, l.file.System.without(table.key).keys())
	}
	for _, c := range table.children {
		if hint := Suggest(c.key, []string{"model"}); strings.HasSuffix(hint, "?") {
			return ModelSchema{}, c.at.unknown("key", c.key, []string{"model"})
		}
	}
	return ModelSchema{}, table.at.Errorf("the system %s needs a model%s", table.key, Suggest("", names))
}

func (l *loader) readSetups() ([]declaredSetup, error) {
	tables, err := l.file.Setup.named()
	if err != nil {
		return nil, err
	}
	if len(tables) == 0 {
		tables = []*node{{key: DefaultSetup}}
	}
	var setups []declaredSetup
	for _, table := range tables {
		var own struct {
			Label   string   `toml:"label"`
			Systems []string `toml:"systems"`
			System  *node    `toml:"system"`
		}
		leaves, err := split(table, &own)
		if err != nil {
			return nil, err
		}
		perSystem, err := own.System.named()
		if err != nil {
			return nil, err
		}
		for _, c := range perSystem {
			if err := l.checkSystems([]string{c.key}, c.at); err != nil {
				return nil, err
			}
		}
		if own.Systems != nil && len(own.Systems) == 0 {
			return nil, table.find("systems").Errorf("systems must name at least one system")
		}
		if err := cmp.Or(l.checkSystems(own.Systems, table.find("systems")), l.usedBySome(leaves, "label", "systems", "system")); err != nil {
			return nil, err
		}
		setup := Setup{Name: table.key, Label: cmp.Or(own.Label, table.key)}
		setups, l.Setups = append(setups, declaredSetup{setup, own.Systems, leaves, own.System}), append(l.Setups, setup)
	}
	return setups, nil
}

func (l *loader) checkSystems(names []string, at Position) error {
	for _, name := range names {
		if _, ok := l.schema[name]; !ok {
			return at.unknown("system", name, l.file.System.keys())
		}
	}
	return nil
}

func (s declaredSetup) settings(system string, schema Schema) (Settings, error) {
	shared, err := schema.settings(schema.known(s.shared))
	if err != nil || s.perSystem == nil {
		return shared, err
	}
	leaves, err := s.perSystem.exactly(system).leaves()
	if err != nil {
		return nil, err
	}
	own, err := schema.settings(leaves)
	return shared.With(own), err
}
