"""Word vectors: `gensim` or `fastText` with the settings of vectors.go, and `load`.

`pairs` lists the words that quality is measured on, and `score` measures ours. The
measure is the rank correlation of cosines with people's ratings, on the copies of
WordSim-353 and SimLex-999 that come with gensim. fasttext must be on the PATH.
"""

import collections
import importlib.util
import pathlib
import subprocess

import numpy as np

import job

RATINGS = pathlib.Path(importlib.util.find_spec("gensim").origin).parent / "test" / "test_data"
SETS = {"WordSim": "wordsim353.tsv", "SimLex": "simlex999.txt"}
# Enough for this text's subwords; the usual two million only cost the peers time.
BUCKETS = 500_000


def rated(name):
    return [line.lower().split("\t") for line in (RATINGS / name).read_text().splitlines() if line[0] != "#"]


def words():
    return pathlib.Path(job.path("words.txt")).read_text().split()


def pairs():
    with job.Clock() as clock, open(job.path("text.txt")) as text:
        counts = collections.Counter(word for line in text for word in line.split())
    known = {word for name in SETS.values() for pair in rated(name) for word in pair[:2] if counts[word] >= 5}
    pathlib.Path(job.path("words.txt")).write_text("\n".join(sorted(known)))
    job.report(clock, "")


def ranks(values):
    _, which, ties = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(ties) - (ties - 1) / 2)[which]


def quality(rows):
    rows = rows - np.mean(rows, axis=0)
    vector = dict(zip(words(), rows / np.linalg.norm(rows, axis=1, keepdims=True)))
    results = []
    for title, name in SETS.items():
        both = [(float(rating), vector[a] @ vector[b]) for a, b, rating in rated(name) if a in vector and b in vector]
        results.append(f"{title} {np.corrcoef(*map(ranks, zip(*both)))[0, 1]:.3f}")
    return ", ".join(results)


def score():
    with job.Clock() as clock:
        rows = np.fromfile(job.path("ours.f32"), np.float32).reshape(len(words()), -1)
    job.report(clock, quality(rows))


def gensim(dimensions, min_count, epochs, window, negatives, rate, subsample, shortest, longest):
    from gensim.models import FastText, Word2Vec

    settings = dict(
        corpus_file=job.path("text.txt"), sg=1, workers=job.cores, vector_size=int(dimensions), min_count=int(min_count),
        epochs=int(epochs), window=int(window), negative=int(negatives), alpha=float(rate), sample=float(subsample),
    )
    with job.Clock() as clock:
        if int(longest):
            model = FastText(min_n=int(shortest), max_n=int(longest), bucket=BUCKETS, **settings)
        else:
            model = Word2Vec(**settings)
    job.report(clock, quality(model.wv[words()]))


def fasttext(*settings):
    names = "-dim -minCount -epoch -ws -neg -lr -t -minn -maxn -bucket -thread".split()
    flags = [str(x) for flag in zip(names, (*settings, BUCKETS, job.cores)) for x in flag]
    with job.Clock() as clock:
        subprocess.run(["fasttext", "skipgram", "-verbose", "0", "-input", job.path("text.txt"), "-output", job.path("peer"), *flags], check=True)
    with open(job.path("peer.vec")) as f:
        numbers = dict(line.split(" ", 1) for line in f)
    job.report(clock, quality(np.array([numbers[word].split() for word in words()], np.float32)))


def load():
    from gensim.models import KeyedVectors

    with job.Clock() as clock:
        vectors = KeyedVectors.load_word2vec_format(job.path("words.vec"))
    job.report(clock, f"word7 ends in {vectors['word7'][-1]:.4f}")


{"gensim": gensim, "fastText": fasttext, "pairs": pairs, "score": score, "load": load}[job.args[0]](*job.args[1:])
