// Package feature holds what the linear learners share: inputs of numbered sparse
// features and dense blocks, the tables that number them, and sparse weights.
package feature

// An Input is a sparse vector. Nothing that takes one keeps or changes its
// slices, so a caller may reuse them.
type Input struct {
	// Features each have the value 1; one that is listed twice has the value 2.
	Features []int32
	// Blocks each have an ID of their own. All vectors are equally long.
	Blocks []Block
}

// A Block is a run of dense values, such as the word vector at one syntactic
// position. Its IDs are numbered apart from those of the features.
type Block struct {
	ID     int32
	Vector []float32
}
