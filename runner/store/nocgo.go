//go:build !cgo

package store

const hasCgo = false
