package guess

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"reprise/data"
)

// splits are the paths of a data set's files. Only train is always there.
type splits struct {
	name             string // of the data set
	train, dev, test string
	devAsTrain       bool // there is no training file, so the dev file stands in for it
}

// splitWord finds the word that names a file's split, as in en_ewt-ud-dev.conllu.
var splitWord = regexp.MustCompile(`(?i)^(.*[^\pL]|)(train(?:ing)?|dev(?:el(?:opment)?)?|val(?:id(?:ation)?)?|test(?:ing|a|b)?)([^\pL].*|)$`)

// A fileName is cut around the word that names its split.
type fileName struct{ before, split, after string }

func parseName(name string) (parsed fileName, ok bool) {
	match := splitWord.FindStringSubmatch(name)
	if match == nil {
		return fileName{}, false
	}
	parsed = fileName{match[1], data.Dev, match[3]}
	switch word := strings.ToLower(match[2]); {
	case strings.HasPrefix(word, data.Train):
		parsed.split = data.Train
	case strings.HasPrefix(word, data.Test) && word != "testa": // CoNLL-2003 calls its dev file testa
		parsed.split = data.Test
	}
	return parsed, true
}

// findSplits returns the files whose names differ from the given file's in their
// split alone. Given a folder, it returns the one such family that is there.
func findSplits(path string) (splits, error) {
	info, err := os.Stat(path)
	if err != nil {
		return splits{}, err
	}
	if info.IsDir() {
		return splitsInFolder(path)
	}
	folder, base := filepath.Split(path)
	alone := splits{name: stem(base), train: path}
	given, ok := parseName(base)
	if !ok {
		return alone, nil
	}
	families, err := familiesIn(filepath.Clean(folder))
	if err != nil {
		return splits{}, err
	}
	family := families[fileName{before: given.before, after: given.after}]
	family[given.split] = path
	if found := splitsOf(family, given); found.train != "" {
		return found, nil
	}
	return alone, nil
}

func splitsInFolder(folder string) (splits, error) {
	families, err := familiesIn(folder)
	if err != nil {
		return splits{}, err
	}
	var usable []splits
	for name, family := range families {
		if found := splitsOf(family, name); found.train != "" {
			usable = append(usable, found)
		}
	}
	if len(usable) != 1 {
		return splits{}, fmt.Errorf("%s has %d sets of files with train or dev in their names; "+
			"name the training file itself", folder, len(usable))
	}
	return usable[0], nil
}

// familiesIn returns the path of each split, by what else is in the files' names.
func familiesIn(folder string) (map[fileName]map[string]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	families := map[fileName]map[string]string{}
	for _, entry := range entries {
		name, ok := parseName(entry.Name())
		if !ok || entry.IsDir() {
			continue
		}
		key := fileName{before: name.before, after: name.after}
		if families[key] == nil {
			families[key] = map[string]string{}
		}
		families[key][name.split] = filepath.Join(folder, entry.Name())
	}
	return families, nil
}

func splitsOf(family map[string]string, name fileName) splits {
	s := splits{train: family[data.Train], dev: family[data.Dev], test: family[data.Test]}
	if s.train == "" {
		s.train, s.dev, s.devAsTrain = s.dev, "", true
	}
	s.name = strings.Trim(name.before, "-_. ")
	if s.name == "" {
		folder, _ := filepath.Abs(filepath.Dir(s.train)) // at worst the name is plainer
		s.name = strings.Trim(filepath.Base(folder), `/\.`)
	}
	return s
}

// stem returns a file's name without its extensions.
func stem(base string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(base, "."), ".")
	return name
}
