package experiments

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// studyKeys are the keys that every kind of study has.
type studyKeys struct {
	Label    string   `toml:"label"`
	System   []string `toml:"system"`
	Split    string   `toml:"split" oneof:"dev,test,cv,test.NAME"`
	Reselect bool     `toml:"reselect"`
}

// A design lists the variants that a study makes of a cell. Their Name and
// Baseline hold labels; [loader.addStudy] qualifies them.
type design interface {
	keys() studyKeys
	// applies reports whether a study that names no system covers this one.
	applies(schema Schema) bool
	variants(l *loader, table *node, cell *Cell) ([]Variant, error)
}

func (k studyKeys) keys() studyKeys { return k }

func (l *loader) readStudies() error {
	return cmp.Or(
		l.readSection[ablation](Ablation, l.file.Ablation),
		l.readSection[sweep](Sweep, l.file.Sweep),
		l.readSection[curve](Curve, l.file.Curve),
	)
}

func (l *loader) readSection[D design](kind StudyKind, section *node) error {
	tables, err := section.named()
	if err != nil {
		return err
	}
	for _, table := range tables {
		var d D
		if err := decode(table, &d); err != nil {
			return err
		}
		if err := l.addStudy(kind, table, d); err != nil {
			return err
		}
	}
	return nil
}

func (l *loader) addStudy(kind StudyKind, table *node, d design) error {
	k := d.keys()
	study := Study{Name: table.key, Label: cmp.Or(k.Label, table.key), Kind: kind, Split: k.Split, Reselect: k.Reselect, Systems: k.System}
	if slices.ContainsFunc(l.Studies, func(s Study) bool { return s.Name == study.Name }) {
		return table.at.Errorf("another study is called %s; rename one", study.Name)
	}
	if study.Split == Test && l.Splits != nil && !slices.Contains(l.Splits, Test) {
		return table.find("split").Errorf("the study asks for test, but the key split at %s does not list test", l.At("split"))
	}
	if err := l.checkSystems(k.System, table.find("system")); err != nil {
		return err
	}
	for _, s := range l.Systems {
		if k.System == nil && d.applies(l.schema[s.Name]) {
			study.Systems = append(study.Systems, s.Name)
		}
	}
	if study.Systems == nil {
		// No system has its keys: let the first one say which is wrong.
		study.Systems = l.file.System.keys()
	}
	for i := range l.Cells {
		cell := &l.Cells[i]
		if !slices.Contains(study.Systems, cell.System.Name) {
			continue
		}
		variants, err := d.variants(l, table, cell)
		if err != nil {
			return err
		}
		for _, v := range variants {
			if v.Baseline != "" && v.Baseline != Base {
				v.Baseline = study.Name + "/" + v.Baseline
			}
			v.Study, v.Name = study.Name, study.Name+"/"+v.Label
			cell.Variants = append(cell.Variants, v)
		}
	}
	l.Studies, l.Places["study."+study.Name] = append(l.Studies, study), table.at
	return nil
}

// hasAll reports whether the schema has every key below the tables.
func (s Schema) hasAll(tables ...*node) bool {
	for _, table := range tables {
		if leaves, _ := table.leaves(); len(s.known(leaves)) < len(leaves) {
			return false
		}
	}
	return true
}

type sweep struct {
	studyKeys
	Grid    *node `toml:"grid"`
	Paired  *node `toml:"paired"`
	Exclude *node `toml:"exclude"`
}

func (s sweep) applies(schema Schema) bool { return schema.hasAll(s.Grid, s.Paired) }

func (s sweep) variants(l *loader, table *node, cell *Cell) ([]Variant, error) {
	schema := l.schema[cell.System.Name]
	factors, err := s.factors(schema)
	if err != nil {
		return nil, err
	}
	if factors == nil {
		return nil, table.at.Errorf("the sweep varies nothing; add a line such as grid.l2 = [0.1, 1.0]")
	}
	points, err := product(factors, table.at)
	if err != nil {
		return nil, err
	}
	if points, err = s.exclude(points, schema); err != nil {
		return nil, err
	}
	variants := make([]Variant, len(points))
	for i, p := range points {
		variants[i] = Variant{Label: p.Name, Baseline: Base, Changes: p.Changes}
	}
	return variants, nil
}

