package template

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"reprise/data"
)

// A NumberError is a value that the function number cannot read.
type NumberError struct {
	Sentence            string
	Token               int // from 0
	Form, Column, Value string
}

func (e *NumberError) Error() string {
	return fmt.Sprintf("sentence %s, token %d: %s", e.Sentence, e.Token+1, e.Advice())
}

// Advice says what was found and what to do, but not where.
func (e *NumberError) Advice() string {
	return fmt.Sprintf("the column %s has %q, which a feature reads as a number; write a finite number with a decimal point, or _ for none", e.Column, e.Value)
}

// Numbers returns the settings whose features are the terms that read a column as
// a number. The settings must pass [Settings.Check].
func (s Settings) Numbers() (numbers Settings) {
	features, _, _ := s.parse()
	for _, t := range features {
		for _, term := range t.terms {
			if term.offset = 0; term.number && !slices.Contains(numbers.Features, term.String()) {
				numbers.Features = append(numbers.Features, term.String())
			}
		}
	}
	return numbers
}

// CheckValues returns a [NumberError] for the first value in the sentences' own
// columns that the features cannot read.
func (s Settings) CheckValues(sentences []data.Sentence) error {
	p, err := s.compile(Columns{})
	for i := 0; i < len(sentences) && err == nil; i++ {
		for k := 0; k < len(p.reals) && err == nil; k++ {
			_, err = numbers(&sentences[i], p.reals[k], sentences[i].Column(p.reals[k].column))
		}
	}
	return err
}

// numbers reads a column as real values, of which "_" is a missing one.
func numbers(s *data.Sentence, t term, values []string) ([][]float32, error) {
	vectors, flat := make([][]float32, len(values)), make([]float32, len(values))
	for i, text := range values {
		if text == "" || text == "_" {
			continue
		}
		value, err := strconv.ParseFloat(apply(t.functions, text), 32)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, &NumberError{s.ID, i, s.Forms[i], t.column, text}
		}
		flat[i], vectors[i] = float32(value), flat[i:i+1]
	}
	return vectors, nil
}
