"""Print, as JSON, the versions of the packages and the commit of a model on the hub.

Usage: probe.py [NAME REVISION]. It imports neither PyTorch nor transformers, which
would take seconds.
"""

import json
import sys
from importlib import metadata
from pathlib import Path

PACKAGES = ["torch", "transformers", "tokenizers"]


def commit_of(name: str, revision: str) -> str:
    """Prefer the copy on this machine, so that a new commit on the hub retrains nothing."""
    import huggingface_hub

    config = huggingface_hub.try_to_load_from_cache(name, "config.json", revision=revision)
    if not isinstance(config, str):
        config = huggingface_hub.hf_hub_download(name, "config.json", revision=revision)
    return Path(config).parent.name


def main() -> None:
    try:
        versions = [f"{package} {metadata.version(package)}" for package in PACKAGES]
    except metadata.PackageNotFoundError as error:
        print(json.dumps({"missing": error.name}))
        return
    try:
        commit = commit_of(*sys.argv[1:]) if sys.argv[1:] else ""
    except Exception as error:  # The hub's client raises errors of many unrelated types.
        print(json.dumps({"hub_error": str(error).strip().split("\n")[0] or repr(error)}))
        return
    print(json.dumps({"versions": versions, "commit": commit}))


if __name__ == "__main__":
    main()
