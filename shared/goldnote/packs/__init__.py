"""Packs: folders of data that start a project. The built-in ones lie beside this file."""

from functools import cache
from pathlib import Path

from goldnote.errors import NotFound
from goldnote.packs.folder import read_folder
from goldnote.packs.pack import Pack

__all__ = ["Pack", "builtin", "builtin_names", "read_folder"]

_HERE = Path(__file__).parent


def builtin_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in _HERE.glob("*/pack.yaml"))


@cache
def builtin(name: str) -> Pack:
    names = builtin_names()
    if name not in names:
        raise NotFound(f"There is no pack {name}. The built-in packs are {', '.join(names)}.")
    return Pack(read_folder(_HERE / name))
