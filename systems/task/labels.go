package task

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"reprise/data"
)

// This file holds the one rule on labels that the training data lacks, for held-out
// data and for a system's answers alike. If most are unknown, something was misread
// and the run stops. If a few are, they are scored as they stand, and a footnote
// counts them.

// A Class is something that an answer names and that a system must have learnt.
type Class struct {
	Kind string // what messages call it; each kind is counted apart
	Name string
}

// The kinds of class that a lexicon lists.
const (
	LabelClass = "label"
	RoleClass  = "role"
)

// A ClassFinder is a task in which the classes of an answer are not simply its labels.
// The label I-PER has the class PER, and O has none.
type ClassFinder interface {
	Classes(item *data.Item, answer data.Answer) []Class
}

// LabelClasses returns a class for each label of an answer.
func LabelClasses(answer data.Answer) []Class {
	var classes []Class
	for _, label := range answer.LabelSet() {
		classes = append(classes, Class{LabelClass, label})
	}
	return classes
}

// KnownLabels are the classes of some data and of its lexicon.
type KnownLabels struct {
	task      Task
	sentences map[Class]int // how many have each class
	inLexicon map[Class]bool
}

// NewKnownLabels returns what the datasets teach.
func NewKnownLabels(t Task, datasets ...*data.Dataset) *KnownLabels {
	k := &KnownLabels{task: t, sentences: map[Class]int{}, inLexicon: map[Class]bool{}}
	for _, d := range datasets {
		k.addLexicon(d.Lexicon)
		last := map[Class]*data.Sentence{}
		for i := range d.Sentences {
			s := &d.Sentences[i]
			for item, answer := range s.Answers {
				for _, class := range k.classes(&s.Items[item], answer) {
					if last[class] != s {
						last[class] = s
						k.sentences[class]++
					}
				}
			}
		}
	}
	return k
}

func (k *KnownLabels) addLexicon(lexicon *data.Lexicon) {
	if lexicon == nil {
		return
	}
	for _, frame := range lexicon.Frames {
		k.inLexicon[Class{LabelClass, frame.Name}] = true
		for _, role := range frame.Roles {
			k.inLexicon[Class{RoleClass, role.Name}] = true
		}
	}
}

func (k *KnownLabels) classes(item *data.Item, answer data.Answer) []Class {
	if finder, ok := k.task.(ClassFinder); ok {
		return finder.Classes(item, answer)
	}
	return LabelClasses(answer)
}

func (k *KnownLabels) has(class Class) bool { return k.sentences[class] > 0 || k.inLexicon[class] }

// CheckHeldOut applies the rule to a split that the known data does not include. It
// returns footnotes.
func (k *KnownLabels) CheckHeldOut(split string, heldOut *data.Dataset) ([]string, error) {
	const withheld = "If the labels were withheld, the file cannot be scored: remove it from [data], and label it with reprise predict"
	counts := k.count(heldOut, heldOut.Answers(), k.has)
	if len(counts) == 0 && slices.ContainsFunc(heldOut.Sentences, hasScoredItem) {
		return nil, fmt.Errorf("no item of %s has a label to find. %s", split, withheld)
	}
	var footnotes []string
	for _, c := range counts {
		found := fmt.Sprintf("training data lacks the %s in %d of %d cases in %s, %s", c.kind, c.unknown, c.total, split, k.example(c))
		switch {
		case c.mostlyUnknown() && c.only != "" && k.lookalike(c.first) == "":
			return nil, fmt.Errorf("every %s in %s is %.40q, which the training data lacks. %s", c.kind, split, c.only, withheld)
		case c.mostlyUnknown():
			return nil, fmt.Errorf("the %s; write the labels alike in all files, and check that the files have the same columns", found)
		case c.unknown > 0:
			footnotes = append(footnotes, "The "+found+".")
		case c.kind == LabelClass && c.only != "" && c.total >= manyCases && len(k.sentences) > 1:
			footnotes = append(footnotes, fmt.Sprintf("Every label in %s is %.40q. If that is a placeholder, these scores mean nothing.", split, c.only))
		}
	}
	return footnotes, nil
}

func hasScoredItem(s data.Sentence) bool {
	return slices.ContainsFunc(s.Items, func(item data.Item) bool { return !item.Unscored })
}

// manyCases is a number of cases at which chance no longer explains what they share.
const manyCases = 20

// CheckCrossValidation applies the rule to the known data itself. A class that only
// one sentence has is unknown whenever that sentence is held out, whatever the folds.
func (k *KnownLabels) CheckCrossValidation(all *data.Dataset) ([]string, error) {
	var footnotes []string
	for _, c := range k.count(all, all.Answers(), func(class Class) bool { return k.sentences[class] > 1 || k.inLexicon[class] }) {
		found := fmt.Sprintf("other sentence has the same %s in %d of %d cases, %s, so cross-validation cannot learn it", c.kind, c.unknown, c.total, k.example(c))
		switch {
		case c.mostlyUnknown() && c.total >= manyCases:
			return nil, fmt.Errorf("no %s; check which column holds the labels", found)
		case c.unknown > 0:
			footnotes = append(footnotes, "No "+found+".")
		}
	}
	return footnotes, nil
}

