package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"reprise/data"
)

// A frame's roles are in the order of PropBank's numbers, with "-" for a gap.
type frame struct {
	name, definition string
	roles            []string
	core             []string
	peripheral       []string
}

type unit struct {
	name        string // such as "take off.v"
	frame       *frame
	roleset     string // empty for a noun
	exemplified bool
}

type lexicon []unit

// adjuncts are the roles that every frame has.
var adjuncts = []struct{ role, label string }{
	{"Time", "ARGM-TMP"}, {"Place", "ARGM-LOC"}, {"Manner", "ARGM-MNR"}, {"Purpose", "ARGM-PRP"}, {"Reason", "ARGM-CAU"},
}

// readFrames reads lines of "name | definition | roles | units".
func readFrames(file data.File) (lexicon, error) {
	var units lexicon
	senses := map[string]int{}
	err := eachLine(file, func(number int, line string) error {
		parts := strings.Split(line, " | ")
		if len(parts) != 4 {
			return file.Errorf(number, "found %d parts instead of 4", len(parts))
		}
		f := &frame{name: parts[0], definition: parts[1]}
		for written := range strings.FieldsSeq(parts[2]) {
			role := strings.Trim(written, "()")
			f.roles = append(f.roles, role)
			if role != written {
				f.peripheral = append(f.peripheral, role)
			} else if role != "-" {
				f.core = append(f.core, role)
			}
		}
		for _, a := range adjuncts {
			f.peripheral = append(f.peripheral, a.role)
		}
		for written := range strings.FieldsSeq(parts[3]) {
			lemma, starred := strings.CutSuffix(written, "*")
			u := unit{name: lemma, frame: f, exemplified: !starred}
			if !strings.HasSuffix(lemma, ".n") {
				senses[lemma]++
				u.name, u.roleset = strings.ReplaceAll(lemma, "_", " ")+".v", fmt.Sprintf("%s.%02d", lemma, senses[lemma])
			}
			units = append(units, u)
		}
		return nil
	})
	return units, err
}

const lexiconHeader = "# Written and labelled by a language model.\n"

func (u unit) keyword() string {
	if u.exemplified {
		return "units"
	}
	return "unexemplified"
}

func (l lexicon) writeFrames(w *bytes.Buffer) {
	w.WriteString(lexiconHeader)
	for i, u := range l {
		if f := u.frame; i == 0 || l[i-1].frame != f {
			fmt.Fprintf(w, "\nframe: %s\ndefinition: %s\ncore: %s\nperipheral: %s\n",
				f.name, f.definition, strings.Join(f.core, ", "), strings.Join(f.peripheral, ", "))
		}
		fmt.Fprintf(w, "%s: %s\n", u.keyword(), u.name)
	}
}

func (l lexicon) writeRolesets(w *bytes.Buffer) {
	w.WriteString(lexiconHeader)
	for _, u := range l {
		if u.roleset == "" {
			continue
		}
		var labels []string
		for _, role := range u.frame.roles {
			if role != "-" {
				labels = append(labels, u.frame.label(role))
			}
		}
		fmt.Fprintf(w, "\nframe: %s\ndefinition: %s\ncore: %s\n%s: %s\n",
			u.roleset, u.frame.definition, strings.Join(labels, ", "), u.keyword(), u.verb())
	}
}

// verb returns the unit without its particle, as PropBank's predicates are.
func (u unit) verb() string {
	return strings.Fields(strings.TrimSuffix(u.name, ".v"))[0] + ".v"
}

// label returns PropBank's name for a role, or "" if the frame lacks the role.
func (f *frame) label(role string) string {
	if i := slices.Index(f.roles, role); i >= 0 {
		return fmt.Sprintf("ARG%d", i)
	}
	for _, a := range adjuncts {
		if a.role == role {
			return a.label
		}
	}
	return ""
}
