package wsabie

// meanRest is the number of epochs for which an example with the mean slack rests.
const meanRest = 4

// A roster says which examples an epoch visits. Most examples are soon learnt, and a visit
// that finds no violation costs much and changes nothing. So the example then rests, for a
// time in proportion to its slack: the amount by which the nearest negative missed the
// margin. The shrinking of SVM solvers (Joachims 1999) has the same purpose.
type roster struct {
	due    []int // for each example, the epoch of its next visit
	passed []pass
}

// A pass is a visit of the present epoch that found no violation.
type pass struct {
	example int32
	slack   float64
}

// appendDue appends the examples that an epoch visits.
func (r *roster) appendDue(order []int32, epoch int) []int32 {
	for i, due := range r.due {
		if due <= epoch {
			order = append(order, int32(i))
		}
	}
	return order
}

// endEpoch sends the examples that passed to rest.
func (r *roster) endEpoch(epoch int) {
	total := 0.0
	for _, p := range r.passed {
		total += p.slack
	}
	if total > 0 {
		mean := total / float64(len(r.passed))
		for _, p := range r.passed {
			r.due[p.example] = epoch + 1 + int(meanRest*p.slack/mean)
		}
	}
	r.passed = r.passed[:0]
}
