"""A pretrained encoder under one linear layer, and its folder on disk."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from transformers import AutoModel, AutoTokenizer

import pieces
import reprise


@dataclass(frozen=True)
class Outputs:
    """What the network is asked for."""

    labels: list[str]
    per_word: bool  # a label for each word, and otherwise for each text
    several: bool  # an item may have any number of labels
    max_length: int  # in word pieces


class Network(torch.nn.Module):
    """Labels a word from its first piece, and a text from the mean of its pieces."""

    def __init__(self, source: str, revision: str, outputs: Outputs) -> None:
        super().__init__()
        self.outputs = outputs
        # Byte-level tokenizers, such as RoBERTa's, must be told that words follow a space.
        spacing = {"add_prefix_space": True} if outputs.per_word else {}
        self.tokenizer = AutoTokenizer.from_pretrained(source, revision=revision, **spacing)
        self.encoder = AutoModel.from_pretrained(source, revision=revision).float()
        self.dropout = torch.nn.Dropout(0.1)
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, len(outputs.labels))
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.to(self.device)

    def windows(self, sentences: list[reprise.Sentence]) -> tuple[list[pieces.Window], int]:
        """Return the encoder's inputs, and the number of texts that were cut to fit."""
        longest = pieces.longest_input(self.tokenizer, self.encoder.config)
        length = min(self.outputs.max_length, longest)
        if self.outputs.per_word:
            return pieces.word_windows(self.tokenizer, [s["tokens"] for s in sentences], length), 0
        rows = [s.get("texts", [s["text"]]) for s in sentences]
        return pieces.text_windows(self.tokenizer, rows, length)

    def forward(self, batch: list[pieces.Window]) -> torch.Tensor:
        """Return a score for each label, with a row for each item of the batch."""
        inputs = pieces.inputs(batch, self.tokenizer.pad_token_id or 0, self.device)
        states = self.encoder(**inputs).last_hidden_state
        if self.outputs.per_word:
            rows = [row for row, window in enumerate(batch) for _ in window.positions]
            vectors = states[rows, [position for window in batch for position in window.positions]]
        else:
            mask = inputs["attention_mask"].unsqueeze(-1)
            vectors = (states * mask).sum(dim=1) / mask.sum(dim=1)
        scores: torch.Tensor = self.head(self.dropout(vectors))
        return scores

    @torch.no_grad()
    def decide(self, batch: list[pieces.Window]) -> list[tuple[list[str], float]]:
        """Return each item's labels, and the probability of the likeliest label."""
        labels, scores = self.outputs.labels, self(batch).cpu()
        decisions = []
        for row in scores.sigmoid() if self.outputs.several else scores.softmax(dim=1):
            chosen = (row > 0.5).nonzero().flatten() if self.outputs.several else [row.argmax()]
            decisions.append(([labels[label] for label in chosen], float(row.max())))
        return decisions

    def save(self, folder: Path) -> None:
        """Write all that load needs. The encoder is an ordinary Hugging Face folder."""
        self.encoder.save_pretrained(folder / "encoder")
        self.tokenizer.save_pretrained(folder / "encoder")
        torch.save(self.head.state_dict(), folder / "head.pt")
        (folder / "outputs.json").write_text(json.dumps(asdict(self.outputs)), encoding="utf-8")


def load(folder: Path) -> Network:
    """Read what Network.save wrote."""
    outputs = Outputs(**json.loads((folder / "outputs.json").read_text(encoding="utf-8")))
    network = Network(str(folder / "encoder"), "main", outputs)
    network.head.load_state_dict(torch.load(folder / "head.pt", map_location=network.device))
    return network
