package vec

// Reserve makes room in a list for n more elements. It doubles the memory where it must,
// because append would copy a long list five times over.
func Reserve[T any](list []T, n int) []T {
	if len(list)+n > cap(list) {
		return append(make([]T, 0, 2*len(list)+n), list...)
	}
	return list
}
