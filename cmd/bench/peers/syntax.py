"""Tagging and parsing by UDPipe 1 or spaCy, on the files of syntax.go.

`train TASK TOOL` trains a tool, `apply TASK TOOL TEXT` applies it, and `score TASK` scores
what reprise has printed. Both tools have their default settings, but stop early, since a whole
training takes far longer. So long as they are then less accurate than reprise, the ratio for
training is a lower bound.
"""

import json
import multiprocessing
from pathlib import Path
from typing import NamedTuple

import job

SPACY_STEPS = 1600


class Word(NamedTuple):
    form: str
    tag: str = ""
    head: int = 0  # counted from 1, and 0 for the root
    relation: str = ""


Sentence = list[Word]


def blocks(name: str) -> list[str]:
    return Path(job.path(name + ".conllu")).read_text(encoding="utf-8").split("\n\n")[:-1]


def words(block: str) -> Sentence:
    rows = [line.split("\t") for line in block.split("\n") if not line.startswith("#")]
    return [Word(row[1], row[3], int(row[6].replace("_", "0")), row[7]) for row in rows]


class UDPipe:
    def __init__(self, *, parsing: bool) -> None:
        from ufal import udpipe

        self.udpipe, self.parsing, self.path = udpipe, parsing, job.path("udpipe.model")

    def train(self) -> None:
        reader, sentences = self.udpipe.InputFormat.newConlluInputFormat(), self.udpipe.Sentences()
        reader.setText("\n\n".join(blocks("train")))
        while reader.nextSentence(sentence := self.udpipe.Sentence()):
            sentences.append(sentence)
        tagger, parser = "use_lemma=0;provide_lemma=0;iterations=5", "none"
        if self.parsing:
            tagger, parser = "use_lemma=0;provide_lemma=0;iterations=2", "iterations=1"
        model = self.udpipe.Trainer.train(
            "morphodita_parsito", sentences, self.udpipe.Sentences(), "none", tagger, parser
        )
        Path(self.path).write_bytes(model)

    def apply(self, text: list[str]) -> list[Sentence]:
        model = self.udpipe.Model.load(self.path)
        parser = self.udpipe.Pipeline.DEFAULT if self.parsing else self.udpipe.Pipeline.NONE
        pipeline = self.udpipe.Pipeline(
            model, "conllu", self.udpipe.Pipeline.DEFAULT, parser, "conllu"
        )
        return [words(block) for block in pipeline.process("\n\n".join(text)).split("\n\n")[:-1]]


class SpaCy:
    def __init__(self, *, parsing: bool) -> None:
        import spacy
        from spacy.cli.init_config import init_config
        from spacy.cli.train import train

        self.spacy, self.init_config, self.run_training = spacy, init_config, train
        self.components = ["tagger", "parser"] if parsing else ["tagger"]

    def convert(self, split: str) -> str:
        vocabulary, documents = self.spacy.vocab.Vocab(), self.spacy.tokens.DocBin()
        for sentence in map(words, blocks(split)):
            document = self.spacy.tokens.Doc(
                vocabulary,
                words=[word.form for word in sentence],
                tags=[word.tag for word in sentence],
                heads=[word.head - 1 if word.head else i for i, word in enumerate(sentence)],
                deps=[word.relation if word.head else "ROOT" for word in sentence],
            )
            documents.add(document)
        documents.to_disk(job.path(split + ".spacy"))
        return job.path(split + ".spacy")

    def train(self) -> None:
        self.init_config(lang="en", pipeline=self.components).to_disk(job.path("spacy.cfg"))
        overrides = {
            "paths.train": self.convert("train"),
            "paths.dev": self.convert("dev"),
            "corpora.train.gold_preproc": True,
            "corpora.dev.gold_preproc": True,
            "training.max_steps": SPACY_STEPS,
            "training.eval_frequency": 1_000_000,  # only the last model is used
        }
        self.run_training(job.path("spacy.cfg"), job.path("spacy"), overrides=overrides)

    def apply(self, text: list[str]) -> list[Sentence]:
        model = self.spacy.load(job.path("spacy/model-last"))
        documents = (
            self.spacy.tokens.Doc(
                model.vocab,
                words=[word.form for word in sentence],
                sent_starts=[i == 0 for i in range(len(sentence))],
            )
            for sentence in map(words, text)
        )
        return [
            [Word(t.text, t.tag_, 0 if t.head == t else t.head.i + 1, t.dep_) for t in document]
            for document in model.pipe(documents)
        ]


def attachment(word: Word) -> tuple[int, str]:
    """What LAS compares: as in the CoNLL 2018 shared task, a relation's subtype is ignored."""
    return word.head, word.relation.lower().partition(":")[0]


def quality(predicted: list[Sentence], *, parsing: bool) -> str:
    """Scores the dev split, with which each text begins."""
    gold = [word for block in blocks("dev") for word in words(block)]
    pairs = list(zip(gold, (word for sentence in predicted for word in sentence), strict=False))
    assert len(pairs) == len(gold) and all(a.form == b.form for a, b in pairs)
    tags = 100 * sum(a.tag == b.tag for a, b in pairs) / len(gold)
    las = 100 * sum(attachment(a) == attachment(b) for a, b in pairs) / len(gold)
    return f"dev tags {tags:.2f}" + (f", LAS {las:.2f}" if parsing else "")


def our_answers(*, parsing: bool) -> list[Sentence]:
    sentences = []
    for line in Path(job.path("log.txt")).read_text(encoding="utf-8").split("\n"):
        if line.startswith("{"):
            sentence = json.loads(line)
            items = sentence["items"]
            tags = sentence["tags"] if parsing else [item["label"] for item in items]
            sentences.append(
                [
                    Word(item["text"], tag, item.get("head", 0), item["label"])
                    for item, tag in zip(items, tags, strict=True)
                ]
            )
    return sentences


def apply_share(share: int) -> list[Sentence]:
    text = blocks(job.args[3])
    return tool.apply(text[share * len(text) // job.cores : (share + 1) * len(text) // job.cores])


command, is_parsing = job.args[0], job.args[1] == "parsing"
if command == "score":
    with job.Clock() as clock:
        answers = our_answers(parsing=is_parsing)
    job.report(clock, quality(answers, parsing=is_parsing))
else:
    tool = {"UDPipe": UDPipe, "spaCy": SpaCy}[job.args[2]](parsing=is_parsing)
    if command == "train":
        with job.Clock() as clock:
            tool.train()
        job.report(clock, "stopped early")
    else:
        with job.Clock() as clock, multiprocessing.get_context("fork").Pool(job.cores) as pool:
            shares = pool.map(apply_share, range(job.cores))
        job.report(clock, quality([s for share in shares for s in share], parsing=is_parsing))
