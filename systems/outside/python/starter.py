"""A system to start from. Replace its model, and keep the rest.

The model counts the labels that each word was seen with. reprise starts this
program in two ways:

    fit TRAIN DEV MODEL SETTINGS     once for each seed, fold and search point
    predict MODEL TEST PREDICTIONS   for dev, for each test set, and for new text
"""

import json
import sys
from collections import Counter, defaultdict
from pathlib import Path

import reprise

# For each word, how often it was seen with each label.
Model = dict[str, dict[str, int]]
ANY_WORD = ""


def words(item: reprise.Item) -> list[str]:
    return item["text"].lower().split()


def train(sentences: list[reprise.Sentence], min_count: int) -> Model:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for done, sentence in enumerate(sentences):
        if done % 1000 == 0:
            reprise.report_progress(done / len(sentences))
        for item in sentence["items"]:
            for word in [ANY_WORD, *words(item)]:
                counts[word].update(reprise.labels(item))
    return {word: dict(seen) for word, seen in counts.items() if sum(seen.values()) >= min_count}


def best_label(model: Model, item: reprise.Item) -> str:
    known = [word for word in words(item) if word in model] or [ANY_WORD]
    votes: dict[str, float] = defaultdict(float)
    for word in known:
        for label, count in model[word].items():
            votes[label] += count / sum(model[word].values())
    return max(votes, key=lambda label: votes[label])


def fit(train_path: str, dev_path: str, model_folder: str, settings_path: str) -> None:
    settings = reprise.read_settings(settings_path)  # seed your model with settings["seed"]
    model = train(reprise.read_sentences(train_path), settings["options"]["min_count"])
    reprise.report_size(sum(len(seen) for seen in model.values()))

    # A model that trains in epochs uses dev to decide when to stop, and calls
    # reprise.report_loss(epoch, loss) after each epoch.
    dev = [item for sentence in reprise.read_sentences(dev_path) for item in sentence["items"]]
    right = sum(best_label(model, item) in reprise.labels(item) for item in dev)
    print(f"{right} of the {len(dev)} dev items are right")

    Path(model_folder, "model.json").write_text(json.dumps(model), encoding="utf-8")


def predict(model_folder: str, test_path: str, predictions_path: str) -> None:
    model = json.loads(Path(model_folder, "model.json").read_text(encoding="utf-8"))
    answers: list[reprise.Answer] = []
    for sentence in reprise.read_sentences(test_path):
        for item in sentence["items"]:
            answers.append({"id": item["id"], "label": best_label(model, item)})
    reprise.write_answers(predictions_path, answers)


if __name__ == "__main__":
    if sys.argv[1:2] == ["fit"]:
        fit(*sys.argv[2:])
    elif sys.argv[1:2] == ["predict"]:
        predict(*sys.argv[2:])
    else:
        sys.exit(__doc__)
