"""WSABIE's updates in NumPy on OpenBLAS: `WIDTH DIMENSIONS LABELS EPOCHS`, one fit on each core."""

import multiprocessing

import numpy as np
from scipy.linalg.blas import saxpy, sdot, sgemv, sger
from threadpoolctl import threadpool_limits

import job

RATE, MARGIN, DRAWS = 0.001, 1.0, 100
width, dimensions, label_count, epochs = map(int, job.args)
vectors = np.fromfile(job.path("vectors.bin"), "<f4").reshape(-1, width)
labels = np.fromfile(job.path("labels.bin"), "<i4").reshape(-1, 3).tolist()
uses = np.fromfile(job.path("uses.bin"), "<i4").reshape(-1, 3)
harmonic = np.concatenate([[0], np.cumsum(1 / np.arange(1, label_count))]).tolist()


def fit(seed):
    random = np.random.default_rng(seed)
    blocks = [np.zeros((dimensions, width), np.float32, order="F") for _ in range(uses[:, 1].max() + 1)]
    examples = [[] for _ in labels]
    for i, block, word in uses.tolist():
        examples[i].append((blocks[block], vectors[word]))
    frames = random.standard_normal((label_count, dimensions), np.float32)
    frames /= np.linalg.norm(frames, axis=1, keepdims=True)
    rows = list(frames)

    def violation(first, others, right, z, threshold, uniform):
        for n in range(min(others, DRAWS)):
            label = first + int(uniform[n] * others)
            row = rows[first + others if label == right else label]
            if (hinge := sdot(row, z) - threshold) > 0:
                return [(row, harmonic[others // (n + 1)], hinge)]
        return []

    def move(row, by, z):
        saxpy(z, row, a=by)
        if (square := sdot(row, row)) > 1:
            row *= square**-0.5

    for _ in range(epochs):
        loss = 0
        for i in random.permutation(len(labels)).tolist():
            first, count, right = labels[i]
            z = np.zeros(dimensions, np.float32)
            for block, vector in examples[i]:
                sgemv(1, block, vector, 1, z, overwrite_y=True)
            threshold, uniform = sdot(rows[right], z) - MARGIN, random.random(DRAWS + 2).tolist()
            found = violation(first, count - 1, right, z, threshold, uniform[DRAWS:])
            found += violation(0, label_count - 1, right, z, threshold, uniform)
            if not found:
                continue
            total = sum(weight for _, weight, _ in found)
            delta = RATE * total * rows[right]
            for row, weight, hinge in found:
                saxpy(row, delta, a=-RATE * weight)
                loss += weight * hinge
            for row, weight, _ in found:
                move(row, -RATE * weight, z)
            move(rows[right], RATE * total, z)
            for block, vector in examples[i]:
                sger(1, delta, vector, a=block, overwrite_a=True)
    return loss / len(labels)


with threadpool_limits(1), job.Clock() as clock, multiprocessing.get_context("fork").Pool(job.cores) as pool:
    losses = pool.map(fit, range(job.cores))
job.report(clock, f"loss {losses[0]:.2f} in epoch {epochs}")
