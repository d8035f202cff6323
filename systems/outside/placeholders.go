package outside

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"reprise/systems/task"
)

// A role is one of the three things that a command can be for.
type role struct {
	key      string   // the setting that holds the command
	required []string // placeholders
	optional []string
	example  string
}

var (
	fitAndPredict = role{
		key: "command", required: []string{"test", "predictions"}, optional: []string{"train", "dev", "settings", "lexicon", "seed"},
		example: `["python3", "mine.py", "{train}", "{test}", "{predictions}"]`,
	}
	fitting = role{
		key: "fit", required: []string{"model"}, optional: []string{"train", "dev", "settings", "lexicon", "seed"},
		example: `["python3", "mine.py", "fit", "{train}", "{dev}", "{model}"]`,
	}
	predicting = role{
		key: "predict", required: []string{"model", "test", "predictions"}, optional: []string{"settings", "lexicon", "seed"},
		example: `["python3", "mine.py", "predict", "{model}", "{test}", "{predictions}"]`,
	}
)

// placeholder matches {name}, and also {{name}}, which stands for the text {name}, and a
// shell's ${name}.
var placeholder = regexp.MustCompile(`\{\{[A-Za-z_][\w.]*\}\}|\$?\{(options\.[^{}]+|[A-Za-z_][\w.]*)\}`)

// placeholdersIn returns the names of a command's placeholders.
func placeholdersIn(words []string) []string {
	var names []string
	for _, word := range words {
		for _, match := range placeholder.FindAllStringSubmatch(word, -1) {
			if match[1] != "" && match[0][0] != '$' {
				names = append(names, match[1])
			}
		}
	}
	return names
}

// fill replaces the placeholders of each word by their values, in one pass, so that braces
// within a value stay as they are.
func fill(words []string, values map[string]string) []string {
	filled := make([]string, len(words))
	for i, word := range words {
		filled[i] = placeholder.ReplaceAllStringFunc(word, func(match string) string {
			name := match[1 : len(match)-1]
			if strings.HasPrefix(match, "{{") {
				return name
			}
			if value, ok := values[name]; ok {
				return value
			}
			return match
		})
	}
	return filled
}

// checkPlaceholders refuses a command that lacks a placeholder, or has one that would
// never be filled in.
func (r role) checkPlaceholders(words []string, options task.Options) error {
	known := slices.Concat(r.required, r.optional)
	for _, o := range options {
		known = append(known, "options."+o.Key)
	}
	used := placeholdersIn(words)
	for _, name := range used {
		switch {
		case slices.Contains(known, name):
		case strings.HasPrefix(name, "options."):
			return &task.SettingError{Key: r.key, Found: name, Message: name + " is not set", Choices: known}
		default:
			message := "{" + name + "} is no placeholder of " + r.key + " (to pass the braces on, write {{" + name + "}})"
			return &task.SettingError{Key: r.key, Found: name, Message: message, Choices: known}
		}
	}
	for _, name := range r.required {
		if !slices.Contains(used, name) {
			return task.Errorf(r.key, "the command must say where {%s} goes, as in %s", name, r.example)
		}
	}
	return nil
}

// checkTold refuses an option that never reaches the program, since a sweep over it would
// be a sham.
func checkTold(options task.Options, words []string) error {
	for _, o := range options {
		if !isTold(o, words) {
			return task.Errorf("options."+o.Key, "the program is never told this option; put {settings} or {options.%s} in the command", o.Key)
		}
	}
	return nil
}

func isTold(o task.Option, words []string) bool {
	used := placeholdersIn(words)
	return slices.Contains(used, "settings") || slices.Contains(used, "options."+o.Key)
}

// optionValues returns the value of each placeholder {options.NAME}. A text loses its quotes.
func optionValues(options task.Options) map[string]string {
	values := map[string]string{}
	for _, o := range options {
		var text string
		if json.Unmarshal([]byte(o.JSON), &text) != nil {
			text = o.JSON
		}
		values["options."+o.Key] = text
	}
	return values
}

// optionTexts returns the texts in the options that a command is told, also within lists.
func optionTexts(options task.Options, words []string) []string {
	var texts []string
	for _, o := range options {
		if !isTold(o, words) {
			continue
		}
		decoder := json.NewDecoder(strings.NewReader(o.JSON))
		for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
			if text, ok := token.(string); ok {
				texts = append(texts, text)
			}
		}
	}
	return texts
}
