package experiments

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A search is a system's table "search": lists of values, and ranges to draw from.
type search struct {
	axes   []axis
	Trials int `toml:"trials" min:"1" max:"200000"` // zero for the whole grid
	Seed   int `toml:"seed" min:"0"`
}

// An interval is the range of a setting in a random search.
type interval struct {
	min, max Value
	log      bool
}

// search reads a system's table "search". A table with the keys min and max is a range.
func (s Schema) search(table *node) (search, error) {
	found := search{Seed: 1}
	if err := table.mustBeTable(); err != nil || table == nil {
		return found, err
	}
	// A model's own setting called seed can still be searched.
	own := slices.DeleteFunc([]string{"trials", "seed"}, func(key string) bool {
		_, isSetting := s.find(key)
		return isSetting || table.child(key) == nil
	})
	keys := &node{at: table.at}
	for _, key := range own {
		keys.children = append(keys.children, table.child(key))
	}
	if err := decode(keys, &found); err != nil {
		return found, err
	}
	lists, ranges, err := s.ranges(table.without(own...), "")
	if err != nil {
		return found, err
	}
	if found.axes, err = s.axes(lists); err != nil {
		return found, err
	}
	found.axes = append(found.axes, ranges...)
	switch {
	case found.Trials == 0 && (ranges != nil || len(own) > 0):
		return found, table.at.Errorf("a random search needs a number of trials, as in search.trials = 20")
	case found.Trials > 0 && found.axes == nil:
		return found, table.find("trials").Errorf("the search has nothing to draw; add a range, as in search.l2 = { min = 0.01, max = 10, log = true }")
	}
	return found, nil
}

// ranges takes the ranges out of a table, and returns the rest of it.
func (s Schema) ranges(table *node, prefix string) (rest *node, ranges []axis, err error) {
	rest = &node{key: table.key, at: table.at}
	for _, c := range table.children {
		switch {
		case !c.isTable():
			rest.children = append(rest.children, c)
		case c.child("min") != nil || c.child("max") != nil:
			a, err := s.readRange(prefix+c.key, c)
			if err != nil {
				return nil, nil, err
			}
			ranges = append(ranges, a)
		default:
			inner, more, err := s.ranges(c, prefix+c.key+".")
			if err != nil {
				return nil, nil, err
			}
			rest.children = append(rest.children, inner)
			ranges = append(ranges, more...)
		}
	}
	return rest, ranges, nil
}

func (s Schema) readRange(key string, table *node) (axis, error) {
	setting, ok := s.find(key)
	if !ok {
		return axis{}, table.at.unknown("key", key, s.keys())
	}
	var keys struct {
		Min *node `toml:"min"`
		Max *node `toml:"max"`
		Log bool  `toml:"log"`
	}
	if err := decode(table, &keys); err != nil {
		return axis{}, err
	}
	var bounds []Value
	for _, bound := range []*node{keys.Min, keys.Max} {
		if bound == nil || bound.value == nil {
			return axis{}, table.at.Errorf("the range of %s needs a min and a max", key)
		}
		value, err := setting.check(*bound.value)
		if err != nil {
			return axis{}, err
		}
		if value.Kind != Int && value.Kind != Float {
			return axis{}, table.at.Errorf("%s does not take one number, so it cannot have a range; list its values", key)
		}
		bounds = append(bounds, value)
	}
	r := &interval{bounds[0], bounds[1], keys.Log}
	switch {
	case r.min.Number >= r.max.Number:
		return axis{}, table.at.Errorf("the min of %s must be below its max", key)
	case r.log && r.min.Number <= 0:
		return axis{}, table.at.Errorf("the min of %s must be above 0 for log = true", key)
	}
	return axis{key: setting.Key, values: bounds, interval: r}, nil
}

// points returns the whole grid, or the trials. A trial depends on nothing but the seed, its
// number and the keys, so more trials keep the earlier ones. A point that is drawn twice is
// scored once.
func (s search) points(at Position) ([]Point, error) {
	if s.Trials == 0 || len(s.axes) == 0 {
		return grid(s.axes, at)
	}
	var points []Point
	seen := map[string]bool{}
	for trial := range s.Trials {
		var p Point
		for _, a := range s.axes {
			p = p.join(a.point(a.draw(uniform(s.Seed, trial, a.key))))
		}
		if !seen[p.Name] {
			seen[p.Name] = true
			points = append(points, p)
		}
	}
	return points, nil
}

// uniform returns a number from 0 up to 1. It comes from a hash, which unlike a library's
// generator can never change.
func uniform(seed, trial int, key string) float64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %d %s", seed, trial, strings.ToLower(key)))
	return float64(binary.BigEndian.Uint64(sum[:])>>11) / (1 << 53)
}

// draw returns the value that lies at a share of the axis. It is a whole number if both
// bounds are, and otherwise has three significant digits, or more if the range is narrow.
func (a axis) draw(share float64) Value {
	r := a.interval
	if r == nil {
		return a.values[int(share*float64(len(a.values)))]
	}
	value := r.min
	whole := r.min.Kind == Int && r.max.Kind == Int
	low, high := r.min.Number, r.max.Number
	if whole {
		high++
	}
	x := low + float64(share*(high-low))
	if r.log {
		x = low * math.Pow(high/low, share)
	}
	if whole {
		x = math.Floor(x)
	} else {
		value.Kind = Float
		digits := 3 + int(math.Log10(max(1, math.Abs(high)/(high-low))))
		x, _ = strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
	}
	value.Number = min(max(x, r.min.Number), r.max.Number)
	return value
}
