"""The classifier that puts sentences in sections: a score for each, and a best path through all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from goldnote.base import Data
from goldnote.clinical.reading import Reading

START, END = "<start>", "<end>"
# Leaving the section that a header names takes clear evidence.
_HEADER_BONUS = 2.5
_BLOCKS = 7
_MASKS = frozenset(("xx", "xxx", "xxxx", "xxxxx", "dd", "yy", "yyyy"))


def breaks(reading: Reading, sentences: Sequence[range]) -> list[str]:
    """What stands before each sentence, in the terms of how this report is laid out."""
    kinds, end = [], 0
    for sentence in sentences:
        start = reading.starts[sentence.start] if sentence else end
        kinds.append(min(2, reading.text.count("\n", end, start)) if end else 0)
        end = reading.ends[sentence.stop - 1] if sentence else end
    strongest = max(kinds, default=0)
    # Where nearly every sentence has a line, or most blocks cannot be sections, breaks say little.
    if not strongest or kinds.count(strongest) > _BLOCKS:
        return ["flat"] * len(kinds)
    return ["break" if kind == strongest else "run" for kind in kinds]


def features(
    reading: Reading, sentences: Sequence[range], kinds: Sequence[str], asked: Sequence[bool]
) -> Iterator[list[str]]:
    blocks = list(accumulate(kind == "break" for kind in kinds))
    sizes = Counter(blocks)
    seen: set[str] = set()
    for index, sentence in enumerate(sentences):
        words = reading.words[sentence.start : sentence.stop]
        content = {word for word in words if len(word) > 5}
        repeats = round(3 * len(content & seen) / len(content)) if content else "-"
        seen |= content
        if not asked[index]:
            yield []
            continue
        # What de-identification hides is most often a date or a number.
        words = ["0" if w[0].isdigit() or w in _MASKS else w for w in words]
        layout = "flat" if kinds[index] == "flat" else "blocks"
        row = {
            "bias",
            f"length {min(len(words) // 2, 10)}",
            f"{layout} from start {min(index, 5)}",
            f"{layout} from end {min(len(sentences) - 1 - index, 5)}",
            f"repeats {repeats}",
            *(f"w {word}" for word in words),
            *(f"w {a} {b}" for a, b in zip(["^", *words], [*words, "$"], strict=True)),
        }
        if kinds[index] != "flat":
            block, left = blocks[index], blocks[-1] - blocks[index]
            row |= {f"block {min(block, 4)}", f"blocks left {min(left, 4)}"}
            row.add(f"block size {min(sizes[block], 5)}, {min(left, 2)} left")
        yield sorted(row)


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
        # Where a writer uses headers, neither a line break nor a sentence's place says much.
        headed = any(headers)
        kinds = ["flat"] * len(sentences) if headed else breaks(reading, sentences)
        rows = features(reading, sentences, kinds, [len(names) > 1 for names in options])
        if headed:
            rows = ([each for each in row if not each.startswith("flat ")] for row in rows)
        best = {START: 0.0}
        trail: list[dict[str, str]] = []
        for row, kind, names, header in zip(rows, kinds, options, headers, strict=True):
            known = [self.weights[feature] for feature in row if feature in self.weights]
            scores = dict(zip(self.sections, map(sum, zip(*known, strict=True)), strict=False))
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
        name = max(
            best, key=lambda last: best[last] + (0 if headed else self.moves["end"][last][END])
        )
        path = []
        for step in reversed(trail):
            path.append(name)
            name = step[name]
        return path[::-1]
