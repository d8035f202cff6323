"""Read reprise's sentences, write answers, and report on training.

Every program that reprise starts can import this module, with nothing installed.
It needs only the standard library of Python 3.15 or later. The manual's page
"Your own systems" describes each key.
"""

import json
import os
import struct
from collections.abc import Iterable
from typing import Any, BinaryIO, TypedDict


class Argument(TypedDict):
    """A role and the ranges of tokens that fill it, such as [[2, 4]]."""

    role: str
    span: list[list[int]]


class Answer(TypedDict, total=False):
    """An item's id with its label. If items may have several labels, the label is a list."""

    id: str
    label: str | list[str]
    head: int
    arguments: list[Argument]
    confidence: float


class Item(Answer, total=False):
    """One question: a token, a modifier, a target or a whole text."""

    span: list[list[int]]
    text: str
    type: str
    categories: list[str]
    unscored: bool
    unseen: bool
    given: str


class Sentence(TypedDict, total=False):
    """A sentence, or a row of texts. Only id, text, tokens and items are always there."""

    id: str
    document: str
    text: str
    texts: list[str]
    fields: dict[str, str]
    tokens: list[str]
    lemmas: list[str]
    tags: list[str]
    heads: list[int]
    relations: list[str]
    columns: dict[str, list[str]]
    items: list[Item]


class Settings(TypedDict):
    """The run's seed, and the keys under `options.` in the experiment file."""

    seed: int
    options: dict[str, Any]


def read_sentences(path: str | os.PathLike[str]) -> list[Sentence]:
    """Read the file that was given as {train}, {dev} or {test}."""
    with open(path, encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_settings(path: str | os.PathLike[str]) -> Settings:
    """Read the file that was given as {settings}."""
    with open(path, encoding="utf-8") as file:
        settings: Settings = json.load(file)
    return settings


def labels(item: Item) -> list[str]:
    """Return an item's labels as a list, whether the task allows one label or several."""
    label = item["label"]
    return [label] if isinstance(label, str) else label


def write_answers(path: str | os.PathLike[str], answers: Iterable[Answer]) -> None:
    """Write the file that was given as {predictions}: one answer for each item."""
    with open(path, "w", encoding="utf-8") as file:
        for answer in answers:
            print(json.dumps(answer, default=_plain), file=file)


def write_vectors(file: BinaryIO, sentence_id: str, vectors: Any, layer: int = -1) -> None:
    """Add a sentence to the file that was given as {vectors}, opened with mode "wb".

    The vectors are a row of numbers for each token: lists, or NumPy's or PyTorch's array.
    """
    tokens, width = len(vectors), len(vectors[0])
    if hasattr(vectors, "astype"):
        halves = vectors.astype("<f2").tobytes()
    else:
        rows = vectors.tolist() if hasattr(vectors, "tolist") else vectors
        halves = b"".join(struct.pack(f"<{width}e", *row) for row in rows)
    file.write(struct.pack("<32s3i", sentence_id.encode(), layer, tokens, width) + halves)


def report_progress(share: float) -> None:
    """Move the progress bar to a share from 0 to 1."""
    _report(f"progress {float(share)}")


def report_loss(epoch: int, loss: float) -> None:
    """Add a point to the training curve. It replaces the points from this epoch on."""
    _report(f"loss {int(epoch)} {float(loss)}")


def report_size(weights: int) -> None:
    """Record the number of the model's weights."""
    _report(f"size {int(weights)}")


def report_note(text: str) -> None:
    """Record a sentence for the methods section."""
    _report("note " + " ".join(text.split()))


def _report(line: str) -> None:
    """Tell reprise, or do nothing if the program was started by hand."""
    path = os.environ.get("REPRISE_REPORT")
    if path:
        with open(path, "a", encoding="utf-8") as file:
            print(line, file=file)


def _plain(value: Any) -> Any:
    """Turn NumPy's and PyTorch's numbers and arrays into Python's."""
    if not hasattr(value, "tolist"):
        raise TypeError(f"an answer cannot hold a {type(value).__name__}")
    return value.tolist()
