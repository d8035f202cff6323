package metrics

// ScoredNote starts the note of a run that says what its figures count, where the
// data decides that: spans or tokens, and which set of tags. Captions repeat it.
const ScoredNote = "What is scored: "
