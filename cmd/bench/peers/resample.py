"""10,000 paired resamples of the difference in F1, vectorised in SciPy."""

import numpy as np
from scipy import stats

import job

counts = np.loadtxt(job.path("counts.txt"), ndmin=2)
# A sentence's numerator and denominator travel as one number, so that SciPy moves
# half as much. Their sums stay exact.
SHIFT = 2.0**24
a, b = (counts[:, k] * SHIFT + counts[:, k + 1] for k in (0, 2))


def f1(x, axis):
    numerator, denominator = np.divmod(x.sum(axis), SHIFT)
    return numerator / denominator


def difference(x, y, axis):
    return f1(x, axis) - f1(y, axis)


options = dict(n_resamples=10000, batch=100, vectorized=True, rng=1)
with job.Clock() as clock:
    if job.args == ["test"]:
        quality = "p %.3f" % stats.permutation_test((a, b), difference, permutation_type="samples", **options).pvalue
    else:
        low, high = stats.bootstrap((a, b), difference, paired=True, method="percentile", **options).confidence_interval
        quality = "[%.2f, %.2f]" % (100 * low, 100 * high)
job.report(clock, quality)
