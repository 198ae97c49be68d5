"""Everything that an agreement report counts on one document.

Keys are ("score", side, side, facet, type), ("pair", side, side), ("marked", side, type),
("confusion", type, type), ("work" | "time", user), and those of `ratings`.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import chain, combinations

from goldnote.api.documents_layers import Layer
from goldnote.graph import Entity, Graph
from goldnote.matching import MatchRule, Pairing, at_level, compare, match
from goldnote.matching.alignment import group
from goldnote.matching.discrepancies import confusions
from goldnote.matching.report import Pair, score_keys
from goldnote.matching.sheet import Key
from goldnote.matching.tally import count_entities, new_tally
from goldnote.schema import Schema
from goldnote_agreement.coverage import common
from goldnote_agreement.scoring.ratings import NOTHING, Ratings


def pairs_of(sides: Mapping[str, Layer]) -> list[Pair]:
    """With gold among the sides, as in practice, each is paired with gold alone."""
    if golds := [side for side, layer in sides.items() if layer.kind == "gold"]:
        return [(golds[0], side) for side in sorted(sides) if side != golds[0]]
    return list(combinations(sorted(sides), 2))


def cells(pairing: Pairing[Entity], exact: bool) -> list[tuple[Entity | None, Entity | None]]:
    """Each entity with the other side's in that place, whatever its type."""
    rest = confusions(pairing, exact)
    return [
        *pairing.pairs,
        *rest.pairs,
        *((ours, None) for ours in rest.only_ours),
        *((None, theirs) for theirs in rest.only_theirs),
    ]


class Measure:
    def __init__(self, schema: Schema, rule: MatchRule) -> None:
        self.schema, self.rule = schema, rule
        self.depth = max((len(schema.lineage(e.name)) for e in schema.entities), default=1)
        self.ratings = Ratings(schema)

    def __call__(self, sides: Mapping[str, Layer], text: str) -> dict[Key, list[int]]:
        counts: dict[Key, list[int]] = {}
        events: list[Key] = []
        links: list[tuple[str, Entity, str, Entity]] = []
        for pair in pairs_of(sides):
            ours, theirs = common(sides[pair[0]], sides[pair[1]])
            matching = match(ours, theirs, self.rule, self.schema)
            counts |= score_keys(
                compare(ours, theirs, self.rule, self.schema, text, matching), pair
            )
            counts |= self._levels(ours, theirs, text, pair)
            events.append(("pair", *pair))
            for a, b in cells(matching.entities, self.rule == "exact"):
                events.append(("confusion", a.type if a else NOTHING, b.type if b else NOTHING))
                if a and b:
                    links.append((pair[0], a, pair[1], b))
        if len(sides) == 2:
            for link in links:
                events += self.ratings.of_pair(*link)
        else:
            for entities in group(sorted(links, key=lambda link: link[1].type != link[3].type)):
                events += self.ratings.of_group(entities)
        events += self.ratings.of_labels(sides)
        for side, layer in sides.items():
            events += [("marked", side, entity.type) for entity in layer.entities]
            if layer.kind == "person":
                counts |= _work(layer)
        return counts | {key: [n, 0, 0] for key, n in Counter(events).items()}

    def _levels(self, ours: Graph, theirs: Graph, text: str, pair: Pair) -> dict[Key, list[int]]:
        counts: dict[Key, list[int]] = {}
        for level in range(1, self.depth):
            tally = new_tally()
            lifted = [at_level(graph, self.schema, level) for graph in (ours, theirs)]
            count_entities(tally, lifted[0], lifted[1], self.rule, text)
            counts |= {("score", *pair, f"level {level}", k[1]): v for k, v in tally.items()}
        return counts


def _work(layer: Layer) -> dict[Key, list[int]]:
    origins = [each.origin for each in chain(layer.entities, layer.relations, layer.sections)]
    suggested = len([each for each in origins if each and each.kind in ("accepted", "edited")])
    return {
        ("work", layer.owner): [1, len(origins), suggested],
        ("time", layer.owner): [layer.seconds > 0, round(layer.seconds), 0],
    }
