package roles

import (
	"slices"
	"testing"

	"reprise/systems/learn/feature"
)

func TestAFeatureInAFrameHasAReadableName(t *testing.T) {
	var features feature.Index
	d := describer{number: features.Add, frame: "Buying"}
	d.add("voice", "active")
	d.add("head", "cow")
	var names []string
	for _, id := range d.input.Features {
		names = append(names, featureName(&features, id))
	}
	if want := []string{"voice active", "voice active in Buying", "head cow", "head cow in Buying"}; !slices.Equal(names, want) {
		t.Errorf("got %q, want %q", names, want)
	}
}
