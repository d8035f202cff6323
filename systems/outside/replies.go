package outside

import (
	"strconv"
	"strings"

	"reprise/data"
	"reprise/data/records"
)

// A reply is an answer as a file gives it, before it is checked.
type reply struct {
	ID records.Scalar `json:"id"`
	answerJSON
	Items []reply `json:"items"` // if the line is a whole sentence
}

// readReplies calls each with every reply of a file and its line.
func readReplies(f data.File, each func(line int, r reply) error) error {
	isJSON, err := records.IsJSON(f)
	if err != nil {
		return err
	}
	if !isJSON {
		return readRows(f, each)
	}
	return f.Lines(func(number int, line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		r, err := records.DecodeLine[reply](f, number, line)
		if err != nil {
			return err
		}
		if r.Items == nil {
			return each(number, r)
		}
		for _, item := range r.Items {
			if err := each(number, item); err != nil {
				return err
			}
		}
		return nil
	})
}

func readRows(f data.File, each func(line int, r reply) error) error {
	rows, err := records.Read(f, records.Column{Name: "id"}, records.Column{Name: "label"},
		records.Column{Name: "head", Optional: true, Sparse: true}, records.Column{Name: "confidence", Optional: true, Sparse: true})
	if err != nil {
		return err
	}
	for _, row := range rows {
		id, label, head, confidence := row.Values[0], row.Values[1], row.Values[2], row.Values[3]
		r := reply{ID: records.Scalar(id), answerJSON: answerJSON{Label: records.Scalar(label)}}
		if head != "" {
			n, err := strconv.Atoi(head)
			if err != nil {
				return f.Errorf(row.Line, "found the head %q; give a token's number, or 0 for the root", head)
			}
			r.Head = &n
		}
		if confidence != "" {
			// A probability has no thousands, so a comma in it is the decimal mark.
			if r.Confidence, err = strconv.ParseFloat(strings.Replace(confidence, ",", ".", 1), 64); err != nil {
				return f.Errorf(row.Line, "found the confidence %q; give a number from 0 to 1", confidence)
			}
		}
		if err := each(row.Line, r); err != nil {
			return err
		}
	}
	return nil
}
