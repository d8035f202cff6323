// Package roles finds the arguments of a target and the roles that they fill:
// full frame-semantic parsing for FrameNet, and semantic role labelling for
// PropBank, as in §4 of Hermann, Das, Weston and Ganchev (2014).
//
//	target ─► frame ─► candidate spans ─► a score for each role ─► the best set that
//	          (any model     (rules on         (log-linear)         meets the constraints
//	           of frames)     the tree)                              (package assign)
//
// The models of this task are those of package frames: each identifies the frame,
// and then hands over to the one role classifier. That classifier is trained on
// gold frames, so its settings are the task's, and its fit is shared by every
// frame model, seed, lexicon and scorer. The feature group "encoder" adds two networks,
// which depend on the seed; see [spanNetwork] and [tagger].
package roles

import (
	"slices"

	"reprise/data"
	"reprise/data/tree"
	"reprise/metrics"
	"reprise/systems/encoder"
	"reprise/systems/frames"
	"reprise/systems/task"
	"reprise/systems/words"
)

// Type returns the task with its models. Further frame models, such as a user's
// own, are given the role classifier too.
func Type(frameModels ...task.ModelType) task.Type {
	t := task.Type{
		Name:      "roles",
		Help:      "identify a target's frame, and then its arguments and their roles",
		Defaults:  Defaults(),
		Metrics:   []metrics.Metric{metrics.F1, metrics.Precision, metrics.Recall, metrics.CandidateRecall},
		Refit:     true,
		Citations: []string{frames.Hermann2014, xue2004, punyakanok2008, baker2007, carreras2005},
	}
	given := task.NewModel[task.Nothing](givenFrames, "the gold frame, which gold_frames = true hands over", Given{})
	for _, m := range slices.Concat(frames.Type().Models, frameModels, []task.ModelType{given}) {
		t.Models = append(t.Models, withArguments(m))
	}
	return t
}

// Task is the settings of the task.
type Task struct {
	frames.Task
	Scorer     string    `toml:"scorer" oneof:"auto,semeval,propbank,conll2005" help:"semeval and propbank score frames with their arguments, and conll2005 arguments alone; auto takes propbank for numbered roles, and otherwise semeval"`
	GoldFrames bool      `toml:"gold_frames" help:"hand each target's gold frame to the model given_frames"`
	Candidates []string  `toml:"candidates" oneof:"dependents,target,after_target,before_target,ancestors,copula,objects,runs,parts" help:"the rules that propose argument spans"`
	Arguments  Arguments `toml:"arguments"`
}

// Arguments are the settings of the role classifier.
type Arguments struct {
	Learning
	Bonus    float64               `toml:"bonus" min:"-10" max:"10" help:"added to the log-probability of every role before inference; more trades precision for recall"`
	Examples float64               `toml:"examples" min:"0" max:"10" help:"the weight of a second role model, which learns from FrameNet 1.7's annotated examples; 0 switches it off"`
	Clusters words.ClusterSettings `toml:"clusters"`
	Encoder  encoder.Settings      `toml:"encoder"`
	Network  encoder.Network       `toml:"network"`
	Networks
}

// Learning holds the settings that the fit reads.
type Learning struct {
	Features      []string `toml:"features" oneof:"words,bag_of_words,tags,bag_of_tags,clusters,path,voice,target_children,position,missing_subject,valence,content,boundaries,distance,encoder" help:"the groups of features; those up to missing_subject are the paper's Table 1, and encoder adds a network over a pretrained encoder's vectors"`
	GoldSpans     bool     `toml:"gold_spans" help:"also train on the gold spans that no rule proposes"`
	Continuations bool     `toml:"continuations" help:"label the later pieces of a FrameNet role as its continuation, as PropBank does, so that a core role can have several"`
	L2            float64  `toml:"l2" above:"0" help:"the strength of L2 regularisation, which the paper calls C"`
	MaxIterations int      `toml:"max_iterations" min:"1" help:"the maximum number of iterations of L-BFGS"`
	Tolerance     float64  `toml:"tolerance" above:"0" max:"1" help:"stop once ten iterations lower the objective by less than this share"`
}

