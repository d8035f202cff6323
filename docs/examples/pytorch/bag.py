"""A bag of word embeddings in PyTorch, as an outside system for the classify task."""

import sys
from pathlib import Path

import torch

import reprise


class Bag(torch.nn.Module):
    def __init__(self, words: list[str], labels: list[str], counts: set[int]) -> None:
        super().__init__()
        self.labels = labels
        self.counts = counts  # how many labels a training text has: {1} if always one
        self.numbers = {word: number for number, word in enumerate(words, start=1)}
        self.embeddings = torch.nn.EmbeddingBag(len(words) + 1, 64, padding_idx=0)
        self.output = torch.nn.Linear(64, len(labels))

    def forward(self, sentences: list[reprise.Sentence]) -> torch.Tensor:
        rows = [[self.numbers.get(word.lower(), 0) for word in s["tokens"]] for s in sentences]
        padded = torch.nn.utils.rnn.pad_sequence([torch.tensor(r) for r in rows], batch_first=True)
        scores: torch.Tensor = self.output(self.embeddings(padded))
        return scores

    def loss(self, sentences: list[reprise.Sentence]) -> torch.Tensor:
        rows = [[float(label in labels_of(s)) for label in self.labels] for s in sentences]
        scores, gold = self(sentences), torch.tensor(rows)
        if self.counts == {1}:
            return torch.nn.functional.cross_entropy(scores, gold)
        return torch.nn.functional.binary_cross_entropy_with_logits(scores, gold)

    def answer(self, sentence: reprise.Sentence) -> list[str]:
        scores = self([sentence])[0]
        best = [self.labels[int(scores.argmax())]]
        if self.counts == {1}:
            return best
        # A score above 0 is a probability above 0.5.
        likely = [label for i, label in enumerate(self.labels) if scores[i] > 0]
        return likely if likely or 0 in self.counts else best


def labels_of(sentence: reprise.Sentence) -> list[str]:
    return reprise.labels(sentence["items"][0])


def fit(train_path: str, dev_path: str, folder: str, settings_path: str) -> None:
    settings = reprise.read_settings(settings_path)
    options = settings["options"]
    torch.manual_seed(settings["seed"])
    train, dev = reprise.read_sentences(train_path), reprise.read_sentences(dev_path)
    words = sorted({word.lower() for s in train for word in s["tokens"]})
    labels = sorted({label for s in train for label in labels_of(s)})
    counts = {len(labels_of(s)) for s in train}
    model = Bag(words, labels, counts)
    reprise.report_size(sum(weights.numel() for weights in model.parameters()))
    optimiser = torch.optim.Adam(model.parameters(), lr=options["rate"])

    most_right = -1
    for epoch in range(1, options["epochs"] + 1):
        losses = []
        for batch in torch.split(torch.randperm(len(train)), 32):
            loss = model.loss([train[i] for i in batch.tolist()])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            losses.append(loss.item())
        reprise.report_loss(epoch, sum(losses) / len(losses))
        reprise.report_progress(epoch / options["epochs"])

        # Keep the epoch that does best on dev.
        right = sum(set(model.answer(s)) == set(labels_of(s)) for s in dev)
        if right > most_right:
            most_right = right
            torch.save((words, labels, counts, model.state_dict()), Path(folder, "bag.pt"))


def predict(folder: str, test_path: str, predictions_path: str) -> None:
    words, labels, counts, weights = torch.load(Path(folder, "bag.pt"))
    model = Bag(words, labels, counts)
    model.load_state_dict(weights)
    test = reprise.read_sentences(test_path)
    reprise.write_answers(
        predictions_path, [{"id": s["items"][0]["id"], "label": model.answer(s)} for s in test]
    )


if __name__ == "__main__":
    if sys.argv[1] == "fit":
        fit(*sys.argv[2:])
    else:
        predict(*sys.argv[2:])
