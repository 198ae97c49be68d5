from pydantic import Field

from goldnote.kit.settings import Environment


class SuggestSettings(Environment):
    # Training starts by itself this many seconds after the last finished layer. 0 turns it off.
    retrain_after: float = Field(default=3, ge=0)
    # The most text that one training reads, which bounds its memory. `--full` reads thrice this.
    training_characters: int = Field(default=2_000_000, ge=1_000)
    models_in_memory: int = Field(default=8, ge=1)
