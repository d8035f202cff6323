package experiments

import (
	"slices"
	"strings"
)

// An axis is a key with the values that it takes in turn.
type axis struct {
	key      string
	values   []Value
	interval *interval // if set, the values are its bounds
}

// axes reads a table whose every key lists values of a setting.
func (s Schema) axes(table *node) ([]axis, error) {
	if err := table.mustBeTable(); err != nil {
		return nil, err
	}
	leaves, err := table.leaves()
	if err != nil {
		return nil, err
	}
	var axes []axis
	for _, leaf := range leaves {
		setting, ok := s.find(leaf.key)
		if !ok {
			return nil, leaf.at.unknown("key", leaf.key, s.keys())
		}
		if i := slices.IndexFunc(axes, func(a axis) bool { return a.key == setting.Key }); i >= 0 {
			return nil, leaf.twice(axes[i].values[0].At)
		}
		a := axis{key: setting.Key}
		for _, value := range leaf.value.asList().List {
			value, err := setting.check(value)
			if err != nil {
				return nil, err
			}
			a.values = append(a.values, value)
		}
		if len(a.values) == 0 {
			return nil, leaf.at.Errorf("%s lists no value", leaf.key)
		}
		axes = append(axes, a)
	}
	return axes, nil
}

// points returns a point for each value.
func (a axis) points() []Point {
	points := make([]Point, len(a.values))
	for i, value := range a.values {
		points[i] = a.point(value)
	}
	return points
}

func (a axis) point(value Value) Point {
	return Point{Name: a.key + "=" + value.String(), Changes: Settings{a.key: value}}
}

func (p Point) join(q Point) Point {
	return Point{Name: strings.TrimSpace(p.Name + " " + q.Name), Changes: p.Changes.With(q.Changes)}
}

// grid returns every combination of the axes' values, the last changing fastest.
func grid(axes []axis, at Position) ([]Point, error) {
	factors := make([][]Point, len(axes))
	for i, a := range axes {
		factors[i] = a.points()
	}
	return product(factors, at)
}

func product(factors [][]Point, at Position) ([]Point, error) {
	if len(factors) == 0 {
		return nil, nil
	}
	size := 1
	for _, factor := range factors {
		if size *= len(factor); size > MaxRuns {
			return nil, at.Errorf("the grid has more points than the limit of %d runs", MaxRuns)
		}
		seen := map[string]bool{}
		for _, p := range factor {
			if seen[p.Name] {
				return nil, at.Errorf("the grid lists %s twice", p.Name)
			}
			seen[p.Name] = true
		}
	}
	points := []Point{{}}
	for _, factor := range factors {
		next := make([]Point, 0, len(points)*len(factor))
		for _, p := range points {
			for _, q := range factor {
				next = append(next, p.join(q))
			}
		}
		points = next
	}
	return points, nil
}
