"""Text classification by scikit-learn: `MODEL FOLDER`, from the files to the score on dev."""

import csv
from pathlib import Path

import job
import joblib
import numpy as np
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import accuracy_score, f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import Pipeline, make_pipeline, make_union
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC


def pipeline(model: str, *, several_labels: bool) -> Pipeline:
    if model == "loglinear":
        return make_pipeline(CountVectorizer(binary=True, ngram_range=(1, 2)), LogisticRegression())
    features = TfidfVectorizer(sublinear_tf=True, ngram_range=(1, 2))
    if model == "svm":
        characters = TfidfVectorizer(sublinear_tf=True, analyzer="char_wb", ngram_range=(2, 5))
        features = make_union(features, characters)
    svm = LinearSVC(random_state=1)
    return make_pipeline(
        features, OneVsRestClassifier(svm, n_jobs=job.cores) if several_labels else svm
    )


def read_clinc(path: Path) -> tuple[list[str], list[str]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    return [row["text"] for row in rows], [row["label"] for row in rows]


def read_emotions(path: Path) -> tuple[list[str], list[list[str]]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.reader(file, delimiter="\t"))
    return [row[0] for row in rows], [row[1].split(",") for row in rows]


def clinc150(model: str, folder: Path) -> str:
    fitted = pipeline(model, several_labels=False).fit(*read_clinc(folder / "train.csv"))
    texts, gold = read_clinc(folder / "dev.csv")
    return f"dev accuracy {100 * accuracy_score(gold, fitted.predict(texts)):.2f}"


def goemotions(model: str, folder: Path) -> str:
    texts, labels = read_emotions(folder / "train.tsv")
    binarizer = MultiLabelBinarizer()
    fitted = pipeline(model, several_labels=True).fit(texts, binarizer.fit_transform(labels))
    texts, gold = read_emotions(folder / "dev.tsv")
    scores = fitted.decision_function(texts)
    # Our rule: every training text has a label, so the best label is given in any case.
    given = scores > 0
    given[np.arange(len(texts)), scores.argmax(axis=1)] = True
    return f"dev f1 {100 * f1_score(binarizer.transform(gold), given, average='micro'):.2f}"


def main() -> None:
    model, name = job.args
    classify = {"clinc150": clinc150, "goemotions": goemotions}[name]
    with joblib.parallel_config("threading"), job.Clock() as clock:
        quality = classify(model, Path(job.data_dir, name))
    job.report(clock, quality)


if __name__ == "__main__":
    main()
