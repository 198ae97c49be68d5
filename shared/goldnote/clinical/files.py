"""The YAML files that hold clinical knowledge."""

from importlib import resources
from typing import Annotated, Any

import yaml
from pydantic import BeforeValidator, ConfigDict

from goldnote.base import Data

# Rules have no probabilities of their own. This stands for "usually right".
RULE_CONFIDENCE = 0.9


def _split(value: Any) -> Any:
    if isinstance(value, str):
        return [" ".join(item.split()) for item in value.split(",") if item.strip()]
    return value


# A YAML list, or one line of items separated by commas.
Items = Annotated[list[str], BeforeValidator(_split)]


class Written(Data):
    """What a person wrote by hand, where an unknown key is a typing slip."""

    model_config = ConfigDict(extra="forbid")


def packaged(name: str) -> Any:
    source = resources.files("goldnote.clinical") / "data" / name
    return yaml.load(source.read_bytes(), yaml.CSafeLoader)
