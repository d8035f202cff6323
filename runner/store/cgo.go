//go:build cgo

package store

const hasCgo = true
