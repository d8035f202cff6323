// Package words learns, from text without labels, what other systems know about
// words: [Vectors] and [Clusters]. Both can be read from a user's file instead.
//
// A model nests [VectorSettings] as "vectors" or [ClusterSettings] as "clusters",
// and calls Declare while it is prepared. The steps are:
//
//	corpus or file ─► training text ─► learner ─► vectors or clusters
//	                       ▲
//	               evaluation corpus
//
// The evaluation corpus's sentences are taken out of the training text (see
// [Overlap]), so nothing is learnt from a sentence that is scored. Each step
// holds only the settings that it reads, and is shared by all who agree on them.
//
// A [Source] gives the tokens of a sentence their vectors, whether from a [Table] of
// those or from an encoder.
package words
