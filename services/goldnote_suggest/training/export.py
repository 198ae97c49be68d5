"""Write the network's parts as ONNX graphs."""

import inspect
import warnings
from copy import deepcopy
from pathlib import Path

import torch
from torch import Tensor, nn

from goldnote.model import attributes, outline
from goldnote_suggest.training.network import HEAD, Sizes


def export(folder: Path, parts: dict[str, nn.Module | None], sizes: Sizes) -> None:
    def index(*shape: int) -> Tensor:
        return torch.zeros(shape, dtype=torch.int64)

    shared = {
        "vectors": torch.zeros(2, 4, sizes.vector),
        "ids": index(2, 4, 6),
        "marks": torch.zeros(2, 4, 3 * sizes.known),
        "states": torch.zeros(8, sizes.width),
        "sums": torch.zeros(8, sizes.width),
        "plain": torch.zeros(8, HEAD),
        "edges": torch.zeros(8, 3, sizes.types),
        "known": torch.zeros(3, sizes.known),
        "tokens": index(3, attributes.WINDOW),
        "real": index(3, attributes.WINDOW) == 0,
        "words": index(3, outline.WORDS, 6),
        "means": torch.zeros(3, sizes.vector),
        **{name: index(3) for name in ("first", "last", "kind", "rank", "source", "target")},
    }
    for name, part in parts.items():
        if part is None:
            continue
        cues = index(3, attributes.WINDOW, 2) if name == "attributes" else index(3, 5)
        inputs = {key: shared.get(key, cues) for key in inspect.signature(part.forward).parameters}
        axes = (0, 1) if name == "tokens" else (0,)
        # The tracing exporter takes a fraction of a second; the newer one takes longer than a
        # small project's whole training.
        with warnings.catch_warnings(action="ignore"):
            torch.onnx.export(
                deepcopy(part).cpu().eval(),
                tuple(inputs.values()),
                folder / f"{name}.onnx",
                input_names=list(inputs),
                dynamic_axes={key: {axis: f"{key}{axis}" for axis in axes} for key in inputs},
                opset_version=17,
                dynamo=False,
            )
