package guess

import (
	"path/filepath"
	"slices"
	"strconv"

	"reprise/data"
	"reprise/systems/task"
)

// usualNameFiles are where a data set often keeps the names of its labels.
var usualNameFiles = []string{"labels.txt", "label_names.txt", "classes.txt", "emotions.txt", "tags.txt"}

// nameNumbers looks beside the training file for the names of labels that are whole
// numbers. Without names it suggests the setting, with the given advice, and reports
// that they are lacking.
func (d *Draft) nameNumbers(train data.File, labels []string, advice string) (lacking bool) {
	var numbers []int
	for _, label := range labels {
		number, err := strconv.Atoi(label)
		if err != nil || number < 0 {
			return false
		}
		numbers = append(numbers, number)
	}
	if numbers == nil {
		return false
	}
	for _, name := range usualNameFiles {
		path := filepath.Join(filepath.Dir(train.Path), name)
		names, err := task.LabelNames{File: data.File{Path: path}}.Read()
		if err != nil {
			continue // there is no such file, or it is not a list of names
		}
		isNameless := func(number int) bool { return names[number] == "" }
		if !slices.ContainsFunc(numbers, isNameless) {
			d.labelFile = path
			return false
		}
		if slices.Min(numbers) == 1 && slices.Max(numbers) == len(names) && !isNameless(0) {
			list := []string{"unused"}
			for number := range len(names) {
				list = append(list, names[number])
			}
			d.set(line("label_names", list, "from "+name+"; the first name is that of 0, and the labels start at 1"))
			return false
		}
	}
	d.suggest(line("label_names", []string{"first", "second"}, advice))
	return true
}
