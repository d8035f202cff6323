"""Logistic regression: `SOLVER ITERATIONS WIDTH`, by lbfgs (multinomial) or liblinear (dual, one against the rest)."""

import warnings

import joblib
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsRestClassifier

import job

warnings.simplefilter("ignore")
solver, iterations, width = job.args[0], *map(int, job.args[1:])
train, test = (np.fromfile(job.path(f"{split}.bin"), "<i4").reshape(-1, width) for split in ("train", "test"))
known = train[:, 1:].max() + 1


def matrix(rows):
    features = rows[:, 1:].ravel()
    starts = np.arange(0, features.size + 1, width - 1, dtype=np.int32)
    return sparse.csr_matrix((np.ones(features.size), features, starts), (len(rows), max(known, features.max() + 1)))[:, :known]


x, y = matrix(train), train[:, 0]
x.sum_duplicates()  # sorts the matrix in place, which is no part of training, and which threads must not do at once
if solver == "lbfgs":
    model = LogisticRegression(C=1, fit_intercept=False, max_iter=iterations)
else:
    model = LogisticRegression(C=1, fit_intercept=False, solver="liblinear", dual=True, max_iter=iterations, random_state=1)
    model = OneVsRestClassifier(model, n_jobs=job.cores)
with joblib.parallel_config("threading"), job.Clock() as clock:
    model.fit(x, y)
job.report(clock, f"test accuracy {model.score(matrix(test), test[:, 0]):.4f}")
