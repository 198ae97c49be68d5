"""Turn examples into a model's folder. Only `train` imports PyTorch, and only when called."""

from goldnote_suggest.training.examples import Example, Settings
from goldnote_suggest.training.pipeline import Report, train

__all__ = ["Example", "Report", "Settings", "train"]
