package wsabie

// restPerPass is how much longer an example rests after each visit without a violation.
const restPerPass = 3

// A roster says which examples an epoch visits. Most examples are soon learnt, and a visit
// that finds no violation costs much and changes nothing. So an example rests for three
// epochs after such a visit, for six after two in a row, and so on. The shrinking of SVM
// solvers (Joachims 1999) has the same purpose.
type roster struct {
	passes []int // for each example, its visits since the last violation
	due    []int // the epoch of its next visit
}

func newRoster(examples int) roster {
	return roster{make([]int, examples), make([]int, examples)}
}

// appendDue appends the examples that an epoch visits.
func (r roster) appendDue(order []int32, epoch int) []int32 {
	for i, due := range r.due {
		if due <= epoch {
			order = append(order, int32(i))
		}
	}
	return order
}

// record notes the result of a visit.
func (r roster) record(i int32, epoch int, violated bool) {
	r.passes[i]++
	if violated {
		r.passes[i] = 0
	}
	r.due[i] = epoch + 1 + restPerPass*r.passes[i]
}
