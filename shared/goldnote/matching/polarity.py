"""An entity's polarity, however its corpus spells it. The spellings are in `polarity.json`."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

from goldnote.graph import Entity, fold
from goldnote.matching.values import statements


@cache
def _spellings() -> Any:
    return json.loads(files(__package__).joinpath("polarity.json").read_bytes())


def polarity(entity: Entity) -> str:
    spelt = _spellings()
    said = [(fold(name), value) for name, value in statements(entity.attributes)]
    for kind in ("absent", "uncertain"):
        if entity.type.endswith(tuple(spelt["type_endings"][kind])) or any(
            (name in spelt["attributes"] and value in spelt["values"][kind])
            or (name in spelt["flags"][kind] and value in spelt["set"])
            for name, value in said
        ):
            return kind
    return "present"
