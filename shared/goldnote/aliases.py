"""YAML's aliases let a small file stand for an enormous one."""

import yaml

from goldnote import limits

_VALUES = 1_000_000


def excess(source: str) -> str | None:
    """Why the file would be too large with its aliases written out, if it would."""
    sizes: dict[str | None, int] = {}
    opened: list[tuple[str | None, int]] = []
    total = 0
    for event in yaml.parse(source, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, total))
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, before = opened.pop()
            sizes[anchor] = total - before
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if total > _VALUES:
            return "its aliases expand to over a million values."
        if len(opened) > limits.JSON_DEPTH:
            return f"it nests over {limits.JSON_DEPTH} deep."
    return None
