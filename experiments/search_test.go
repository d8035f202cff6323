package experiments

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
)

var searchSchema = Schema{
	{Key: "rate", Kind: Float, Min: 0, Max: math.Inf(1), Above: math.Inf(-1)},
	{Key: "deep.layers", Kind: Int, Min: 1, Max: math.Inf(1), Above: math.Inf(-1)},
	{Key: "name", Kind: Text},
	{Key: "options", Kind: Free},
}

func trialsOf(text string) ([]Point, error) {
	table, err := parseTree(text, Position{File: "e.toml"}, 0, true)
	if err != nil {
		return nil, err
	}
	s, err := searchSchema.search(table)
	if err != nil {
		return nil, err
	}
	return s.points(Position{})
}

func TestRandomSearch(t *testing.T) {
	draw := func(trials, seed int) []Point {
		points, err := trialsOf(fmt.Sprintf(`trials = %d
			seed = %d
			rate = { min = 1e-6, max = 1e-2, log = true }
			deep.layers = { min = 1, max = 4 }
			options.dropout = { min = 0, max = 0.5 }
			name = ["a", "b"]`, trials, seed))
		if err != nil || len(points) != trials {
			t.Fatalf("%d points: %v", len(points), err)
		}
		return points
	}
	same := func(a, b Point) bool { return a.Name == b.Name }
	points := draw(2000, 1)
	if !slices.EqualFunc(draw(10, 1), points[:10], same) || slices.EqualFunc(draw(10, 2), points[:10], same) {
		t.Error("more trials must keep the earlier ones, and another seed must not")
	}
	// Each of these should hold for a quarter of the points; the standard deviation is 19.
	for what, holds := range map[string]func(Settings) bool{
		"the lowest decade of the rate": func(s Settings) bool { return s["rate"].Number < 1e-5 },
		"the most layers":               func(s Settings) bool { return s["deep.layers"].JSON() == "4" },
		"the fewest layers":             func(s Settings) bool { return s["deep.layers"].JSON() == "1" },
		"a high dropout":                func(s Settings) bool { return s["options.dropout"].Number > 0.375 },
		"a name with a low rate":        func(s Settings) bool { return s["name"].Text == "b" && s["rate"].Number < 1e-4 },
	} {
		n := 0
		for _, p := range points {
			if holds(p.Changes) {
				n++
			}
		}
		if n < 430 || n > 570 {
			t.Errorf("%d of 2000 points have %s", n, what)
		}
	}
}

func TestFaultsOfARandomSearch(t *testing.T) {
	for text, want := range map[string]string{
		"rate = { min = 1, max = 2 }":                         "needs a number of trials",
		"trials = 3":                                          "nothing to draw",
		"trials = 3\nrate = { min = 1 }":                      "e.toml:2: the range of rate needs a min and a max",
		"trials = 3\nrate = { min = 2, max = 1 }":             "below its max",
		"trials = 3\nrate = { min = -1, max = 1 }":            "out of range",
		"trials = 3\nrate = { min = 0, max = 1, log = true }": "above 0",
		"trials = 3\nrate = { min = 0, max = 1, lgo = true }": `unknown key "lgo"`,
		"trials = 3\nname = { min = 'a', max = 'b' }":         "cannot have a range",
	} {
		if _, err := trialsOf(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestAnOverrideThatLooksLikeANumberCanBeAString(t *testing.T) {
	for typed, want := range map[string]string{"0": `["0"]`, "1_1": `["1_1"]`, "true": `["true"]`, "[1.50, x]": `["1.50", "x"]`, "[1.50, 2]": `["1.50", "2"]`} {
		root, err := parseOverride("name="+typed, 1)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := (Setting{Kind: Text, List: true}).check(*root.child("name").value); err != nil || got.JSON() != want {
			t.Errorf("%s gives %s, %v", typed, got.JSON(), err)
		}
	}
}
