"""Give each word of each sentence a vector from some layers of a pretrained encoder.

Usage: encode.py SENTENCES VECTORS LAYERS CORES SOURCE REVISION PRECISION

A word's vector is the mean of its pieces' vectors. Layer 0 is the input of the first
block, and layer -1 is the encoder's output.

A batch holds only inputs of one length and is computed by one thread. So nothing is
padded, and the number of cores does not change the vectors.
"""

import itertools
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

import torch
import transformers

import pieces
import reprise

CPU_BATCH, GPU_BATCH = 512, 16384  # in pieces


@dataclass
class Text:
    """A sentence's pieces, with the vectors of those that have been encoded so far."""

    id: str
    pieces: list[int]
    starts: list[int]  # of each word among the pieces
    encoded: list[torch.Tensor] = field(default_factory=list)


@dataclass(frozen=True)
class Part:
    """The pieces of a text that one input reads, and those of them that it answers for."""

    text: Text
    read: range
    answered: range


class Enough(Exception):
    """Ends the encoder's pass after the last layer that is asked for."""


class Encoder:
    """A pretrained encoder that stops early. Several threads may use it at once."""

    def __init__(self, source: str, revision: str, layers: list[int], precision: str) -> None:
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        halved = precision == "fastest" and has_bfloat16(self.device)
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(
            source, revision=revision, add_prefix_space=True
        )
        model = transformers.AutoModel.from_pretrained(source, revision=revision)
        self.model = model.get_encoder() if model.config.is_encoder_decoder else model
        self.model.to(self.device, torch.bfloat16 if halved else torch.float32).eval()
        self.before, self.after = pieces.special_pieces(self.tokenizer)

        self.depth: int = self.model.config.num_hidden_layers
        if max(layers) > self.depth:
            sys.exit(f"layers: {source} has no layer {max(layers)}; choose from 0 to {self.depth}")
        self.layers = [self.depth if layer == -1 else layer for layer in layers]
        self.current = threading.local()
        if min(self.layers) < self.depth:
            blocks = next(m for m in self.model.modules() if isinstance(m, torch.nn.ModuleList))
            for block in blocks:
                block.register_forward_pre_hook(self.enter_block, with_kwargs=True)

    def enter_block(self, _: torch.nn.Module, args: Any, kwargs: Any) -> None:
        self.current.states.append(args[0] if args else kwargs["hidden_states"])
        if len(self.current.states) > max(self.layers):
            raise Enough

    def parts(self, text: Text) -> list[Part]:
        """Cut a text into overlapping inputs, if it is too long for one."""
        longest = pieces.longest_input(self.tokenizer, self.model.config)
        windows = pieces.overlapping(len(text.pieces), longest - len(self.before + self.after))
        return [Part(text, read, answered) for read, answered in windows]

    @torch.inference_mode()
    def states(self, batch: list[Part]) -> torch.Tensor:
        """Return vectors by part, piece that it reads, and layer."""
        rows = [self.before + p.text.pieces[p.read.start : p.read.stop] + self.after for p in batch]
        self.current.states = []
        try:
            output = self.model(input_ids=torch.tensor(rows, device=self.device))
            states = {**dict(enumerate(self.current.states)), self.depth: output.last_hidden_state}
        except Enough:
            states = dict(enumerate(self.current.states))
        wanted = torch.stack([states[layer] for layer in self.layers], dim=2)
        return wanted[:, len(self.before) :].float().cpu()

    def encode(self, sentences: list[reprise.Sentence], cores: int) -> Iterator[Text]:
        """Yield each sentence as soon as all its pieces have their vectors."""
        texts = [Text(s["id"], *pieces.word_pieces(self.tokenizer, s["tokens"])) for s in sentences]
        on_gpu = self.device.type == "cuda"
        parts = [part for text in texts for part in self.parts(text)]
        batches = equal_batches(parts, GPU_BATCH if on_gpu else CPU_BATCH)
        threads = 1 if on_gpu else cores
        with ThreadPoolExecutor(threads, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            for batch, states in zip(batches, pool.map(self.states, batches), strict=True):
                for part, vectors in zip(batch, states, strict=True):
                    skipped = part.answered.start - part.read.start
                    part.text.encoded.append(vectors[skipped : skipped + len(part.answered)])
                    if part.answered.stop == len(part.text.pieces):
                        yield part.text
                        part.text.encoded.clear()


def has_bfloat16(device: torch.device) -> bool:
    """Without instructions for it, bfloat16 is far slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def equal_batches(parts: list[Part], size: int) -> list[list[Part]]:
    """Group parts of equal length, about `size` pieces at a time. A text's parts stay in order."""
    batches: list[list[Part]] = []
    by_length = sorted(parts, key=lambda part: len(part.read))
    for length, equals in itertools.groupby(by_length, key=lambda part: len(part.read)):
        group, count = list(equals), max(1, size // length)
        batches.extend(group[i : i + count] for i in range(0, len(group), count))
    return batches


def word_vectors(text: Text) -> torch.Tensor:
    """Return the mean of each word's pieces, by word and layer."""
    by_piece = torch.cat(text.encoded)
    counts = torch.tensor([*text.starts, len(text.pieces)]).diff()
    sums = torch.zeros(len(counts), *by_piece.shape[1:])
    sums.index_add_(0, torch.repeat_interleave(counts), by_piece)
    return sums / counts[:, None, None]


def write(encoder: Encoder, source: str, target: str, layers: list[int], cores: int) -> None:
    """Encode a file of sentences into a file of vectors."""
    sentences = reprise.read_sentences(source)
    words, done = sum(len(sentence["tokens"]) for sentence in sentences), 0
    with open(target, "wb") as file:
        for count, text in enumerate(encoder.encode(sentences, cores)):
            for layer, vectors in zip(layers, word_vectors(text).unbind(dim=1), strict=True):
                reprise.write_vectors(file, text.id, vectors.numpy(), layer)
            done += len(text.starts)
            if count % 20 == 0:
                reprise.report_progress(done / words)


def main() -> None:
    sentences, vectors, listed, cores, source, revision, precision = sys.argv[1:]
    torch.set_num_threads(1)
    transformers.logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    layers = [int(layer) for layer in listed.split(",")]
    write(Encoder(source, revision, layers, precision), sentences, vectors, layers, int(cores))


if __name__ == "__main__":
    main()
