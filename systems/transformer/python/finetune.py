"""The program behind model = "transformer". It is an outside program like any other.

Usage: finetune.py fit TRAIN DEV MODEL SETTINGS
       finetune.py predict MODEL TEST PREDICTIONS SETTINGS
"""

import os
import sys
from dataclasses import fields
from pathlib import Path

import torch
import transformers

import network
import pieces
import reprise
from training import Examples, Schedule, Trainer


def set_up(settings: reprise.Settings) -> None:
    """Make the results depend on the settings, and as little as can be on the machine."""
    os.environ.setdefault("CUBLAS_WORKSPACE_CONFIG", ":4096:8")
    torch.use_deterministic_algorithms(True, warn_only=True)
    torch.set_num_threads(settings["options"]["threads"])
    torch.manual_seed(settings["seed"])
    transformers.utils.logging.disable_progress_bar()  # type: ignore[no-untyped-call]


def labels_of(sentences: list[reprise.Sentence]) -> list[list[str]]:
    return [reprise.labels(item) for sentence in sentences for item in sentence["items"]]


def fit(train_path: str, dev_path: str, model_folder: str, settings: reprise.Settings) -> None:
    options = settings["options"]
    train, dev = reprise.read_sentences(train_path), reprise.read_sentences(dev_path)
    labels = labels_of(train)
    outputs = network.Outputs(
        labels=sorted({label for own in labels for label in own}),
        per_word=options["per_word"],
        several=isinstance(train[0]["items"][0]["label"], list),
        max_length=options["max_length"],
    )
    model = network.Network(options["pretrained"], options["revision"], outputs)
    reprise.report_size(sum(weights.numel() for weights in model.parameters()))
    print(f"training on {model.device}")

    schedule = Schedule(**{field.name: options[field.name] for field in fields(Schedule)})
    checkpoint = Path(model_folder, "checkpoint.pt")
    trainer = Trainer(model, schedule, settings["seed"], checkpoint)
    trainer.train(
        Examples(windows_of(model, train, "training"), labels),
        Examples(model.windows(dev)[0], labels_of(dev)),
    )
    print(f"keeping epoch {trainer.best_epoch()}")
    model.save(Path(model_folder))
    checkpoint.unlink(missing_ok=True)


def windows_of(
    model: network.Network, sentences: list[reprise.Sentence], kind: str
) -> list[pieces.Window]:
    windows, cut = model.windows(sentences)
    if cut:
        length = max(len(window.pieces) for window in windows)
        reprise.report_note(
            f"{cut} of {len(sentences)} {kind} texts were cut to {length} word pieces."
        )
    return windows


def predict(model_folder: str, test_path: str, out_path: str, settings: reprise.Settings) -> None:
    model = network.load(Path(model_folder)).eval()
    sentences = reprise.read_sentences(test_path)
    ids = [item["id"] for sentence in sentences for item in sentence["items"]]
    answers: list[reprise.Answer] = []
    windows = windows_of(model, sentences, "held-out")
    for batch in pieces.batches(windows, settings["options"]["batch_size"]):
        items = [item for window in batch for item in window.items]
        for item, (labels, confidence) in zip(items, model.decide(batch), strict=True):
            if model.outputs.several:
                answers.append({"id": ids[item], "label": labels})
            else:
                answers.append({"id": ids[item], "label": labels[0], "confidence": confidence})
        reprise.report_progress(len(answers) / len(ids))
    reprise.write_answers(out_path, answers)


def main() -> None:
    action, first, second, third, settings_path = sys.argv[1:]
    settings = reprise.read_settings(settings_path)
    set_up(settings)
    {"fit": fit, "predict": predict}[action](first, second, third, settings)


if __name__ == "__main__":
    main()
