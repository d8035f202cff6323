package transformer

import (
	"embed"
	"io/fs"

	"reprise/systems/outside"
	"reprise/systems/task"
)

//go:embed python/encode.py python/pieces.py
var encodingScripts embed.FS

// EncodingTool returns the program that gives words their vectors from the encoder, with
// the placeholders {sentences}, {vectors}, {layers} and {cores}.
func (e Encoder) EncodingTool(plan *task.Plan, precision string) (outside.Tool, error) {
	scripts, err := fs.Sub(encodingScripts, "python")
	own := outside.File{Program: plan.Program("the encoder's Python program", digestOfScripts(encodingScripts))}
	line := outside.Line{
		Executable: e.Python,
		Words:      []string{"python", "{scripts}/encode.py", "{sentences}", "{vectors}", "{layers}", "{cores}", e.Source, e.Revision, precision},
		Files:      append([]outside.File{own}, e.Files...),
	}
	return outside.Tool{Line: line, Scripts: scripts}, err
}
