package roles

import "reprise/data"

// GoldLabels implements [task.LabelLister] with the roles of the scored targets.
func (Task) GoldLabels(s *data.Sentence) (labels []string) {
	for k, answer := range s.Answers {
		for _, argument := range answer.Arguments {
			if !s.Items[k].Unscored {
				labels = append(labels, argument.Role)
			}
		}
	}
	return labels
}
