"""A product of matrices in NumPy on OpenBLAS: `M K N REPEATS BYTES`, with a process on each core."""

import multiprocessing
import time

import numpy as np
from threadpoolctl import threadpool_limits

import job

m, k, n, repeats, size = map(int, job.args)
repeats = max(1, int(repeats * job.scale))
fork = multiprocessing.get_context("fork")
ready = fork.Barrier(job.cores)


def times(m, k, n):
    a, b, c = (np.full(shape, 0.01, f"f{size}") for shape in ((m, k), (k, n), (m, n)))
    ready.wait()
    start, cpu = time.perf_counter(), time.process_time()
    for _ in range(repeats):
        np.dot(a, b, c)
    return np.array([time.perf_counter() - start, time.process_time() - cpu])


def work(_):
    """Python's own cost of a call, which is that of a tiny product, is left out."""
    return times(m, k, n) - times(min(m, 2), 2, min(n, 2))


with threadpool_limits(1), fork.Pool(job.cores) as pool:
    seconds, cpu = zip(*pool.map(work, range(job.cores), 1))
clock = job.Clock()
clock.seconds, clock.cpu = max(seconds), sum(cpu)
job.report(clock, f"{2 * m * k * n * repeats * job.cores / clock.seconds / 1e9:.1f} GFLOP/s")
