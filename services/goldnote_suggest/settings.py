from pathlib import Path

from pydantic import Field

from goldnote.encoder import prepare
from goldnote.kit.settings import Environment


class SuggestSettings(Environment):
    # Training starts by itself this many seconds after the last finished layer. 0 turns it off.
    retrain_after: float = Field(default=3, ge=0)
    # The most text that one training reads, which bounds its memory. `--full` reads thrice this.
    training_characters: int = Field(default=2_000_000, ge=1_000)
    # The encoder's upper layers sum up a sentence; its lower ones tell more about each word.
    encoder_layers: int = Field(default=3, ge=1)
    models_in_memory: int = Field(default=8, ge=1)


def encoder_folder(name_or_folder: str, cache: Path) -> Path:
    return prepare(name_or_folder, cache, SuggestSettings().encoder_layers)
