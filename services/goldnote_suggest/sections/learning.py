"""Train the sentence classifier on reports whose headers leave no doubt, with those hidden."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby, pairwise

from goldnote.clinical.phrases import spellings
from goldnote.clinical.reading import Reading
from goldnote.clinical.rules import Rules
from goldnote.clinical.sections import Sections, radiology
from goldnote.clinical.sentences import END, START, Classifier, breaks, features
from goldnote.graph import Graph

# A report as its sections in order, each with its text.
Outline = list[tuple[str, str]]

_SYNTHETIC = 900
_USUAL = 0.9
_BARE = 0.3
_ABSORBED = 0.12
_SENTENCES = 25_000
# A word is kept only if this many reports hold it, so that a model holds nobody's name.
_REPORTS_PER_FEATURE = 3
_KINDS = ("break", "run", "flat", "end")


def learn(
    rules: Rules, documents: Iterable[tuple[str, Graph | None]], sentences: Sequence[str] = ()
) -> Rules:
    """The rules with a classifier. A document's annotated sections outrank its headers.

    `sentences` are further examples of the first section that holds entities.
    """
    if not any(rule.examples for rule in rules.sections.types.values()):
        return rules
    more = {rules.annotate[0]: sentences} if rules.annotate and sentences else {}
    return rules.model_copy(update={"sections": fit(rules.sections, documents, more)})


@cache
def general() -> Sections:
    return fit(radiology(), [])


def fit(
    sections: Sections,
    documents: Iterable[tuple[str, Graph | None]],
    more: Mapping[str, Sequence[str]] | None = None,
) -> Sections:
    own: list[Outline] = []
    sentences = 0
    for text, graph in documents:
        if outline := _outline(sections, text, graph):
            own.append(outline)
            sentences += sum(body.count(".") + 1 for _, body in outline)
        if sentences > _SENTENCES / 2:
            break
    synthetic = list(_synthetic(sections, max(_SYNTHETIC - len(own), _SYNTHETIC // 3), more or {}))
    classifier = _train(list(sections.types), own + synthetic)
    classifier.learned_from = len(own)
    return Sections(types=sections.types, classifier=classifier)


def _outline(sections: Sections, text: str, graph: Graph | None) -> Outline:
    reading = Reading(text)
    pieces = sections.pieces(reading)
    names: list[str | None] = []
    for piece in pieces:
        if graph and graph.sections:
            at = reading.starts[piece.words.stop - 1]
            names.append(
                next((s.type for s in graph.sections if s.span[0] <= at < s.span[1]), None)
            )
        else:
            names.append(piece.header or (names[-1] if names else None))
    outline = []
    for name, group in groupby(zip(names, pieces, strict=True), key=lambda pair: pair[0]):
        bodies = [piece.body for _, piece in group if piece.body]
        if name in sections.types and bodies:
            span = reading.span(range(bodies[0].start, bodies[-1].stop))
            outline.append((name, text[slice(*span)]))
    if graph and graph.sections:
        return outline
    # A long section may hide others that the report gives no header.
    headed = {name for name, _ in outline}
    for name, body in outline:
        hidden = set(sections.types[name].then) - headed
        if len(body) > 300 and any(sections.types[other].share > _USUAL for other in hidden):
            return []
    return outline if len(headed) > 1 else []


def _synthetic(
    sections: Sections, count: int, more: Mapping[str, Sequence[str]]
) -> Iterator[Outline]:
    chance = random.Random(0)
    spelled = {
        name: [spellings(example) for example in rule.examples]
        for name, rule in sections.types.items()
        if rule.examples
    }
    for name, extra in more.items():
        spelled[name] = [
            *spelled.get(name, []),
            *[[*extra]] * (len(spelled.get(name, ())) // 2 + 1),
        ]
    for _ in range(count):
        outline = []
        # People also send the body of a report alone.
        bare = chance.random() < _BARE
        for name, examples in spelled.items():
            rule = sections.types[name]
            if chance.random() < (rule.share if rule.share > _USUAL or not bare else 0):
                length = 1 + int(chance.random() ** 1.5 * rule.sentences)
                drawn = [chance.choice(chance.choice(examples)) for _ in range(length)]
                outline.append(
                    (name, " ".join(_ended(each) for each in drawn[:-1]) + " " + drawn[-1])
                )
        for at, ((first, body), (second, last)) in enumerate(pairwise(outline)):
            if sections.types[second].absorbs == first and chance.random() < _ABSORBED:
                outline[at : at + 2] = [
                    (second, f"{body} {last}" if chance.random() < 0.5 else body)
                ]
                break
        # Hospitals order the opening sections as they like.
        for at in range(len(outline) - 1):
            (first, _), (second, _) = outline[at : at + 2]
            if first in sections.types[second].then and chance.random() < 0.5:
                outline[at], outline[at + 1] = outline[at + 1], outline[at]
        if outline:
            yield outline


def _ended(sentence: str) -> str:
    return sentence if sentence.endswith(".") else f"{sentence}."


def _laid_out(outline: Outline, flat: bool) -> tuple[list[list[str]], list[str], list[str]]:
    bodies = [" ".join(body.split()) for _, body in outline]
    reading = Reading("\n\n".join(bodies))
    ends = [sum(len(body) + 2 for body in bodies[: n + 1]) for n in range(len(bodies))]
    names = [
        outline[sum(end <= reading.starts[sentence.start] for end in ends)][0]
        for sentence in reading.sentences
    ]
    kinds = ["flat"] * len(names) if flat else breaks(reading, reading.sentences)
    return list(features(reading, reading.sentences, kinds, [True] * len(kinds))), kinds, names


def _train(types: Sequence[str], outlines: Sequence[Outline]) -> Classifier:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    rows: list[list[str]] = []
    answers: list[str] = []
    reports: Counter[str] = Counter()
    moves: Counter[tuple[str, str, str]] = Counter()
    for outline in outlines:
        held: set[str] = set()
        for flat in (False, True):
            found, kinds, names = _laid_out(outline, flat)
            rows += found
            answers += names
            held.update(*found)
            steps = pairwise([START, *names, END])
            moves.update((kind, *step) for kind, step in zip([*kinds, "end"], steps, strict=True))
        reports.update(held)
    vectors = DictVectorizer()
    matrix = vectors.fit_transform(
        {feature: 1 for feature in row if reports[feature] >= _REPORTS_PER_FEATURE} for row in rows
    )
    classes = sorted(set(answers))
    weights: dict[str, list[float]] = {"bias": [0.0]}
    if len(classes) > 1:
        model = LogisticRegression(C=1.0, fit_intercept=False, max_iter=60, tol=1e-3)
        columns = model.fit(matrix, answers).coef_.T.round(3).tolist()
        # With two classes there is one score, the second's over the first's.
        columns = [[0.0, *column] if len(classes) == 2 else column for column in columns]
        weights = dict(zip(vectors.feature_names_, columns, strict=True))
    return Classifier(sections=classes, weights=weights, moves=_chances(types, moves))


def _chances(
    types: Sequence[str], counts: Counter[tuple[str, str, str]]
) -> dict[str, dict[str, dict[str, float]]]:
    def row(kind: str, last: str) -> dict[str, float]:
        seen = {name: counts[kind, last, name] + 0.2 for name in types}
        if kind == "end":
            going = sum(counts[other, last, name] for other in ("break", "flat") for name in types)
            seen = {END: counts[kind, last, END] + 0.2, "": going + 0.2}
        return {
            name: round(math.log(n / sum(seen.values())), 3) for name, n in seen.items() if name
        }

    return {kind: {last: row(kind, last) for last in (START, *types)} for kind in _KINDS}
