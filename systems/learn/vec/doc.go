// Package vec holds the dense arithmetic of the learners.
//
// Each kernel exists twice: in AVX2 assembly, which is chosen at run time where
// the CPU has it, and in plain Go. The two give the same bits, on every
// architecture, because they add in the same order and never fuse a product with
// a sum. The build tag purego, or REPRISE_KERNELS=plain in the environment,
// forces the plain ones.
//
// Functions on float32 have the suffix 32. Those with a matrix add to their
// destination, which must not overlap their other arguments. All panic if the
// shapes disagree.
//
// The assembly is written by the programs in _avo, whose dependencies are listed
// apart from the module's, in _avo/avo.mod.
package vec

//go:generate go run -modfile=_avo/avo.mod _avo/kernels32.go -pkg vec -out kernels32_amd64.s -stubs kernels32_amd64.go
