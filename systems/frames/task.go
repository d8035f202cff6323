// Package frames identifies the frame that a target evokes, as in "he runs the
// company" and "he runs a mile". It reproduces the systems of Hermann, Das,
// Weston and Ganchev (2014), for FrameNet's frames and PropBank's rolesets alike.
//
// An item is a target, and its Type is its lexical unit, such as "run.v". A unit
// that the lexicon or the training data has chooses among its own frames, and any
// other among all; see [Inventory]. Every learnt model reads the words at
// syntactic positions around the target, see [Context], either as they are or as
// word vectors, and is either log-linear or WSABIE. The exception is [Contextual],
// which reads a pretrained encoder's vectors.
package frames

import (
	"slices"

	"reprise/data"
	"reprise/metrics"
	"reprise/systems/frames/reading"
	"reprise/systems/syntax"
	"reprise/systems/task"
)

// Type returns the task with its models.
func Type() task.Type {
	return task.Type{
		Name:     "frames",
		Help:     "identify the FrameNet frame or PropBank roleset that a target evokes",
		Defaults: Defaults(),
		Metrics:  []metrics.Metric{metrics.Accuracy},
		Categories: []string{
			reading.Ambiguous, reading.AmbiguousInTraining, reading.Rare, reading.RareAmbiguous, reading.Unseen, reading.UnseenByDas,
		},
		Refit:     true,
		Citations: []string{Hermann2014},
		Models: []task.ModelType{
			task.NewModel[*Frequencies]("most_frequent",
				"the commonest frame of the target's lexical unit", MostFrequent{}),
			task.NewModel[*Classifier]("loglinear_words",
				"a log-linear model over the words of the context", DefaultLogLinearWords()),
			task.NewModel[*Classifier]("loglinear_embedding",
				"a log-linear model over the word vectors of the context", DefaultLogLinearEmbedding()),
			task.NewModel[*Ranker]("wsabie",
				"maps the word vectors of the context into one space with the frames", DefaultWSABIE(), weston2011),
			task.NewModel[*Ranker]("wsabie_words",
				"maps the words of the context into one space with the frames", DefaultWSABIEWords(), weston2011),
			task.NewModel[Inventory]("improved",
				"an ensemble of WSABIE and a log-linear model, with a richer context", DefaultImproved(), weston2011),
			task.NewModel[*Network]("encoder",
				"a small network over the target's vector from a pretrained encoder", DefaultContextual()),
		},
	}
}

// The values of the setting lexicon.
const (
	Full    = "full"
	Semafor = "semafor"
)

// Task is the settings of the task.
type Task struct {
	task.Files
	LexiconFile data.File `toml:"lexicon_file" help:"the frames, roles and lexical units of your own files; without it, only the training data's are known"`
	Lexicon     string    `toml:"lexicon" oneof:"full,semafor" help:"semafor treats a held-out unit as unseen unless FrameNet has examples of it or an earlier split has it"`
	Units       data.File `toml:"units" help:"your own list of lexical units: any other is left out of the lexicon and the training data"`
	syntax.Settings
}

// Defaults returns the task with the full lexicon and the corpus's own syntax.
func Defaults() Task { return Task{Lexicon: Full, Settings: syntax.Defaults()} }

// EditHeldOut implements [task.HeldOutEditor]. The SEMAFOR lexicon lacks no unit of the training
// data, so both lexicons can be served by one fitted model.
func (t Task) EditHeldOut(heldOut *data.Dataset) *data.Dataset {
	inLexicon := map[string]bool{}
	for _, frame := range heldOut.Lexicon.Frames {
		for _, unit := range frame.Units {
			inLexicon[unit.Name] = true
		}
	}
	edited := *heldOut
	edited.Sentences = reading.EditItems(heldOut.Sentences, func(item *data.Item) {
		switch at := slices.Index(item.Categories, reading.Unseen); {
		case at < 0:
		case t.Lexicon == Semafor:
			item.Unseen = true
		case inLexicon[item.Type]:
			item.Categories = slices.Concat(item.Categories[:at], item.Categories[at+1:])
		}
	})
	return &edited
}

// Cautions implements [task.Cautioner].
func (t Task) Cautions() []string {
	if t.Lexicon != Semafor {
		return nil
	}
	return []string{"The SEMAFOR lexicon is our reconstruction. We know of no release of the paper's list of its units."}
}

// Score implements [task.Task].
func (Task) Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error) {
	var outcomes []metrics.Outcome
	for i, s := range gold.Sentences {
		for k, item := range s.Items {
			if item.Unscored {
				continue
			}
			answer := answers[i][k]
			o := metrics.Outcome{
				Kind: metrics.Frame, Sentence: i, Item: k, Span: item.Span, Categories: item.Categories,
				Gold: s.Answers[k].Label, Predicted: answer.Label, Confidence: answer.Confidence,
				Counts: metrics.Counts{Gold: 1, Items: 1},
			}
			if o.Predicted != "" {
				o.Counts.Predicted = 1
			}
			if o.Predicted == o.Gold {
				o.Counts.Matched, o.Counts.Correct = 1, 1
			}
			outcomes = append(outcomes, o)
		}
	}
	return outcomes, nil
}

// Hermann2014 is the paper's BibTeX entry.
const Hermann2014 = `@inproceedings{hermann-etal-2014,
  author    = {Karl Moritz Hermann and Dipanjan Das and Jason Weston and Kuzman Ganchev},
  title     = {Semantic Frame Identification with Distributed Word Representations},
  booktitle = {Proceedings of ACL},
  year      = {2014}
}`

const weston2011 = `@inproceedings{weston-etal-2011,
  author    = {Jason Weston and Samy Bengio and Nicolas Usunier},
  title     = {{WSABIE}: Scaling Up to Large Vocabulary Image Annotation},
  booktitle = {Proceedings of IJCAI},
  year      = {2011}
}`
