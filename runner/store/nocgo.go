//go:build !cgo

package store

const hasCgo = false

func isBusy(error) bool { return false }
