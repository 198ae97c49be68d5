"""The encoder in PyTorch, for training that tunes it too."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from goldnote.encoder import Encoder
from goldnote.encoder.folder import write
from goldnote.model.layout import Array, Layout


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def _has_bfloat16(device: torch.device) -> bool:
    """Where it is only emulated, it is slower than full precision."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


class TunedEncoder:
    """Gives the vectors that `encoder` gives, with gradients."""

    def __init__(
        self, origin: Path, encoder: Encoder, layout: Layout, device: torch.device
    ) -> None:
        from transformers import AutoModel, logging

        logging.disable_progress_bar()
        self.origin, self.encoder, self.layout, self.device = origin, encoder, layout, device
        self.module = AutoModel.from_pretrained(origin, use_safetensors=True, dtype=torch.float32)
        stack = getattr(self.module, "encoder", None) or self.module.transformer
        stack.layer = stack.layer[: encoder.layers]
        # The table is most of the weights, and a corpus touches few of its rows.
        self.module.embeddings.word_embeddings.requires_grad_(False)
        self.module.to(device).train()
        self._half = _has_bfloat16(device)

    def __call__(self, rows: Array, tokens: Array) -> Tensor:
        split = [self.encoder.pieces(self.layout.words[row]) for row in rows]
        ids = np.zeros((2, len(rows), max(len(pieces) for pieces, _ in split)), np.int64)
        ends = np.zeros((2, *tokens.shape), np.int64)
        for at, (pieces, places) in enumerate(split):
            ids[0, at, : len(pieces)], ids[1, at, : len(pieces)] = pieces, 1
            ends[:, at, : places.shape[1]] = places
        input_ids, mask = torch.from_numpy(ids).to(self.device)
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self._half):
            output = self.module(input_ids=input_ids, attention_mask=mask)
        vectors: Tensor = output.last_hidden_state.float()
        each = torch.arange(len(rows), device=self.device)[:, None]
        words = vectors[each, torch.from_numpy(ends).to(self.device)].mean(0)
        return words * torch.from_numpy(self.layout.live[tokens, None]).to(self.device)

    def save(self, folder: Path) -> Encoder:
        weights = {name: each.cpu().numpy() for name, each in self.module.state_dict().items()}
        write(folder, self.origin, weights, self.encoder.layers)
        return Encoder(folder)
