package syntax

import (
	"slices"

	"reprise/data"
	"reprise/data/conllu"
)

// The values of the setting tags. The items of a treebank have the set that was
// read, upos or xpos, as their type.
const (
	autoTags = "auto"
	upos     = "upos"
	xpos     = "xpos"
)

var tagFields = map[string]int{upos: conllu.UPOS, xpos: conllu.XPOS}

// TagSet is the setting that chooses between the two tags that CoNLL-U gives a word.
type TagSet struct {
	Tags string `toml:"tags" oneof:"auto,upos,xpos" help:"the treebank's universal tags, or those of its language; auto takes xpos if every training word has one, and otherwise upos"`
}

// resolve returns upos or xpos. Only the training file decides, so that every
// split is read in the same set.
func (t TagSet) resolve(train data.File) (string, error) {
	if t.Tags == upos || t.Tags == xpos {
		return t.Tags, nil
	}
	lacksXPOS, hasUPOS := false, false
	err := conllu.Scan(train, func(b *conllu.Block) error {
		lacksXPOS = lacksXPOS || slices.Contains(b.Values(conllu.XPOS), conllu.Blank)
		hasUPOS = hasUPOS || !allBlank(b.Values(conllu.UPOS))
		return nil
	})
	if lacksXPOS && hasUPOS {
		return upos, err
	}
	return xpos, err
}

func allBlank(tags []string) bool {
	return !slices.ContainsFunc(tags, func(tag string) bool { return tag != conllu.Blank })
}