// factors returns a factor for each key of the grid, and one for all paired keys.
func (s sweep) factors(schema Schema) ([][]Point, error) {
	crossed, err := schema.axes(s.Grid)
	if err != nil {
		return nil, err
	}
	paired, err := schema.axes(s.Paired)
	if err != nil {
		return nil, err
	}
	var factors [][]Point
	for _, a := range crossed {
		factors = append(factors, a.points())
	}
	if paired == nil {
		return factors, nil
	}
	pairs := make([]Point, len(paired[0].values))
	for _, a := range paired {
		at := a.values[0].At
		if len(a.values) != len(pairs) {
			return nil, at.Errorf("%s lists %d values and %s %d; paired lists must be equally long", a.key, len(a.values), paired[0].key, len(pairs))
		}
		if slices.ContainsFunc(crossed, func(b axis) bool { return b.key == a.key }) {
			return nil, at.Errorf("%s is under both grid and paired; keep one", a.key)
		}
		for i, p := range a.points() {
			pairs[i] = pairs[i].join(p)
		}
	}
	return append(factors, pairs), nil
}

func (s sweep) exclude(points []Point, schema Schema) ([]Point, error) {
	if s.Exclude == nil {
		return points, nil
	}
	tables := s.Exclude.tables
	if s.Exclude.isTable() {
		tables = []*node{s.Exclude}
	} else if v := s.Exclude.value; v != nil && (v.Kind != List || len(v.List) > 0) {
		return nil, s.Exclude.at.Errorf("exclude must list combinations, as in exclude = [{ l1 = 0.0, l2 = 0.0 }]")
	}
	kept := slices.Clone(points)
	for _, table := range tables {
		leaves, err := table.leaves()
		if err != nil {
			return nil, err
		}
		unwanted, err := schema.settings(leaves)
		if err != nil {
			return nil, err
		}
		matches := func(p Point) bool {
			return !slices.ContainsFunc(unwanted.Keys(), func(key string) bool {
				value, ok := p.Changes[key]
				return !ok || value.JSON() != unwanted[key].JSON()
			})
		}
		if !slices.ContainsFunc(points, matches) {
			return nil, table.at.Errorf("an entry of exclude matches no combination of the sweep's values")
		}
		kept = slices.DeleteFunc(kept, matches)
	}
	if len(kept) == 0 {
		return nil, s.Exclude.at.Errorf("exclude removes every combination of the sweep's values")
	}
	return kept, nil
}

type curve struct {
	studyKeys
	Shares   []float64 `toml:"shares" above:"0" max:"1"`
	Examples []int     `toml:"examples" min:"1"`
}

func (curve) applies(Schema) bool { return true }

func (c curve) variants(_ *loader, table *node, _ *Cell) ([]Variant, error) {
	if len(c.Shares) > 0 && len(c.Examples) > 0 {
		return nil, table.find("examples").Errorf("a curve has either shares or examples; keep one of the two keys")
	}
	var variants []Variant
	for _, n := range slices.Compact(slices.Sorted(slices.Values(c.Examples))) {
		variants = append(variants, Variant{Label: strconv.Itoa(n), Baseline: Base, Examples: n})
	}
	if variants != nil {
		return variants, nil
	}
	shares := slices.Compact(slices.Sorted(slices.Values(c.Shares)))
	if len(shares) == 0 {
		shares = []float64{0.1, 0.25, 0.5, 0.75, 1}
	}
	variants = make([]Variant, len(shares))
	for i, share := range shares {
		variants[i] = Variant{Label: fmt.Sprintf("%s%%", strconv.FormatFloat(share*100, 'g', 10, 64)), Baseline: Base, Share: share}
	}
	return variants, nil
}
