"""Fine-tune a network with AdamW, stop early on dev, and resume after a kill."""

import os
import random
from dataclasses import dataclass
from pathlib import Path

import torch

import pieces
import reprise
from network import Network

# The label of a word that is in no span.
OUTSIDE = "O"


@dataclass(frozen=True)
class Schedule:
    """The settings of training. The manual's reference explains each."""

    epochs: int
    patience: int
    batch_size: int
    learning_rate: float
    head_learning_rate: float
    warmup: float
    weight_decay: float


@dataclass(frozen=True)
class Examples:
    """The encoder's inputs, and the right labels of each item."""

    windows: list[pieces.Window]
    labels: list[list[str]]


class Trainer:
    """Trains a network, and keeps a checkpoint after each epoch."""

    def __init__(self, network: Network, schedule: Schedule, seed: int, checkpoint: Path) -> None:
        self.network, self.schedule, self.seed = network, schedule, seed
        self.checkpoint = checkpoint
        self.numbers = {label: number for number, label in enumerate(network.outputs.labels)}
        encoder = list(network.encoder.parameters())
        groups = [
            {"params": [p for p in encoder if p.dim() > 1], "peak": schedule.learning_rate},
            # As in BERT's recipe, biases and layer norms do not decay.
            {
                "params": [p for p in encoder if p.dim() <= 1],
                "peak": schedule.learning_rate,
                "weight_decay": 0.0,
            },
            {"params": list(network.head.parameters()), "peak": schedule.head_learning_rate},
        ]
        self.optimiser = torch.optim.AdamW(groups, weight_decay=schedule.weight_decay, fused=True)
        self.scores: list[float] = []  # on dev, for each finished epoch
        self.best_weights: dict[str, torch.Tensor] = {}

    def best_epoch(self) -> int:
        """The last of those that tie: a model that finds nothing yet scores 0 for a while."""
        return len(self.scores) - self.scores[::-1].index(max(self.scores))

    def finished(self) -> bool:
        epochs = len(self.scores)
        if epochs == 0:
            return False
        stalled = epochs - self.best_epoch() >= self.schedule.patience
        return stalled or epochs >= self.schedule.epochs

    def train(self, train: Examples, dev: Examples) -> None:
        """Leave the network with the weights of its best epoch."""
        if self.checkpoint.exists():
            self.resume()
        while not self.finished():
            epoch = len(self.scores) + 1
            loss = self.run_epoch(epoch, train)
            self.scores.append(self.score(dev))
            print(f"epoch {epoch}: loss {loss:.4f}, dev score {100 * self.scores[-1]:.2f}")
            reprise.report_loss(epoch, loss)
            if self.best_epoch() == epoch:
                weights = self.network.state_dict().items()
                self.best_weights = {name: w.to("cpu", copy=True) for name, w in weights}
            if not self.finished():
                self.save()
        self.network.load_state_dict(self.best_weights)

    def run_epoch(self, epoch: int, train: Examples) -> float:
        """Return the mean loss. Each epoch is seeded anew, so that resuming changes nothing."""
        shuffler = random.Random(f"{self.seed} {epoch}")
        torch.manual_seed(shuffler.getrandbits(63))
        batches = pieces.batches(train.windows, self.schedule.batch_size, shuffler)
        items_per_batch = len(train.labels) / len(batches)
        self.network.train()
        total = 0.0
        for step, batch in enumerate(batches):
            done = (epoch - 1 + (step + 0.5) / len(batches)) / self.schedule.epochs
            for group in self.optimiser.param_groups:
                group["lr"] = group["peak"] * rate_share(done, self.schedule.warmup)
            labels = [train.labels[item] for window in batch for item in window.items]
            loss = self.summed_loss(self.network(batch), labels)
            self.optimiser.zero_grad()
            # Not the batch's own mean, which would favour the words of short sentences.
            torch.autograd.backward(loss / items_per_batch)
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            self.optimiser.step()
            total += loss.item()
            if step % 10 == 0:
                reprise.report_progress(done)
        return total / len(train.labels)

    def summed_loss(self, scores: torch.Tensor, labels: list[list[str]]) -> torch.Tensor:
        rows = [row for row, own in enumerate(labels) for _ in own]
        targets = torch.zeros_like(scores)
        targets[rows, [self.numbers[label] for own in labels for label in own]] = 1
        losses = torch.nn.functional
        if self.network.outputs.several:
            return losses.binary_cross_entropy_with_logits(scores, targets, reduction="sum")
        return losses.cross_entropy(scores, targets, reduction="sum")

    def score(self, dev: Examples) -> float:
        """Return the F1 of the labels, without a word's O. For one label a text, it is accuracy."""
        ignored = {OUTSIDE} if self.network.outputs.per_word else set()
        self.network.eval()
        matched = total = 0
        for batch in pieces.batches(dev.windows, self.schedule.batch_size):
            items = [item for window in batch for item in window.items]
            for item, (labels, _) in zip(items, self.network.decide(batch), strict=True):
                predicted, gold = set(labels) - ignored, set(dev.labels[item]) - ignored
                matched += len(predicted & gold)
                total += len(predicted) + len(gold)
        return 2 * matched / max(1, total)

    def save(self) -> None:
        """Write under another name first, so that a kill leaves the last checkpoint whole."""
        state = {
            "weights": self.network.state_dict(),
            "optimiser": self.optimiser.state_dict(),
            "scores": self.scores,
            "best_weights": self.best_weights,
        }
        partial = self.checkpoint.with_suffix(".partial")
        torch.save(state, partial)
        os.replace(partial, self.checkpoint)

    def resume(self) -> None:
        state = torch.load(self.checkpoint, map_location="cpu")
        self.network.load_state_dict(state["weights"])
        self.optimiser.load_state_dict(state["optimiser"])
        self.scores, self.best_weights = state["scores"], state["best_weights"]
        print(f"resuming after epoch {len(self.scores)}")


def rate_share(done: float, warmup: float) -> float:
    """The learning rate rises from 0 during the warm-up, and then falls to 0 in a line."""
    return done / warmup if done < warmup else (1 - done) / (1 - warmup)
