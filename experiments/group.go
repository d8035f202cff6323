package experiments

import (
	"maps"
	"slices"
	"strings"
)

// maxTemplates limits a group once its groups are expanded.
const maxTemplates = 10_000

func (l *loader) readGroups() error {
	if err := l.file.Features.mustBeTable(); err != nil {
		return err
	}
	leaves, err := l.file.Features.leaves()
	if err != nil {
		return err
	}
	l.Groups = map[string]Value{}
	for _, leaf := range leaves {
		if l.Groups[leaf.key], err = (Setting{Key: leaf.key, Kind: Feature, List: true}).check(*leaf.value); err != nil {
			return err
		}
	}
	sizes := map[string]int{}
	for _, leaf := range leaves {
		if _, err := l.groupSize(leaf.key, nil, sizes); err != nil {
			return err
		}
	}
	return nil
}

// groupSize counts a group's templates, and refuses a group that contains itself.
func (l *loader) groupSize(name string, within []string, sizes map[string]int) (int, error) {
	group, ok := l.Groups[name]
	if !ok {
		return 1, nil
	}
	if size, ok := sizes[name]; ok {
		return size, nil
	}
	if slices.Contains(within, name) {
		return 0, group.At.Errorf("the group %s contains itself: %s; rename the group", name, strings.Join(append(within, name), " → "))
	}
	total := 0
	for _, member := range group.List {
		size, err := l.groupSize(member.Text, append(within, name), sizes)
		if err != nil {
			return 0, err
		}
		total += max(1, size) // an empty group counts too, or groups of them could grow without bound
	}
	if total > maxTemplates {
		return 0, group.At.Errorf("the group %s has more than the limit of %d templates", name, maxTemplates)
	}
	sizes[name] = total
	return total, nil
}

// Expand replaces the groups in a list of features by their members. A template
// that several groups share is kept once.
func (e *Experiment) Expand(features Value) Value {
	expanded, seen := features.withList(nil), map[string]bool{}
	var add func([]Value)
	add = func(members []Value) {
		for _, member := range members {
			if seen[member.Text] {
				continue
			}
			seen[member.Text] = true
			if group, ok := e.Groups[member.Text]; ok {
				add(group.List)
			} else {
				expanded.List = append(expanded.List, member)
			}
		}
	}
	add(features.List)
	return expanded
}

// GroupNames returns the names of the groups of features, sorted.
func (e *Experiment) GroupNames() []string { return slices.Sorted(maps.Keys(e.Groups)) }

// remove takes a member out of a list, opening the groups that hold it.
func (e *Experiment) remove(list []Value, member string, groups bool) (rest []Value, found bool) {
	for _, element := range list {
		if element.String() == member {
			found = true
			continue
		}
		if group, ok := e.Groups[element.Text]; ok && groups {
			if inner, held := e.remove(group.List, member, groups); held {
				rest, found = append(rest, inner...), true
				continue
			}
		}
		rest = append(rest, element)
	}
	return rest, found
}
