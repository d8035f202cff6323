"""A plain loop over padded batches of 32 sentences, in transformers: `MODEL`."""

import json
import sys
from pathlib import Path

import job

BATCH = 32

# transformers would take the script kernels.py, beside this one, for a package of that name.
sys.path.pop(0)


def encode(name: str, sentences: list[list[str]], target: Path) -> int:
    """Write the mean of each word's pieces in the last layer, and return a vector's length."""
    # The imports are timed, as they are on our side.
    import torch
    from transformers import AutoModel, AutoTokenizer

    torch.set_num_threads(job.cores)
    tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    model = AutoModel.from_pretrained(name).eval()
    with target.open("wb") as file, torch.inference_mode():
        for start in range(0, len(sentences), BATCH):
            batch = sentences[start : start + BATCH]
            inputs = tokenizer(batch, is_split_into_words=True, padding=True, return_tensors="pt")
            states = model(**inputs).last_hidden_state
            for row, words in enumerate(batch):
                spans = [inputs.word_to_tokens(row, word) for word in range(len(words))]
                vectors = torch.stack([states[row, s.start : s.end].mean(dim=0) for s in spans])
                file.write(vectors.half().numpy().tobytes())
    return int(model.config.hidden_size)


text = json.loads(Path(job.path("sentences.json")).read_text(encoding="utf-8"))
with job.Clock() as clock:
    width = encode(job.args[0], text, Path(job.path("vectors.bin")))
job.report(clock, f"vectors of {width} numbers")
