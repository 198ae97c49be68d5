"""Fetch an encoder once, and keep it as a folder that onnxruntime can run."""

import hashlib
import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from filelock import FileLock

from goldnote.errors import Invalid, NotReady

DEFAULT = "sentence-transformers/all-MiniLM-L6-v2"
FILES = ("encoder.json", "encoder.onnx", "tokenizer.json")
_SOURCE_FILES = ("config.json", "model.safetensors", "tokenizer.json")


def prepare(name_or_folder: str | Path, cache_dir: Path, layers: int | None = None) -> Path:
    """The folder to give to `Encoder`. Only the first call for a hub name uses the network.

    `layers` keeps only the lowest layers, which is faster in proportion.
    """
    if (Path(name_or_folder) / "encoder.onnx").is_file():
        return Path(name_or_folder)
    target = _home(name_or_folder, cache_dir) / f"layers-{layers or 'all'}"
    if target.is_dir():
        return target
    origin = source(name_or_folder, cache_dir)
    target.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(target.parent / "lock"):
        if not target.is_dir():
            from safetensors.numpy import load_file

            draft = target.with_suffix(".draft")
            write(draft, origin, load_file(origin / "model.safetensors"), layers)
            draft.rename(target)
    return target


def source(name_or_folder: str | Path, cache_dir: Path) -> Path:
    """The encoder as it was published, which tuning starts from."""
    folder = Path(name_or_folder)
    if folder.is_dir():
        if missing := [name for name in _SOURCE_FILES if not (folder / name).is_file()]:
            raise Invalid(f"The encoder folder {folder} lacks {', '.join(missing)}.")
        return folder
    folder = _home(name_or_folder, cache_dir) / "source"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.parent / "lock"):
            if not folder.is_dir():
                _download(str(name_or_folder), folder)
    return folder


def write(target: Path, origin: Path, weights: Mapping[str, Any], layers: int | None) -> None:
    """Quantise `weights`, which are laid out as those of the encoder in `origin`."""
    from goldnote.encoder.build import build

    graph, facts = build(json.loads((origin / "config.json").read_bytes()), weights, layers)
    tokenizer = (origin / "tokenizer.json").read_bytes()
    facts["digest"] = hashlib.sha256(graph + tokenizer).hexdigest()
    target.mkdir(parents=True, exist_ok=True)
    (target / "encoder.onnx").write_bytes(graph)
    (target / "tokenizer.json").write_bytes(tokenizer)
    (target / "encoder.json").write_text(json.dumps(facts))


def _home(name_or_folder: str | Path, cache_dir: Path) -> Path:
    name = str(name_or_folder)
    weights = Path(name) / "model.safetensors"
    if weights.is_file():
        stamp = f"{weights.resolve()} {weights.stat().st_mtime_ns}"
        name = "local-" + hashlib.sha256(stamp.encode()).hexdigest()[:16]
    return Path(cache_dir) / "encoders" / re.sub(r"[^\w.-]+", "--", name)


def _download(name: str, folder: Path) -> None:
    from huggingface_hub import hf_hub_download

    draft = folder.with_suffix(".draft")
    try:
        for file in _SOURCE_FILES:
            hf_hub_download(name, file, local_dir=draft)
    except Exception as error:
        raise NotReady(
            f"The encoder {name} could not be downloaded ({type(error).__name__}). Check the name "
            f"and the network, or set GOLDNOTE_ENCODER to a folder of {', '.join(_SOURCE_FILES)}.",
            retry_after=60,
        ) from error
    shutil.rmtree(draft / ".cache", ignore_errors=True)
    draft.rename(folder)
