"""The categories that sides gave to one thing, and the kappa and alpha that follow from them.

A key is ("rating", subject, name, side, category, side, category…). Most attributes are left
unset by everybody, so those ratings are not kept: they follow from the ratings of the types.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations

from goldnote.api.agreement import Reliability
from goldnote.api.documents_layers import Layer
from goldnote.graph import Entity, Value
from goldnote.matching import reliability
from goldnote.matching.scores import mean
from goldnote.matching.sheet import Key, Sheet
from goldnote.matching.values import choices
from goldnote.schema import Attribute, Schema
from goldnote_agreement.coverage import Scope

NOTHING = ""


def _categorical(attributes: Iterable[Attribute]) -> set[str]:
    return {each.name for each in attributes if each.kind in ("choice", "flag")}


def _category(value: Value | None) -> str:
    return "|".join(choices(value))


_word = lru_cache(2**14)(_category)


class Ratings:
    def __init__(self, schema: Schema) -> None:
        self._labels = _categorical(schema.labels)
        self._attributes = {
            e.name: _categorical(schema.attributes_of(e.name).values()) for e in schema.entities
        }

    def of_pair(self, ours: str, a: Entity, theirs: str, b: Entity) -> list[Key]:
        """`of_group` for two sides, which is the usual case and much the quicker."""
        keys: list[Key] = [("rating", "type", "", ours, a.type, theirs, b.type)]
        if a.type == b.type and (names := self._attributes.get(a.type)):
            here, there = a.attributes, b.attributes
            for name in here if here == there else here | there:
                if name in names:
                    first, second = here.get(name), there.get(name)
                    said = _word(first) if type(first) is str else _category(first)
                    other = said if first == second else _category(second)
                    keys.append(("rating", "attribute", name, ours, said, theirs, other))
        return keys

    def of_group(self, entities: Mapping[str, Entity]) -> Iterator[Key]:
        typed = [(side, entities[side].type) for side in sorted(entities)]
        yield ("rating", "type", "", *chain(*typed))
        for sides, names in self._alike(typed):
            values = [entities[side].attributes for side in sides]
            for name in names.intersection(chain(*values)):
                said = [_category(each.get(name)) for each in values]
                yield ("rating", "attribute", name, *chain(*zip(sides, said, strict=True)))

    def of_labels(self, sides: Mapping[str, Layer]) -> Iterator[Key]:
        for name in self._labels:
            rated = [
                (side, _category(layer.labels.get(name)))
                for side, layer in sorted(sides.items())
                if Scope(layer).covers("labels", name)
            ]
            if len(rated) > 1:
                yield ("rating", "label", name, *chain(*rated))

    def reliability(self, sheet: Sheet, keys: Sequence[Key]) -> list[Reliability]:
        variables: dict[Key, Counter[Key]] = defaultdict(Counter)
        for key in keys:
            subject, name, rating, count = key[1], key[2], key[3:], sheet.totals[key][0]
            variables[subject, name][rating] += count
            if subject == "attribute":
                variables[subject, name][_unset(rating[::2])] -= count
            elif subject == "type":
                for sides, names in self._alike(zip(rating[::2], rating[1::2], strict=True)):
                    for attribute in names:
                        variables["attribute", attribute][_unset(sides)] += count
        rows = [
            _row(subject, name, +ratings)
            for (subject, name), ratings in sorted(variables.items())
            if any(any(rating[1::2]) for rating in ratings)
        ]
        return sorted(rows, key=lambda row: row.subject != "type")

    def _alike(self, typed: Iterable[tuple[str, str]]) -> Iterator[tuple[list[str], set[str]]]:
        """Sides that chose the same type, with the attributes on which that lets them differ."""
        by_type = defaultdict(list)
        for side, name in typed:
            by_type[name].append(side)
        for name, sides in by_type.items():
            if len(sides) > 1:
                yield sides, self._attributes.get(name, set())


def _unset(sides: Iterable[str]) -> Key:
    return tuple(part for side in sorted(sides) for part in (side, NOTHING))


def _row(subject: str, name: str, ratings: Counter[Key]) -> Reliability:
    patterns: Counter[Key] = Counter()
    by_pair: dict[tuple[str, str], Counter[Key]] = defaultdict(Counter)
    for rating, count in ratings.items():
        patterns[rating[1::2]] += count
        said = sorted(zip(rating[::2], rating[1::2], strict=True))
        for (a, ours), (b, theirs) in combinations(said, 2):
            by_pair[a, b][ours, theirs] += count
    unanimous = sum(count for pattern, count in patterns.items() if len(set(pattern)) == 1)
    row = {
        "subject": subject,
        "name": name,
        "items": patterns.total(),
        "observed": unanimous / patterns.total(),
        "cohen": mean(map(reliability.cohen_kappa, by_pair.values())),
        "fleiss": reliability.fleiss_kappa(patterns),
        "alpha": reliability.krippendorff_alpha(patterns),
    }
    return Reliability.model_validate(row)
