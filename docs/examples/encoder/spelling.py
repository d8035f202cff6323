"""An encoder without a network: a token's vector counts the letter pairs of its word.

Usage: spelling.py SENTENCES VECTORS
"""

import sys
import zlib

import reprise

WIDTH = 64


def vector(word: str) -> list[float]:
    counts = [0.0] * WIDTH
    marked = f"<{word.lower()}>"
    for start in range(len(marked) - 1):
        counts[zlib.crc32(marked[start : start + 2].encode()) % WIDTH] += 1
    return counts


with open(sys.argv[2], "wb") as file:
    for sentence in reprise.read_sentences(sys.argv[1]):
        reprise.write_vectors(file, sentence["id"], [vector(word) for word in sentence["tokens"]])
