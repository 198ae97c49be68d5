"""Keep sentences' vectors between trainings, so that only new text is encoded."""

from collections import OrderedDict
from collections.abc import Sequence
from hashlib import blake2b
from pathlib import Path

import numpy as np

from goldnote.encoder import Encoder
from goldnote.model.layout import Array

_BYTES = 256 * 2**20


class CachingEncoder(Encoder):
    def __init__(self, folder: Path, threads: int | None = None) -> None:
        super().__init__(folder, threads)
        self.kept: OrderedDict[bytes, Array] = OrderedDict()
        self._size = 0

    def token_vectors(self, sentences: Sequence[Sequence[str]]) -> list[Array]:
        keys = [blake2b(" ".join(each).encode(), digest_size=16).digest() for each in sentences]
        new = {key: each for key, each in zip(keys, sentences, strict=True) if key not in self.kept}
        for key, vectors in zip(new, super().token_vectors(list(new.values())), strict=True):
            self.kept[key] = vectors.astype(np.float16)
            self._size += self.kept[key].nbytes
        for key in keys:
            self.kept.move_to_end(key)
        result = [self.kept[key] for key in keys]
        while self._size > _BYTES:
            self._size -= self.kept.popitem(last=False)[1].nbytes
        return result

    def forget(self) -> None:
        super().forget()
        self.kept.clear()
        self._size = 0
