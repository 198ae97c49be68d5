"""A second, strict reader of brat standoff, which shares no code with ours.

It holds a file to the rules of brat's own parser, and reduces it to facts that do not depend on
ids or on the order of lines, so that an export can be compared with what was imported.
"""

import re
from collections import Counter

_SHAPES = {
    "T": r"T\d+\t\S+ \d+ \d+(;\d+ \d+)*\t.*",
    "E": r"E\d+\t\S+:T\d+( \S+:[TE]\d+)*",
    "R": r"R\d+\t\S+ \S+:[TE]\d+ \S+:[TE]\d+",
    "*": r"\*\t\S+( [TE]\d+){2,}",
    "A": r"A\d+\t\S+ [TER]\d+( \S.*)?",
    "N": r"N\d+\t\S+ [TE]\d+ \S+?:\S+\t.*",
    "#": r"#\d+\t\S+ [TER]\d+\t.*",
}


def check(text, ann):
    """Fail where brat would: a line's shape, a repeated or missing id, or a wrong quote."""
    lines = ann.splitlines()
    ids = [line.split("\t")[0] for line in lines if line[0] != "*"]
    assert len(ids) == len(set(ids))
    for line in lines:
        assert re.fullmatch(_SHAPES[line[0]], line), line
        _, body, *rest = line.split("\t", 2)
        if line[0] == "T":
            spans = [map(int, span.split()) for span in body.split(" ", 1)[1].split(";")]
            assert " ".join(text[start:end] for start, end in spans) == rest[0]
        else:
            targets = body.split()[:2] if line[0] in "AN#" else body.split()
            named = [word.rpartition(":")[2] for word in targets[line[0] != "E" :]]
            assert set(named) <= set(ids), line


def facts(ann):
    """Each line with the ids of entities and events kept, since an export keeps those."""
    found = Counter()
    for line in ann.replace("\r\n", "\n").split("\n"):
        if not line.strip():
            continue
        id, body = line.split(None, 1)
        kind, words = id[0].replace("M", "A"), body.split("\t")[0].split()
        if kind == "T":
            found[kind, id, words[0], " ".join(words[1:])] += 1
        elif kind == "E":
            found[kind, id, words[0], *sorted(words[1:])] += 1
        elif kind == "R":
            found[kind, words[0], *sorted(words[1:])] += 1
        elif kind == "*":
            found[kind, *words] += 1
        else:
            # The same attribute written twice says one thing.
            found[kind, *body.split()] = 1
    return found
