"""The corpora of the suggestion benchmark, split by text so that copies stay together."""

import hashlib

from goldnote import formats
from goldnote_suggest.training import Example


def load(folder):
    """The schema, then the training, development and test parts: 3/5, 1/5 and 1/5."""
    schema = formats.read_schema((folder / "annotation.conf").read_bytes(), "annotation.conf")
    examples = [
        Example(item.text, item.graph, id=item.name)
        for item in formats.read(folder)
        if isinstance(item, formats.Document) and item.graph is not None
    ]
    keys = sorted({e.key for e in examples}, key=lambda key: hashlib.sha256(key.encode()).digest())
    place = {key: at for at, key in enumerate(keys)}
    examples.sort(key=lambda example: place[example.key])
    parts = [[e for e in examples if place[e.key] % 5 in own] for own in ((0, 1, 2), (3,), (4,))]
    return schema, *parts