// Defaults returns the paper's classifier, with candidates that suit FrameNet and
// PropBank on any kind of tree.
func Defaults() Task {
	return Task{
		Task: frames.Defaults(), Scorer: Auto,
		Candidates: []string{"dependents", "target", "after_target", "before_target", "ancestors", "copula", "objects"},
		Arguments: Arguments{
			Learning: Learning{Features: groupNames(table1), GoldSpans: true, L2: 1, MaxIterations: 500, Tolerance: 1e-3},
			Clusters: words.DefaultClusters(),
			Encoder:  encoder.Defaults(),
			Network:  encoder.Network{Hidden: 128, Epochs: 5, Batch: 1000, LearningRate: 0.001, Dropout: 0.2},
			Networks: Networks{NetworkWeight: 0.8, Tagger: true, TaggerWeight: 0.3},
		},
	}
}

// rules returns the candidate rules as a set, since their order changes nothing.
func (t Task) rules() []tree.Rule {
	var rules []tree.Rule
	for _, name := range asSet(t.Candidates) {
		rules = append(rules, tree.Rule(name))
	}
	return rules
}

func asSet(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// EditHeldOut implements [task.HeldOutEditor].
func (t Task) EditHeldOut(heldOut *data.Dataset) *data.Dataset {
	edited := t.Task.EditHeldOut(heldOut)
	if !t.GoldFrames {
		return edited
	}
	given := *edited
	given.Sentences = slices.Clone(edited.Sentences)
	for i := range given.Sentences {
		s := &given.Sentences[i]
		s.Items = slices.Clone(s.Items)
		for k, answer := range s.Answers {
			s.Items[k].Given = answer.Label
		}
	}
	return &given
}

// Cautions implements [task.Cautioner].
func (t Task) Cautions() []string {
	cautions := t.Task.Cautions()
	if t.GoldFrames {
		cautions = []string{"Given the gold frames, so only the arguments are predicted."}
	}
	if t.Arguments.Examples > 0 {
		cautions = append(cautions, "Learns roles from extra labelled data: FrameNet 1.7's examples, less the sentences of this corpus.")
	}
	return cautions
}

// Score implements [task.Task].
func (t Task) Score(gold *data.Dataset, answers [][]data.Answer) ([]metrics.Outcome, error) {
	c := scorer{name: t.Scorer, lexicon: gold.Lexicon, rules: t.rules()}
	if c.name == Auto {
		c.name = SemEval
		if isPropBank(gold) {
			c.name = PropBank
		}
	}
	return c.score(gold, answers), nil
}

const (
	xue2004 = `@inproceedings{xue-palmer-2004,
  author    = {Nianwen Xue and Martha Palmer},
  title     = {Calibrating Features for Semantic Role Labeling},
  booktitle = {Proceedings of EMNLP},
  year      = {2004}
}`
	punyakanok2008 = `@article{punyakanok-etal-2008,
  author  = {Vasin Punyakanok and Dan Roth and Wen-tau Yih},
  title   = {The Importance of Syntactic Parsing and Inference in Semantic Role Labeling},
  journal = {Computational Linguistics},
  volume  = {34},
  number  = {2},
  year    = {2008}
}`
	baker2007 = `@inproceedings{baker-etal-2007,
  author    = {Collin Baker and Michael Ellsworth and Katrin Erk},
  title     = {{SemEval}-2007 Task 19: Frame Semantic Structure Extraction},
  booktitle = {Proceedings of SemEval},
  year      = {2007}
}`
	carreras2005 = `@inproceedings{carreras-marquez-2005,
  author    = {Xavier Carreras and Llu{\'\i}s M{\` + "`" + `a}rquez},
  title     = {Introduction to the {CoNLL}-2005 Shared Task: Semantic Role Labeling},
  booktitle = {Proceedings of CoNLL},
  year      = {2005}
}`
)
