//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"reprise/data"
	"reprise/data/conllu"
)

// A tagger, or a tagger and a parser, is trained on the English Web Treebank. It is then
// applied to the dev split, and to a text of nine times that length. Our side is whole
// commands with the shipped settings, so training includes the word clusters.
func init() {
	for _, task := range []struct{ name, system string }{{"tagging", "crf"}, {"parsing", "arc_eager"}} {
		for _, peer := range []string{"UDPipe", "spaCy"} {
			name := task.name + "-" + strings.ToLower(peer)
			apply := func(text string, then *Case) *Case {
				return &Case{
					Name: name + "-apply-" + text, Peer: peer, Then: then,
					Script: "syntax.py", Args: []string{"apply", task.name, peer, text},
					Ours: func(j Job) (Measure, error) { return applySyntax(j, task.name, text) },
				}
			}
			register(Case{
				Name: name, Peer: peer, Then: apply("short", apply("long", nil)),
				Script: "syntax.py", Args: []string{"train", task.name, peer}, SerialPeer: true,
				Prepare: func(j Job) error { return writeTreebank(j, task.name, task.system) },
				Ours:    trainSyntax,
			})
		}
	}
}

// writeTreebank writes the splits, the texts that systems are applied to, and our experiment.
func writeTreebank(j Job, task, system string) error {
	source, err := j.Corpus("ud-ewt-2.7")
	if err != nil {
		return err
	}
	train, trainErr := conllu.Read(data.Train, source.File("en_ewt-ud-train.conllu"))
	dev, devErr := conllu.Read(data.Dev, source.File("en_ewt-ud-dev.conllu"))
	if err := cmp.Or(trainErr, devErr); err != nil {
		return err
	}
	const form = "task = %q\nsplit = \"dev\"\n[data]\ntrain = \"train.conllu\"\ndev = \"dev.conllu\"\n[system.%s]\n"
	return cmp.Or(
		writeSentences(j.Path("train.conllu"), train[:min(len(train), j.Scaled(len(train)))], true),
		writeSentences(j.Path("dev.conllu"), dev, true),
		writeSentences(j.Path("short.conllu"), dev, false),
		writeSentences(j.Path("long.conllu"), slices.Concat(dev, train), false),
		os.WriteFile(j.Path("syntax.toml"), fmt.Appendf(nil, form, task, system), 0o666),
	)
}

// writeSentences writes CoNLL-U. A word's Penn tag also stands in the column of universal
// tags, so that no tool learns a second set of tags.
func writeSentences(path string, sentences []data.Sentence, labelled bool) error {
	var text []byte
	for _, s := range sentences {
		text = fmt.Appendf(text, "# sent_id = %s\n", s.ID)
		for i, form := range s.Forms {
			labels := "_\t_\t_\t_\t_"
			if labelled {
				labels = fmt.Sprintf("%[1]s\t%[1]s\t_\t%d\t%s", s.Tags[i], s.Heads[i]+1, s.Relations[i])
			}
			text = fmt.Appendf(text, "%d\t%s\t_\t%s\t_\t_\n", i+1, form, labels)
		}
		text = append(text, '\n')
	}
	return os.WriteFile(path, text, 0o666)
}

func trainSyntax(j Job) (Measure, error) {
	m, _, err := j.TimeCommand("run", j.Path("syntax.toml"))
	m.Quality = "trained"
	return m, err
}

func applySyntax(j Job, task, text string) (Measure, error) {
	m, _, err := j.TimeCommand("predict", "syntax", j.Path(text+".conllu"))
	if err != nil {
		return m, err
	}
	scored, err := j.RunPeer(context.Background(), "syntax.py", "score", task)
	m.Quality = scored.Quality
	return m, err
}
