package store

import "reprise/data"

// ItemID names item i of the sentence, as the view outcomes does.
func (s Sentence) ItemID(i int) string { return data.ItemID(s.ID, i) }
