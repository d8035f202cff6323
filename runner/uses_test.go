package runner

import (
	"slices"
	"testing"

	"reprise/systems/step"
)

func TestAValueIsIdleBetweenItsUsersAndSpentAfterTheLast(t *testing.T) {
	model := []*step.Node{{Name: "model"}}
	jobs := []*Job{{uses: model}, {uses: model}, {uses: model}}
	u := newUses(jobs)
	check := func(when string, spent, wantSpent, wantIdle []*step.Node) {
		t.Helper()
		if idle := u.takeIdle(); !slices.Equal(spent, wantSpent) || !slices.Equal(idle, wantIdle) {
			t.Errorf("%s: %d values are spent and %d are idle", when, len(spent), len(idle))
		}
	}
	u.start(jobs[0])
	u.start(jobs[1])
	check("while one job runs", u.end(jobs[0]), nil, nil)
	check("while none runs", u.end(jobs[1]), nil, model)
	u.start(jobs[2])
	check("at the end", u.end(jobs[2]), model, nil)
}
