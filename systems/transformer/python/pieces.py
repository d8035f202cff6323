"""Turn texts and words into the word pieces that an encoder reads, and batch them."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from transformers import PretrainedConfig, PreTrainedTokenizerBase


@dataclass(frozen=True)
class Window:
    """One input of the encoder, with the items that are answered from it.

    Items are numbered through the whole file. A text is the only item of its window
    and has no position. A word's position is that of its first piece.
    """

    pieces: list[int]
    segments: list[int]
    items: list[int]
    positions: list[int]


def longest_input(tokenizer: PreTrainedTokenizerBase, config: PretrainedConfig) -> int:
    """Not every tokenizer knows the limit. RoBERTa reserves two of its positions."""
    limit: int = tokenizer.model_max_length
    positions: int = getattr(config, "max_position_embeddings", limit)
    return limit if limit <= positions else positions - 2


def text_windows(
    tokenizer: PreTrainedTokenizerBase, rows: list[list[str]], length: int
) -> tuple[list[Window], int]:
    """Return a window for each row of texts, and the number of rows that were cut to fit."""
    separator = f" {tokenizer.sep_token or ''} "
    windows, cut = [], 0
    for item, (first, *others) in enumerate(rows):
        second = separator.join(others) if others else None
        encoded = tokenizer(first, second, verbose=False)
        if len(encoded["input_ids"]) > length:
            encoded = tokenizer(first, second, truncation=True, max_length=length)
            cut += 1
        pieces = encoded["input_ids"]
        segments = encoded.get("token_type_ids", [0] * len(pieces))
        windows.append(Window(pieces, segments, [item], []))
    return windows, cut


def word_windows(
    tokenizer: PreTrainedTokenizerBase, sentences: list[list[str]], length: int
) -> list[Window]:
    """Return windows that hold each word as an item exactly once, however long its sentence."""
    before, after = special_pieces(tokenizer)
    windows, words_before = [], 0
    for words in sentences:
        pieces, starts = word_pieces(tokenizer, words)
        for read, answered in overlapping(len(pieces), length - len(before) - len(after)):
            inside = [word for word, start in enumerate(starts) if start in answered]
            if inside:
                window = before + pieces[read.start : read.stop] + after
                items = [words_before + word for word in inside]
                positions = [len(before) + starts[word] - read.start for word in inside]
                windows.append(Window(window, [0] * len(window), items, positions))
        words_before += len(words)
    return windows


def special_pieces(tokenizer: PreTrainedTokenizerBase) -> tuple[list[int], list[int]]:
    """Return what the tokenizer puts before and after a text, such as [CLS] and [SEP]."""
    encoded = tokenizer(["a"], is_split_into_words=True)
    own = [i for i, word in enumerate(encoded.word_ids()) if word is not None]
    return encoded["input_ids"][: own[0]], encoded["input_ids"][own[-1] + 1 :]


def word_pieces(
    tokenizer: PreTrainedTokenizerBase, words: list[str]
) -> tuple[list[int], list[int]]:
    """Return a sentence's pieces, and where each word starts among them.

    A word that the tokenizer drops, such as a zero-width space, becomes the unknown piece.
    """
    encoded = tokenizer(words, is_split_into_words=True, add_special_tokens=False, verbose=False)
    by_word: list[list[int]] = [[] for _ in words]
    for piece, word in zip(encoded["input_ids"], encoded.word_ids(), strict=True):
        by_word[word].append(piece)
    pieces: list[int] = []
    starts = []
    for own in by_word:
        starts.append(len(pieces))
        pieces.extend(own or [tokenizer.unk_token_id or 0])
    return pieces, starts


def overlapping(count: int, width: int) -> list[tuple[range, range]]:
    """Cover `count` pieces with windows of at most `width`.

    Each window comes with the part of it that it answers for. Those parts do not
    overlap, and have a quarter of the width as context on each side.
    """
    margin = width // 4
    windows, answered = [], 0
    while answered < count:
        start = max(0, min(answered - margin, count - width))
        stop = min(count, start + width)
        end = count if stop == count else stop - margin
        windows.append((range(start, stop), range(answered, end)))
        answered = end
    return windows


def batches(
    windows: Sequence[Window], size: int, shuffler: random.Random | None = None
) -> list[list[Window]]:
    """Group windows of about the same length, so that little time goes into padding.

    With a shuffler, only windows within a random pool are sorted, and the batches
    come in random order.
    """
    order, pool = list(windows), max(1, len(windows))
    if shuffler:
        shuffler.shuffle(order)
        pool = 50 * size
    groups: list[list[Window]] = []
    for start in range(0, len(order), pool):
        by_length = sorted(order[start : start + pool], key=lambda window: len(window.pieces))
        groups.extend(by_length[i : i + size] for i in range(0, len(by_length), size))
    if shuffler:
        shuffler.shuffle(groups)
    return groups


def inputs(batch: list[Window], padding: int, device: torch.device) -> dict[str, torch.Tensor]:
    """Return a batch as the arguments of a Hugging Face encoder."""
    width = max(len(window.pieces) for window in batch)

    def padded(rows: list[list[int]], value: int) -> torch.Tensor:
        return torch.tensor([row + [value] * (width - len(row)) for row in rows], device=device)

    tensors = {
        "input_ids": padded([window.pieces for window in batch], padding),
        "attention_mask": padded([[1] * len(window.pieces) for window in batch], 0),
    }
    if any(any(window.segments) for window in batch):
        tensors["token_type_ids"] = padded([window.segments for window in batch], 0)
    return tensors
