"""The classifier that puts sentences in sections: a score for each, and a best path through all."""

from collections import Counter
from collections.abc import Sequence

from goldnote.base import Data
from goldnote.clinical.reading import Reading

START, END = "<start>", "<end>"
# Leaving the section that a header names takes clear evidence.
_HEADER_BONUS = 1.5


def breaks(reading: Reading, sentences: Sequence[range]) -> list[str]:
    """What stands before each sentence, in the terms of how this report is laid out."""
    kinds, end = [], 0
    for sentence in sentences:
        start = reading.starts[sentence.start] if sentence else end
        gap = reading.text[end:start]
        lines = gap.count("\n") if end else 0
        comma = end and gap.partition(",")[1] and not gap.endswith(" ")
        kinds.append("paragraph" if lines > 1 else "line" if lines or comma else "none")
        end = reading.ends[sentence.stop - 1] if sentence else end
    strongest = next((kind for kind in ("paragraph", "line") if kind in kinds), "none")
    if kinds.count(strongest) > 0.8 * len(kinds) and len(kinds) > 5:
        return ["flat"] * len(kinds)
    if strongest == "none":
        return ["flat"] * len(kinds)
    return ["break" if kind == strongest else "run" for kind in kinds]


def features(reading: Reading, sentences: Sequence[range], kinds: Sequence[str]) -> list[list[str]]:
    blocks: list[int] = []
    for kind in kinds:
        blocks.append((blocks[-1] if blocks else 0) + (kind == "break"))
    sizes = Counter(blocks)
    seen: set[str] = set()
    rows = []
    for index, sentence in enumerate(sentences):
        words = [
            "0" if w[0].isdigit() else w for w in reading.words[sentence.start : sentence.stop]
        ]
        content = {word for word in words if len(word) > 5}
        written = reading.text[slice(*reading.span(sentence))] if sentence else ""
        row = {
            "bias",
            f"length {min(len(words) // 2, 10)}",
            f"from start {min(index, 5)}",
            f"from end {min(len(sentences) - 1 - index, 5)}",
            f"repeats {round(3 * len(content & seen) / len(content)) if content else '-'}",
            f"capitals {written.isupper()}",
            *(f"w {word}" for word in words),
            *(f"w {a} {b}" for a, b in zip(["^", *words], [*words, "$"], strict=True)),
        }
        if kinds[index] != "flat":
            row.add(f"block {min(blocks[index], 4)}")
            row.add(f"blocks left {min(blocks[-1] - blocks[index], 4)}")
            row.add(f"block size {min(sizes[blocks[index]], 5)}")
        seen |= content
        rows.append(sorted(row))
    return rows


class Classifier(Data):
    sections: list[str]
    weights: dict[str, list[float]]
    # The log chance of each next section, by the kind of break and the section before it.
    moves: dict[str, dict[str, dict[str, float]]]
    learned_from: int = 0

    def decode(
        self,
        reading: Reading,
        sentences: Sequence[range],
        options: Sequence[Sequence[str]],
        headers: Sequence[str | None],
    ) -> list[str]:
        kinds = breaks(reading, sentences)
        rows = features(reading, sentences, kinds)
        best = {START: 0.0}
        trail: list[dict[str, str]] = []
        for row, kind, names, header in zip(rows, kinds, options, headers, strict=True):
            known = [self.weights[feature] for feature in row if feature in self.weights]
            scores = dict(zip(self.sections, map(sum, zip(*known, strict=True)), strict=True))
            moves = self.moves[kind]
            steps = {
                name: max((score + moves[last][name], last) for last, score in best.items())
                for name in names
            }
            trail.append({name: last for name, (_, last) in steps.items()})
            best = {
                name: score + scores.get(name, -20.0) + _HEADER_BONUS * (name == header)
                for name, (score, _) in steps.items()
            }
        name = max(best, key=lambda last: best[last] + self.moves["end"][last][END])
        path = []
        for step in reversed(trail):
            path.append(name)
            name = step[name]
        return path[::-1]
