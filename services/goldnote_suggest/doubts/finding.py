"""Which annotations a model doubts when it has not seen them, and which phrases vary."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from goldnote.api.suggest import Doubt, Inconsistency, Mention
from goldnote.encoder import Encoder
from goldnote.errors import Conflict
from goldnote.graph import Entity, Graph, quote
from goldnote.model import Model
from goldnote.schema import Schema
from goldnote.tagging import Tagger, term_key
from goldnote_suggest.registry.archives import scratch
from goldnote_suggest.training import Example, Settings, train
from goldnote_suggest.training.scoring import asked

_FOLDS = 4
_FAINT = 0.03
_MENTIONS = 20


def cross_validate(
    examples: Sequence[Example],
    schema: Schema,
    encoder: Encoder,
    progress: Callable[[int], Callable[[str, int, int], None]],
) -> list[Graph]:
    """Each example's answer from a model that learned from the other folds."""
    keys = sorted({each.key for each in examples if each.graph.entities})
    if len(keys) < _FOLDS:
        raise Conflict(
            f"The error finder needs at least {_FOLDS} finished documents with entities."
        )
    fold_of = {key: at % _FOLDS for at, key in enumerate(keys)}
    answers = [Graph() for _ in examples]
    for fold in range(_FOLDS):
        others = [each for each in examples if fold_of.get(each.key) != fold]
        own = [at for at, each in enumerate(examples) if fold_of.get(each.key) == fold]
        with scratch() as folder:
            settings = Settings(hold_out=False, entities_only=True)
            train(
                others, schema, folder, encoder=encoder, settings=settings, progress=progress(fold)
            )
            graphs = Model(folder, encoder).predict([examples[at].text for at in own], _FAINT)
        for at, graph in zip(own, graphs, strict=True):
            answers[at] = graph
    return answers


def _shared(one: Entity, other: Entity) -> float:
    common = min(one.end, other.end) - max(one.start, other.start)
    return max(0, common) / max(1, max(one.end, other.end) - min(one.start, other.start))


def doubts(examples: Sequence[Example], answers: Sequence[Graph]) -> list[Doubt]:
    """The most doubted first."""
    uses: dict[tuple[str, str], set[str]] = defaultdict(set)
    for example in examples:
        for entity in example.graph.entities:
            uses[_head(example, entity)].add(example.key)
    found = [
        doubt
        for example, answer in zip(examples, answers, strict=True)
        for doubt in _doubts(example, answer, uses)
    ]
    return sorted(found, key=lambda doubt: -doubt.score)


def _head(example: Example, entity: Entity) -> tuple[str, str]:
    return entity.type, term_key(quote(example.text, entity.spans)).rpartition(" ")[2]


def _doubts(
    example: Example, answer: Graph, uses: dict[tuple[str, str], set[str]]
) -> Iterator[Doubt]:
    """Most in doubt is an entity whose own type the model rules out, for one that nobody marked.

    A type that other documents give the same word too is more likely a hard case than a slip.
    """
    marked = asked(example, example.graph).entities
    for entity in marked:
        near = [each for each in answer.entities if _shared(each, entity)]
        support = max(
            (each.confidence or 0 for each in near if each.type == entity.type), default=0
        )
        rivals = [
            ((each.confidence or 0) * (1 + _shared(each, entity)) / 2, each.type)
            for each in near
            if not any(other.type == each.type and _shared(other, each) for other in marked)
        ]
        rival, kind = max(rivals, default=(0, None))
        rarity = min(1, 1.3 * len(uses[_head(example, entity)]) ** -0.4)
        score = round((1 - support) ** 4 * (0.2 + 0.8 * rival) * rarity, 3)
        if score > 0.05:
            own = {"document": example.id, "id": entity.id, "span": (entity.start, entity.end)}
            yield Doubt(**own, type=entity.type, score=score, suggested=kind)


def inconsistencies(examples: Sequence[Example]) -> list[Inconsistency]:
    """Phrases that were labelled in more than one way, the most lopsided first."""
    phrases = {quote(e.text, each.spans) for e in examples for each in e.graph.entities}
    tagger = Tagger((phrase, None) for phrase in phrases)
    uses: dict[str, list[Mention]] = defaultdict(list)
    for example in examples:
        entities, by_span = asked(example, example.graph).entities, defaultdict(list)
        for entity in entities:
            by_span[term_key(quote(example.text, entity.spans)), entity.start, entity.end].append(
                entity
            )
        for (key, start, end), same in by_span.items():
            types = " + ".join(sorted({entity.type for entity in same}))
            uses[key].append(
                Mention(document=example.id, id=same[0].id, span=(start, end), type=types)
            )
        taken = {at for entity in entities for at in range(entity.start, entity.end)}
        regions = example.coverage.regions or [(0, len(example.text))]
        for start, end, _ in tagger.find(example.text):
            if taken.isdisjoint(range(start, end)) and any(
                a <= start and end <= b for a, b in regions
            ):
                left = Mention(document=example.id, span=(start, end), type=None)
                uses[term_key(example.text[start:end])].append(left)
    found = []
    for key, mentions in uses.items():
        counts = Counter(mention.type or "" for mention in mentions)
        if key and len(counts) > 1:
            usual, most = counts.most_common(1)[0]
            odd = [mention for mention in mentions if (mention.type or "") != usual]
            listed = Inconsistency(counts=dict(counts.most_common()), mentions=odd[:_MENTIONS])
            found.append((most / (len(odd) + 1) / (1 if usual else 10), listed))
    return [listed for _, listed in sorted(found, key=lambda each: -each[0])]
