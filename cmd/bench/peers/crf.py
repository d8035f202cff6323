"""CRFsuite: `train L1 L2 ITERATIONS` or `tag`, with the templates of templates.txt."""

import itertools
import multiprocessing
import re
import time

import pycrfsuite

import job

COLUMNS = {"form": 0, "tag": 1}
with open(job.path("templates.txt")) as f:
    TEMPLATES = [
        [(COLUMNS[column], int(offset)) for column, offset in re.findall(r"(\w+)\[(-?\d+)\]", line)]
        for line in f
        if line.strip() != "edges"
    ]


def sentences(name):
    """Each sentence as its columns, of which the last holds the labels."""
    with open(job.path(name)) as f:
        for blank, lines in itertools.groupby(f, str.isspace):
            if not blank:
                yield list(zip(*map(str.split, lines)))


def attributes(columns):
    n = len(columns[0])
    items = [[] for _ in range(n)]
    for number, terms in enumerate(TEMPLATES):
        offsets = [0] + [offset for _, offset in terms]
        start, end = -min(offsets), n - max(offsets)
        if start < end:
            shifted = (columns[c][start + offset : end + offset] for c, offset in terms)
            for item, values in zip(items[start:end], zip(itertools.repeat(str(number)), *shifted)):
                item.append(" ".join(values))
    items[0].append("first")
    items[-1].append("last")
    return items


def train(l1, l2, iterations):
    trainer = pycrfsuite.Trainer(verbose=False)
    for columns in sentences("train.txt"):
        trainer.append(attributes(columns), columns[-1])
    trainer.set_params({"c1": float(l1), "c2": float(l2), "max_iterations": int(iterations)})
    with job.Clock() as clock:
        trainer.train(job.path("crfsuite.model"))
    last = trainer.logparser.last_iteration
    with open(job.path("objective.txt"), "w") as f:
        print(last["loss"], file=f)
    job.report(clock, f"objective {last['loss']:.2f} after {last['num']}")


def tag_share(share):
    tagger = pycrfsuite.Tagger()
    tagger.open(job.path("crfsuite.model"))
    right = total = inside = 0
    for columns in itertools.islice(sentences("train.txt"), share, None, job.cores):
        items = pycrfsuite.ItemSequence(attributes(columns))
        inside -= time.process_time()
        labels = tagger.tag(items)
        inside += time.process_time()
        right += sum(map(str.__eq__, labels, columns[-1]))
        total += len(labels)
    return right, total, inside


def tag():
    with job.Clock() as clock, multiprocessing.get_context("fork").Pool(job.cores) as pool:
        right, total, inside = map(sum, zip(*pool.map(tag_share, range(job.cores))))
    job.report(clock, f"accuracy {right / total:.4f}; {inside:.3f} CPU s in its tagger alone")


{"train": train, "tag": tag}[job.args[0]](*job.args[1:])
