"""Reads FrameNet's lexicon, targets and roles with lxml, a process to a core."""

import glob
import multiprocessing

from lxml import etree

import job

FN = "{http://framenet.icsi.berkeley.edu}"


def frame(path):
    root = etree.parse(path).getroot()
    roles = [(role.get("name"), role.get("coreType")) for role in root.iterfind(FN + "FE")]
    return root.get("name"), roles, [unit.get("name") for unit in root.iterfind(FN + "lexUnit")]


def document(path):
    targets = []
    for sentence in etree.parse(path).iter(FN + "sentence"):
        words = (sentence.findtext(FN + "text") or "").split()
        for annotation in sentence.iterfind(FN + "annotationSet[@frameName]"):
            labels = {"Target": [], "FE": []}
            for layer in annotation:
                if layer.get("name") in labels and layer.get("rank") == "1":
                    labels[layer.get("name")] += [(x.get("name"), int(x.get("start")), int(x.get("end"))) for x in layer if x.get("start")]
            if labels["Target"]:
                targets.append((words, annotation.get("luName"), annotation.get("frameName"), labels))
    return targets


def read(each):
    with job.Clock() as clock:
        frames = list(each(frame, glob.glob(job.path("framenet/frame/*.xml"))))
        documents = list(each(document, glob.glob(job.path("framenet/fulltext/*.xml"))))
    job.report(clock, f"{len(frames)} frames, {sum(map(len, documents))} targets")


if job.cores == 1:
    read(map)
else:
    with multiprocessing.get_context("fork").Pool(job.cores) as pool:
        read(pool.map)
