package framenet

import (
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/tree"
)

// readParses reads every *.all.lemma.tags file of a corpus, by name.
func readParses(source data.Source) ([]data.Sentence, error) {
	names, _ := fs.Glob(source.FS, "[^.]*.all.lemma.tags")
	if len(names) == 0 {
		return nil, source.File(".").Errorf(0, "found no file named *.all.lemma.tags; fetch the published parses")
	}
	var parses []data.Sentence
	for _, name := range names {
		more, err := readParseFile(source.File(name))
		if err != nil {
			return nil, err
		}
		parses = append(parses, more...)
	}
	return parses, nil
}

// readParseFile does without File.Lines, which refuses the invalid UTF-8 that
// two lemmas of the published files have.
func readParseFile(file data.File) ([]data.Sentence, error) {
	r, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	content, err := io.ReadAll(r)
	if err != nil {
		return nil, file.Errorf(0, "the file is cut off or damaged: %v", err)
	}
	var parses []data.Sentence
	number := 0
	for line := range strings.Lines(strings.ToValidUTF8(string(content), "\ufffd")) {
		number++
		line = strings.Trim(line, "\ufeff \t\r\n")
		if line == "" {
			continue
		}
		s, err := readParse(file, number, strings.Split(line, "\t"))
		if err != nil {
			return nil, err
		}
		parses = append(parses, s)
	}
	return parses, nil
}

var brackets = strings.NewReplacer("-LRB-", "(", "-RRB-", ")", "-LSB-", "[", "-RSB-", "]", "-LCB-", "{", "-RCB-", "}")

// readParse reads a line: the number of tokens, and then their forms, tags,
// relations, heads, entity tags and lemmas.
func readParse(file data.File, line int, fields []string) (data.Sentence, error) {
	n, err := strconv.Atoi(fields[0])
	if err != nil || n < 1 || n > data.MaxSentenceTokens {
		return data.Sentence{}, file.Errorf(line, "the line begins with %.40q; expected a number of tokens from 1 to %d, and a tab", fields[0], data.MaxSentenceTokens)
	}
	if len(fields) != 1+6*n {
		return data.Sentence{}, file.Errorf(line, "found %d fields; %d tokens need %d, separated by tabs", len(fields), n, 1+6*n)
	}
	column := func(k int) []string { return slices.Clip(fields[1+k*n : 1+(k+1)*n]) }
	s := data.Sentence{Forms: column(0), Tags: column(1), Relations: column(2), Heads: make([]int, n), Lemmas: column(5)}
	for i, field := range column(3) {
		head, err := strconv.Atoi(field)
		if err != nil || head < 0 || head > n {
			return data.Sentence{}, file.Errorf(line, "the head of token %d is %q; expected a number from 0 to %d", i+1, field, n)
		}
		s.Heads[i] = head - 1
		if head == 0 {
			s.Relations[i] = "root"
		}
		if form := brackets.Replace(s.Forms[i]); form != s.Forms[i] {
			s.Forms[i], s.Lemmas[i] = form, strings.ToLower(form)
		}
	}
	if fault := tree.Check(s.Heads); fault != nil {
		return data.Sentence{}, file.Errorf(line, "%s", fault.Message)
	}
	return s, nil
}
