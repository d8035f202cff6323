package task

// An Optional is a struct of settings, inside others, for a step that not every run has.
// The methods section of the page leaves these settings out if a system lacks the step.
type Optional interface {
	// StepName returns the name of the step, or the end of that name.
	StepName() string
}
