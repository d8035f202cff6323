package guess

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"reprise/data"
	"reprise/data/conllu"
)

// A treebank is what a CoNLL-U file annotates.
type treebank struct {
	words  int
	filled [conllu.Fields]int  // the words that have each field
	misc   map[string][]string // the values of each key of MISC
}

func (t *treebank) add(word conllu.Row) {
	t.words++
	for field, value := range word.Fields {
		if value != conllu.Blank {
			t.filled[field]++
		}
	}
	for entry := range strings.SplitSeq(word.Fields[conllu.Misc], "|") {
		if key, value, ok := strings.Cut(entry, "="); ok {
			t.misc[key] = append(t.misc[key], value)
		}
	}
}

// fromTreebank drafts the labelling of spans if a key of MISC marks them, and
// otherwise tagging, unless the user has named the task.
func (d *Draft) fromTreebank(f data.File) error {
	t := &treebank{misc: map[string][]string{}}
	documents := map[string]bool{}
	err := conllu.Each(data.Train, f, func(b *conllu.Block, s data.Sentence) error {
		d.sentences++
		if s.Document != "" {
			documents[s.Document] = true
		}
		for _, word := range b.Words() {
			t.add(word)
		}
		return nil
	})
	if err != nil {
		return err
	}
	d.useDocuments(slices.Collect(maps.Keys(documents)))
	if d.Task == "" || d.Task == sequenceTask {
		for _, key := range slices.Sorted(maps.Keys(t.misc)) {
			labels := newColumn("", t.misc[key])
			if labels.marksSpans() {
				d.set(line("label_column", "misc."+key, "this key of the column MISC marks spans"))
				d.labelTokens(f, labels)
				return nil
			}
		}
	}
	return d.tagOrParse(f, t)
}

// withoutClusters lets the experiment run without a download.
const withoutClusters = "use_clusters = false  # word clusters need FrameNet 1.7 or your own text; see docs/words.md\n"

func (d *Draft) tagOrParse(f data.File, t *treebank) error {
	tags, reason := "upos", "the universal tags"
	switch {
	case t.words == 0 || t.filled[conllu.UPOS] < t.words && t.filled[conllu.XPOS] < t.words:
		return f.Errorf(0, "neither UPOS nor XPOS gives every word a tag, and no key of MISC marks spans; fill in one of them")
	case t.filled[conllu.UPOS] < t.words:
		tags, reason = "xpos", "some words have no UPOS"
	case t.filled[conllu.XPOS] == t.words:
		reason += `; "xpos" takes the treebank's own`
	}
	d.Seen = fmt.Sprintf("The training file is a treebank of %d sentences and %d words.", d.sentences, t.words)
	switch d.Task {
	case sequenceTask:
		d.set(line("label_column", tags, reason))
		d.tables = systems("crf")
	case parsingTask:
		d.set(line("tags", tags, reason), withoutClusters)
		d.tables = system("arc_eager") + "\n[labels]\nmetric.accuracy = \"LAS\"\nmetric.unlabelled_accuracy = \"UAS\"\n"
	default:
		d.Task = taggingTask
		d.set(line("tags", tags, reason))
		d.tables = systems("crf", withoutClusters)
		if t.filled[conllu.Head] == t.words {
			command := shellquote.Join("reprise", "init", parsingTask, "parse.toml", "--from", f.Path)
			d.Advice = append(d.Advice, "This experiment tags the words. For one that parses, run: "+command)
		}
	}
	return nil
}
