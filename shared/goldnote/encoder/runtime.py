"""Run a prepared encoder with onnxruntime."""

import json
import math
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

# Larger runs fall out of the processor's cache.
_RUN_PIECES = 256
_WORD_PIECES = 4


def available_cores() -> int:
    """The cores that this process may use. onnxruntime would ignore a container's limit."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with suppress(OSError, ValueError):
        quota, period = Path("/sys/fs/cgroup/cpu.max").read_text().split()
        return min(cores or 1, math.ceil(int(quota) / int(period)))
    return cores or 1


def open_session(graph: Path | bytes) -> Any:
    """An onnxruntime session that runs on its caller's thread. Open it after any fork."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    # From bytes, a graph cannot name other files to read its weights from.
    content = graph if isinstance(graph, bytes) else graph.read_bytes()
    return onnxruntime.InferenceSession(content, options, providers=["CPUExecutionProvider"])


class Encoder:
    """Safe to share between threads. Texts run in groups of equal length, so nothing is padded."""

    def __init__(self, folder: Path, threads: int | None = None) -> None:
        from tokenizers import Tokenizer

        facts = json.loads((folder / "encoder.json").read_bytes())
        self.folder = folder
        self.width: int = facts["width"]
        self.layers: int = facts["layers"]
        self.digest: str = facts["digest"]
        self._limit: int = facts["pieces"]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(self._limit)
        self._first, self._last = self._tokenizer.encode("").ids
        self._session = open_session(folder / "encoder.onnx")
        threads = threads or available_cores()
        self._pool = ThreadPoolExecutor(threads) if threads > 1 else None
        self._word_pieces = lru_cache(100_000)(self._split_word)

    def pooled(self, texts: Sequence[str]) -> Floats:
        """One unit vector for each text, [texts, width]. What passes the encoder's limit is cut."""
        pieces = [each.ids for each in self._tokenizer.encode_batch_fast(list(texts))]
        result = np.empty((len(texts), self.width), np.float32)
        for rows, vectors in self._run(pieces, lambda vectors: vectors.sum(axis=1)):
            result[rows] = vectors
        result /= np.linalg.norm(result, axis=1, keepdims=True)
        return result

    def token_vectors(self, sentences: Sequence[Sequence[str]]) -> list[Floats]:
        """For each sentence of `goldnote.text.words`, one vector a word: [words, width]."""
        split = [self.pieces(sentence) for sentence in sentences]
        result: list[Floats] = [np.empty(0, np.float32)] * len(split)
        for rows, vectors in self._run([ids for ids, _ in split], lambda vectors: vectors):
            for row, each in zip(rows, vectors, strict=True):
                first, last = split[row][1]
                result[row] = (each[first] + each[last]) * np.float32(0.5)
        return result

    def pieces(self, sentence: Sequence[str]) -> tuple[list[int], NDArray[np.int64]]:
        """A sentence's piece ids, and where each word's first and last piece is: [2, words]."""
        parts = list(map(self._word_pieces, sentence))
        sizes = np.fromiter(map(len, parts), np.int64, len(parts))
        last = sizes.cumsum()
        ids = [self._first, *chain.from_iterable(parts)][: self._limit - 1]
        return [*ids, self._last], np.minimum((last - sizes + 1, last), self._limit - 1)

    def knows(self, word: str) -> bool:
        """Whether the word is common enough to be one piece."""
        return len(self._split_word(word)) == 1

    def forget(self) -> None:
        """Drop every word that was kept for speed."""
        self._word_pieces.cache_clear()

    def _split_word(self, word: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(" " + word, add_special_tokens=False).ids
        return ids[:_WORD_PIECES] or [self._last]

    def _run(
        self, pieces: list[list[int]], reduce: Callable[[Floats], Floats]
    ) -> Iterator[tuple[list[int], Floats]]:
        by_length = defaultdict(list)
        for row, ids in enumerate(pieces):
            by_length[len(ids)].append(row)
        groups: list[list[int]] = []
        for length, rows in sorted(by_length.items(), reverse=True):
            step = max(1, _RUN_PIECES // length)
            groups.extend(rows[at : at + step] for at in range(0, len(rows), step))

        def run(rows: list[int]) -> tuple[list[int], Floats]:
            ids = np.array([pieces[row] for row in rows], np.int64)
            return rows, reduce(self._session.run(None, {"ids": ids})[0])

        return self._pool.map(run, groups) if self._pool and len(groups) > 1 else map(run, groups)
