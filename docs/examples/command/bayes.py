"""Naive Bayes over words, as an outside system for the classify task."""

import json
import math
import sys
from collections import Counter, defaultdict

train_path, test_path, predictions_path, settings_path = sys.argv[1:]


def read(path):
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def words(sentence):
    return [token.lower() for token in sentence["tokens"]]


smoothing = read(settings_path)[0]["options"]["smoothing"]

texts, counts = Counter(), defaultdict(Counter)
for sentence in read(train_path):
    label = sentence["items"][0]["label"]
    texts[label] += 1
    counts[label].update(words(sentence))
vocabulary = set().union(*counts.values())
totals = {label: sum(counts[label].values()) + smoothing * len(vocabulary) for label in texts}
print(f"trained on {sum(texts.values())} texts with {len(vocabulary)} words")


def score(label, sentence):
    known = [word for word in words(sentence) if word in vocabulary]
    return math.log(texts[label]) + sum(math.log((counts[label][word] + smoothing) / totals[label]) for word in known)


with open(predictions_path, "w", encoding="utf-8") as out:
    for sentence in read(test_path):
        label = max(sorted(texts), key=lambda label: score(label, sentence))
        print(json.dumps({"id": sentence["items"][0]["id"], "label": label}), file=out)
