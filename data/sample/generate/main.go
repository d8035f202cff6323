// Generate derives every file of the sample from the sentences in ../source,
// each of which is written once, in brackets:
//
//	[s:Buyer The old~ farmer] bought [o:Goods a cow [rel+ that limped]] .
//
// A bracket opens with the UD relation of its phrase; s, o, rel and p stand for
// nsubj, obj, acl:relcl and a prepositional phrase. The head of a phrase is its
// main verb, or else its last content word, or the word marked with ^. The other
// bare words depend on the head as their tags imply.
//
// A word takes its tag from source/words.txt or from its ending, unless /TAG
// follows it. P:, O: and L: start the name of a person, an organisation and a
// location, with _ for its spaces. After a word or a relation, + marks a
// restrictive modifier, ~ a non-restrictive one, and :Role a role of the target
// that it depends on. Every verb of source/frames.txt is a target. @Frame chooses
// among its frames, and <Role gives a role to its understood subject, or to the
// noun that its clause modifies.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"reprise/data"
)

func main() {
	files, err := generate("source")
	if err != nil {
		log.Fatal(err)
	}
	for name, content := range files {
		path := filepath.Join("files", name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content.Bytes(), 0o644)); err != nil {
			log.Fatal(err)
		}
	}
}

// An output holds the generated files by name.
type output map[string]*bytes.Buffer

func (o output) file(name string) *bytes.Buffer {
	if o[name] == nil {
		o[name] = new(bytes.Buffer)
	}
	return o[name]
}

var genres = []string{"news", "review", "letter", "guide"}

func generate(source string) (output, error) {
	words, err := readWords(data.File{Path: filepath.Join(source, "words.txt")})
	if err != nil {
		return nil, err
	}
	frames, err := readFrames(data.File{Path: filepath.Join(source, "frames.txt")})
	if err != nil {
		return nil, err
	}
	out := output{}
	frames.writeFrames(out.file("frames/lexicon.txt"))
	frames.writeRolesets(out.file("propbank/lexicon.txt"))

	var faults []error
	for _, genre := range genres {
		file := data.File{Path: filepath.Join(source, genre+".txt")}
		var at place
		err := eachLine(file, func(number int, line string) error {
			if header, ok := strings.CutPrefix(line, "= "); ok {
				document, split, _ := strings.Cut(header, " ")
				at = place{genre: genre, document: document, split: split}
				return nil
			}
			at.number++
			s, err := parse(line, words)
			if err == nil {
				err = out.add(at, s, frames)
			}
			if err != nil {
				faults = append(faults, file.Errorf(number, "%v", err))
			}
			return nil
		})
		faults = append(faults, err)
	}
	err = eachLine(data.File{Path: filepath.Join(source, "unlabelled.txt")}, func(_ int, line string) error {
		fmt.Fprintln(out.file("text.txt"), line)
		return nil
	})
	return out, errors.Join(append(faults, err)...)
}

// eachLine reads a source file without its blank lines and comments.
func eachLine(file data.File, each func(number int, line string) error) error {
	return file.Lines(func(number int, line string) error {
		if line == "" || line[0] == '#' {
			return nil
		}
		return each(number, line)
	})
}

// A place says where a sentence stands in the sample.
type place struct {
	genre, document, split string
	number                 int // in the document, from 1
}

func (p place) id() string { return fmt.Sprintf("%s-%d", p.document, p.number) }

// add appends a sentence to the file of each format.
func (o output) add(at place, s sentence, frames lexicon) error {
	targets, err := frames.targets(s)
	if err != nil {
		return err
	}
	var framed, numbered []string
	for _, t := range targets {
		framed = append(framed, t.asFrame())
		if t.unit.roleset != "" {
			numbered = append(numbered, t.asRoleset(s))
		}
	}
	writeCoNLLU(o.file("treebank/"+at.split+".conllu"), at, s, nil)
	writeCoNLLU(o.file("frames/"+at.split+".txt"), at, s, framed)
	writeCoNLLU(o.file("propbank/"+at.split+".txt"), at, s, numbered)
	writeColumns(o.file("chunks/"+at.split+".txt"), at, s, s.chunks())
	writeColumns(o.file("entities/"+at.split+".txt"), at, s, s.entities())
	fmt.Fprintln(o.file("text.txt"), strings.Join(s.forms(), " "))
	return errors.Join(
		writeGenre(o.file("genres/"+at.split+".csv"), at, s),
		writeCoNLL2009(o.file("restrictiveness/"+at.split+".txt"), s),
	)
}
