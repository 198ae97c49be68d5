"""Examples that read as their sentences: `No [fever](absent).`"""

import re

_MARK = re.compile(r"\[([^\]]+)\]\(([^)]+)\)")

# The pack that docs/writing-a-pack.md builds.
OWN = {
    "pack.yaml": "name: skin\nencoder: false\ngenerated: 0\ncontext: Rash\n",
    "schema.yaml": """entities:
  - name: Rash
    attributes: [{name: Polarity, values: [present, absent, uncertain]}]
labels: [{name: rash, kind: flag}]
""",
    "lexicon.yaml": "findings:\n  terms:\n    Rash: rash(es), (skin|drug|) eruption\n",
    "labels.yaml": """rash:
  cases:
    - {type: Rash, value: true}
    - {type: Rash, polarity: absent, value: false}
""",
}


def unmark(example):
    """The plain text, and each mark's span with what it says."""
    text, marks, at = "", [], 0
    for mark in _MARK.finditer(example):
        text += example[at : mark.start()]
        marks.append(((len(text), len(text) + len(mark[1])), mark[2]))
        text += mark[1]
        at = mark.end()
    return text + example[at:], marks
