package metrics

import "math"

// A Summary is a way to make one figure from the counts of all the classes.
// Each agrees with scikit-learn.
type Summary string

// The summaries. The means run over the classes that were annotated or predicted,
// and count an undefined ratio as zero.
const (
	Mean         Summary = "mean"
	WeightedMean Summary = "weighted mean" // by the gold support
	Correlation  Summary = "correlation"   // of the gold and the predicted labels
)

// OfClasses returns a metric that has a summary. It reads the counts Matched,
// Predicted and Gold, and is NaN if they are all zero.
func (m Metric) OfClasses(classes []Counts) float64 {
	if m.Summary == Correlation {
		return correlation(classes)
	}
	var sum, weights float64
	for i := range classes {
		c := &classes[i]
		if c.Gold+c.Predicted == 0 {
			continue
		}
		weight := 1.0
		if m.Summary == WeightedMean {
			weight = c.Gold
		}
		weights += weight
		if denominator := c.weighted(&m.Denominator); denominator != 0 {
			sum += float64(weight * (c.weighted(&m.Numerator) / denominator))
		}
	}
	return sum / weights
}

// correlation is Matthews' coefficient for any number of classes (Gorodkin 2004).
// With n items of which c are right, and t and p the counts of each class's gold
// and predicted labels, it is
//
//	(cn − Σtp) / √((n² − Σt²)(n² − Σp²))
//
// and zero if either side always has the same label.
func correlation(classes []Counts) float64 {
	var n, right, tp, tt, pp float64
	for _, c := range classes {
		n += c.Gold
		right += c.Matched
		tp += float64(c.Gold * c.Predicted)
		tt += float64(c.Gold * c.Gold)
		pp += float64(c.Predicted * c.Predicted)
	}
	if n == 0 {
		return math.NaN()
	}
	variances := (float64(n*n) - tt) * (float64(n*n) - pp)
	if variances == 0 {
		return 0
	}
	return (float64(right*n) - tp) / math.Sqrt(variances)
}