// CheckAnswers applies the rule to a system's answers. The known data should include
// the gold answers, since a right answer is never unknown. A few stray answers can be
// most of a small fold, so a fold stops the run only if it has many.
func (k *KnownLabels) CheckAnswers(gold *data.Dataset, answers [][]data.Answer, isFold bool) ([]string, error) {
	var footnotes []string
	for _, c := range k.count(gold, answers, k.has) {
		found := fmt.Sprintf("system answered with a %s that the data lacks in %d of %d cases, %s", c.kind, c.unknown, c.total, k.example(c))
		switch {
		case c.mostlyUnknown() && (!isFold || c.total >= manyCases):
			return nil, fmt.Errorf("the %s; write the answers as the training data writes its labels", found)
		case c.unknown > 0:
			footnotes = append(footnotes, "The "+found+". These answers count as wrong.")
		}
	}
	return footnotes, nil
}

// A classCount counts the classes of one kind in the answers to scored items.
type classCount struct {
	kind           string
	total, unknown int
	only           string // the name, if they all have the same
	first          Class  // that is unknown
	firstItem      string
}

func (c *classCount) mostlyUnknown() bool { return 2*c.unknown > c.total }

func (k *KnownLabels) count(d *data.Dataset, answers [][]data.Answer, isKnown func(Class) bool) []*classCount {
	var counts []*classCount
	add := func(class Class, s *data.Sentence, item int) {
		i := slices.IndexFunc(counts, func(c *classCount) bool { return c.kind == class.Kind })
		if i < 0 {
			i = len(counts)
			counts = append(counts, &classCount{kind: class.Kind, only: class.Name})
		}
		c := counts[i]
		c.total++
		if c.only != class.Name {
			c.only = ""
		}
		if isKnown(class) {
			return
		}
		if c.unknown == 0 {
			c.first, c.firstItem = class, data.ItemID(s.ID, item)
		}
		c.unknown++
	}
	for i := range d.Sentences {
		s := &d.Sentences[i]
		for item, answer := range answers[i] {
			if s.Items[item].Unscored {
				continue
			}
			for _, class := range k.classes(&s.Items[item], answer) {
				add(class, s, item)
			}
		}
	}
	return counts
}

// example names the first unknown class, and the known one that it may stand for.
func (k *KnownLabels) example(c *classCount) string {
	text := fmt.Sprintf("such as %.40q at item %s", c.first.Name, c.firstItem)
	if other := k.lookalike(c.first); other != "" {
		text += fmt.Sprintf(", which looks like %.40q", other)
	}
	return text
}

// sorted returns the classes of the sentences by name.
func (k *KnownLabels) sorted() []Class {
	return slices.SortedFunc(maps.Keys(k.sentences), func(a, b Class) int { return strings.Compare(a.Name+" "+a.Kind, b.Name+" "+b.Kind) })
}

// lookalike returns the name of another known class that looks like this one, or "".
func (k *KnownLabels) lookalike(class Class) string {
	look := appearance(class.Name)
	for _, known := range k.sorted() {
		if known != class && known.Kind == class.Kind && appearance(known.Name) == look {
			return known.Name
		}
	}
	return ""
}

// Lookalikes returns a footnote if two of the known labels are probably one. Roles
// are left out, because each frame spells its own.
func (k *KnownLabels) Lookalikes() []string {
	spellings := map[Class]string{} // by appearance
	var pairs []string
	for _, class := range k.sorted() {
		look := Class{class.Kind, appearance(class.Name)}
		if other, ok := spellings[look]; ok && class.Kind != RoleClass {
			pairs = append(pairs, fmt.Sprintf("%.40q and %.40q", other, class.Name))
		}
		spellings[look] = class.Name
	}
	switch len(pairs) {
	case 0:
		return nil
	case 1:
		return []string{fmt.Sprintf("The labels %s look like one, but count as two.", pairs[0])}
	}
	return []string{fmt.Sprintf("%d pairs of labels, such as %s, look like one but count as two.", len(pairs), pairs[0])}
}

// appearance is equal for names that differ only in letter case, in spaces and
// invisible characters, in the width of letters, or in how a number is written.
func appearance(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
	if number, err := strconv.ParseFloat(name, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return name
}

// NormalAnswers returns answers whose labels and roles are in Unicode's NFC, so that é
// is one label whether it was saved as one character or as two. It changes no answer
// in place.
func NormalAnswers(answers []data.Answer) []data.Answer {
	if !slices.ContainsFunc(answers, isNotNormal) {
		return answers
	}
	normal := slices.Clone(answers)
	for i := range normal {
		a := &normal[i]
		var labels []string
		for _, label := range a.LabelSet() {
			labels = append(labels, norm.NFC.String(label))
		}
		set := data.AnswerWith(labels...)
		a.Label, a.Labels = set.Label, set.Labels
		a.Arguments = slices.Clone(a.Arguments)
		for k := range a.Arguments {
			a.Arguments[k].Role = norm.NFC.String(a.Arguments[k].Role)
		}
	}
	return normal
}

func isNotNormal(a data.Answer) bool {
	differs := func(name string) bool { return !norm.NFC.IsNormalString(name) }
	return differs(a.Label) || slices.ContainsFunc(a.Labels, differs) ||
		slices.ContainsFunc(a.Arguments, func(argument data.Argument) bool { return differs(argument.Role) })
}
