package task

// Dir is the type of a field that the runner sets to the absolute path of the
// experiment file's folder. It is no key of the file. Tag it `key:"-"`, so that
// moving the folder retrains nothing.
type Dir string

// Options is the type of a setting that takes any keys beneath it, such as
// options.depth, for a program whose settings reprise does not know. Each can be
// searched or varied like any other key. The options are sorted by key.
type Options []Option

// An Option is one such key, without the prefix, and its value as JSON.
type Option struct {
	Key  string
	JSON string
}

// Path is the type of a setting that names a file or a folder which the model opens for
// itself. The runner makes it absolute and does not read it, so tag it `key:"-"`.
type Path string
