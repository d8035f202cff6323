// Package sample is the small corpus that is built into the program, so that
// every task runs without a download. A language model wrote and labelled its
// sentences: scores on it show that a system works, and nothing more.
package sample

import (
	"embed"
	"io/fs"
)

//go:generate go run ./generate

//go:embed files
var files embed.FS

// FS returns the sample's files, such as "chunks/train.txt" and "text.txt".
func FS() fs.FS {
	root, _ := fs.Sub(files, "files") // fails only for a malformed name
	return root
}
