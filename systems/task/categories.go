package task

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"reprise/data"
	"reprise/metrics"
)

// SentenceCategories is the type of the setting sentence_categories. An entry is the
// key of a comment, such as "genre", or a source and a pattern:
//
//	"document = {genre}-*"
//
// The source is "document", "id" or the key of a comment. Each {name} in the pattern
// gives a category such as genre=news, and * matches any text.
type SentenceCategories []string

const categoriesKey = "sentence_categories"

// MaxSentenceCategories is the limit on the categories that one entry gives a split.
const MaxSentenceCategories = 1000

// A categoryRule is a parsed entry.
type categoryRule struct {
	source  string
	pattern *regexp.Regexp
	names   []string // of the pattern's groups
}

var patternPart = regexp.MustCompile(`\{[^{}]+\}|\*|[^{*]+|\{`)

func parseCategoryRule(entry string) (categoryRule, error) {
	source, pattern, hasPattern := strings.Cut(entry, "=")
	rule := categoryRule{source: strings.TrimSpace(source)}
	if !hasPattern {
		pattern = "{" + rule.source + "}"
	}
	expression := ""
	for _, part := range patternPart.FindAllString(strings.TrimSpace(pattern), -1) {
		switch {
		case part == "*":
			expression += ".*?"
		case len(part) > 2 && part[0] == '{':
			expression += "(.+?)"
			rule.names = append(rule.names, strings.TrimSpace(part[1:len(part)-1]))
		default:
			expression += regexp.QuoteMeta(part)
		}
	}
	var err error
	rule.pattern, err = regexp.Compile("(?s)^" + expression + "$")
	if err != nil || rule.source == "" || len(rule.names) == 0 || strings.ContainsAny(rule.source, "{}") {
		return rule, &SettingError{Key: categoriesKey, Found: entry, Message: fmt.Sprintf(
			`cannot read %q; write the key of a comment, such as "genre", or a source and a pattern, such as "document = {genre}-*"`, entry)}
	}
	return rule, nil
}

// Check returns a [SettingError] for the first entry that is malformed.
func (entries SentenceCategories) Check() error {
	for _, entry := range entries {
		if _, err := parseCategoryRule(entry); err != nil {
			return err
		}
	}
	return nil
}

// apply gives the sentences of a split their categories. It drops their comments, so
// that editing a comment trains nothing again. Every entry must match in the training
// split; another split may come from a source that lacks its comment.
func (entries SentenceCategories) apply(split string, sentences []data.Sentence) error {
	for _, entry := range entries {
		rule, err := parseCategoryRule(entry)
		if err != nil {
			return err
		}
		values := rule.values(sentences)
		found := map[string]bool{}
		for i, value := range values {
			for _, category := range rule.categories(value) {
				found[category] = true
				sentences[i].Categories = WithCategories(sentences[i].Categories, category)
			}
		}
		switch example := cmp.Or(values...); {
		case len(found) > MaxSentenceCategories:
			return Errorf(categoriesKey, `%q gives %d categories, and the limit is %d; pick out a part of %.80q, as in "%s = {genre}-*"`,
				entry, len(found), MaxSentenceCategories, example, rule.source)
		case len(found) > 0 || split != data.Train:
		case example == "":
			return Errorf(categoriesKey, `no training sentence has a %q; name "document", "id" or the key of a comment such as "# genre = news"`, rule.source)
		default:
			return Errorf(categoriesKey, "%q matches no training sentence; the first %s is %.80q", entry, rule.source, example)
		}
	}
	for i := range sentences {
		sentences[i].Comments = nil
	}
	return nil
}

// values returns what the rule's source has for each sentence. A comment that stands
// only at the starts of documents holds for the whole of each document.
func (r categoryRule) values(sentences []data.Sentence) []string {
	values := make([]string, len(sentences))
	continuesDocument := func(i int) bool {
		return i > 0 && sentences[i].Document != "" && sentences[i].Document == sentences[i-1].Document
	}
	ofDocuments := true
	for i := range sentences {
		values[i] = r.value(&sentences[i])
		if values[i] != "" && continuesDocument(i) {
			ofDocuments = false
		}
	}
	for i := range values {
		if ofDocuments && continuesDocument(i) {
			values[i] = values[i-1]
		}
	}
	return values
}

func (r categoryRule) value(s *data.Sentence) string {
	source := strings.ToLower(r.source)
	if source == "document" {
		return s.Document
	}
	isID := source == "id" || source == "sent_id"
	for _, comment := range slices.Concat(s.Comments, s.Fields) {
		name := strings.ToLower(comment.Name)
		if name == source || isID && name == "sent_id" {
			return comment.Value
		}
	}
	if isID {
		return s.ID
	}
	return ""
}

func (r categoryRule) categories(value string) []string {
	match := r.pattern.FindStringSubmatch(value)
	if match == nil {
		return nil
	}
	categories := make([]string, len(r.names))
	for i, name := range r.names {
		categories[i] = name + "=" + match[i+1]
	}
	return categories
}

// AddSentenceCategories puts each outcome row into the categories of its sentence.
func AddSentenceCategories(outcomes []metrics.Outcome, sentences []data.Sentence) {
	for i := range outcomes {
		row := &outcomes[i]
		row.Categories = WithCategories(row.Categories, sentences[row.Sentence].Categories...)
	}
}

// WithCategories adds those that a list lacks. It never writes to the list, which may be shared.
func WithCategories(list []string, categories ...string) []string {
	for _, category := range categories {
		if !slices.Contains(list, category) {
			list = append(slices.Clip(list), category)
		}
	}
	return list
}
