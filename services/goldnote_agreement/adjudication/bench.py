"""One document's layers beside its gold. Pure: differences are computed here, never stored."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count

from goldnote.api.agreement_adjudication import Difference, DifferenceKind, Option
from goldnote.api.documents_layers import GOLD, LABEL, Layer
from goldnote.errors import Conflict, Invalid
from goldnote.excerpts import extent
from goldnote.graph import Entity, Graph, Relation, Section
from goldnote.schema import Schema
from goldnote_agreement.adjudication.aligning import Aligner, staged_pairs
from goldnote_agreement.adjudication.draft import Draft, graph_of, items_of
from goldnote_agreement.adjudication.points import (
    Item,
    Label,
    Point,
    Reading,
    Signature,
    digest,
    relation_signature,
    signature,
)
from goldnote_agreement.adjudication.records import Decided, rulings

SUBJECTS = {Entity: "entity", Relation: "relation", Section: "section", Label: "label"}


class Bench:
    """What agrees is merged into `draft` at once, and again after each decision."""

    def __init__(self, layers: Sequence[Layer], gold: Layer, schema: Schema) -> None:
        self.schema, self.draft, self.rulings = schema, Draft(gold), rulings(gold)
        self.decided: list[Decided] = []
        self.points = Aligner(layers, schema, self.draft.settled).points()
        self._held: dict[Point, list[str]] = defaultdict(list)
        self._link()
        self._merge()

    def differences(self) -> list[Difference]:
        """In reading order, each relation after its ends, and labels last."""
        found = [self._difference(point) for point in self._disputed()]

        def position(difference: Difference) -> tuple[bool, int, bool]:
            graphs = [difference.gold, *(option.graph for option in difference.options)]
            starts = [entity.start for graph in graphs for entity in graph.entities]
            relation = difference.subject == "relation"
            start = max(starts, default=0) if relation else (difference.span or (0, 0))[0]
            return difference.subject == "label", start, relation

        return sorted(found, key=position)

    def open(self) -> list[Point]:
        return [point for point in self._disputed() if point.key not in self.draft.settled]

    def settled(self) -> int:
        return sum(point.key in self.draft.settled for point in self._disputed())

    def point(self, key: str) -> Point:
        if found := next((point for point in self._disputed() if point.key == key), None):
            return found
        raise Conflict("That difference is gone: a layer or gold changed. Read the document again.")

    def decide(self, id: str, point: Point, option: str | Graph) -> None:
        if self._waiting(point):
            raise Conflict("Settle the entities at the ends of this relation first.")
        self._decide(id, point, option)
        self._merge()

    def prefer(self, id: str, owner: str) -> None:
        """Settle every open difference as this owner has it, where they had a say."""
        for relations in (False, True):
            for point in self.open():
                if (point.subject == "relation") == relations and not self._waiting(point):
                    own = [o.id for o in self._options(point) if owner in o.owners]
                    if own or owner == GOLD:
                        self._decide(id, point, GOLD if owner == GOLD else own[0])
            self._merge()

    def _decide(self, id: str, point: Point, option: str | Graph) -> None:
        difference = self._difference(point)
        if isinstance(option, Graph):
            items = [i for i in items_of(option) if SUBJECTS[type(i)] == point.subject]
            names = {reading.item.type for reading in point.readings}
            if not items or (point.subject == "label" and {i.type for i in items} - names):
                raise Invalid(f"`own` must hold the {point.subject} that takes this one's place.")
            self._settle(point, items)
        elif option == GOLD:
            self.draft.settled[point.key] = [item.id for item in self._in_gold(point)]
        elif option in (offered := [each.id for each in difference.options]):
            chosen = [r for n, r in enumerate(point.readings, 1) if option in (str(n), "all")]
            self._settle(point, [self._for_gold(reading) for reading in chosen])
        else:
            raise Invalid(f"There is no option {option}. Choose among {', '.join(offered)}.")
        graphs = [difference.gold, *(each.graph for each in difference.options)]
        self.decided.append(
            Decided(
                id=id,
                difference=point.key,
                option=option if isinstance(option, str) else "own",
                subject=point.subject,
                kinds=difference.kinds,
                types=sorted({item.type for graph in graphs for item in items_of(graph)}),
                span=difference.span,
            )
        )

    def _settle(self, point: Point, items: Sequence[Item]) -> None:
        """Ids are reused, so that relations stay on an entity whose reading changes."""
        held = [item.id for item in self._in_gold(point)]
        fresh = (id for n in count() if (id := f"g{point.key}{n or ''}") not in self.draft.items)
        ids = []
        for item in items:
            id = (
                held.pop(0)
                if held
                else LABEL + item.type
                if point.subject == "label"
                else next(fresh)
            )
            self.draft.put(item.model_copy(update={"id": id}))
            ids.append(id)
        for id in held:
            self.draft.remove(id)
        self.draft.settled[point.key] = self._held[point] = ids

    def _merge(self) -> None:
        for point in self.points:
            if self._moot(point):
                self.draft.settled.pop(point.key, None)
            elif not (
                point.key in self.draft.settled or self._kinds(point) or self._waiting(point)
            ):
                held = self._in_gold(point)
                self._settle(point, held or [self._agreed(point.readings[0])])

    def _agreed(self, reading: Reading) -> Item:
        """A label that nobody set by hand keeps its confidence, and so follows gold's entities."""
        item = self._for_gold(reading)
        if isinstance(item, Label) and all(it.confidence is not None for it in reading.by.values()):
            item.confidence = reading.item.confidence
        return item

    def _link(self) -> None:
        """Find what stands for each point in gold: by record, or else by likeness."""
        draft = self.draft
        for point in self.points:
            self._held[point] = draft.settled.get(point.key, [])
        claimed = {id for ids in self._held.values() for id in ids}
        free = {id: item for id, item in draft.items.items() if id not in claimed}
        unsettled = [point for point in self.points if point.key not in draft.settled]
        for subject in ("entity", "section"):
            theirs = [item for item in free.values() if SUBJECTS[type(item)] == subject]
            readings = [
                (p, r) for p in unsettled if theirs and p.subject == subject for r in p.readings
            ]
            ours = [r.item.model_copy(update={"id": str(n)}) for n, (_, r) in enumerate(readings)]
            for _, reading, item in staged_pairs(ours, theirs):
                self._held[readings[int(reading.id)][0]].append(free.pop(item.id).id)

        homes = {id: point for point, ids in self._held.items() for id in ids}
        alike: dict[object, list[Point]] = defaultdict(list)
        for point in unsettled:
            if point.subject in ("relation", "label"):
                alike[frozenset(point.ends) or point.readings[0].item.id].append(point)
        for strict in (True, False):
            for id, item in list(free.items()):
                ends = (item.source, item.target) if isinstance(item, Relation) else ()
                for point in alike[frozenset(homes.get(end) for end in ends) or id]:
                    same = self._signature(point, item) in [r.signature for r in point.readings]
                    if not self._held[point] and (same or not strict):
                        self._held[point].append(free.pop(id).id)
                        break

        # What adjudication put in gold for a point that the layers no longer have.
        derived = {id for ids in draft.settled.values() for id in ids}
        for id in sorted(derived & free.keys()):
            orphan = Point(SUBJECTS[type(free[id])], [], key=digest("orphan", id))  # type: ignore[arg-type]
            self.points.append(orphan)
            self._held[orphan] = [id]

    def _in_gold(self, point: Point) -> list[Item]:
        return [self.draft.items[id] for id in self._held[point] if id in self.draft.items]

    def _signature(self, point: Point, item: Item) -> Signature:
        if not isinstance(item, Relation):
            return signature(item)
        keys = {id: end.key for end in point.ends for id in self._held[end]}
        source, target = keys.get(item.source, ""), keys.get(item.target, "")
        return relation_signature(item, source, target, self.schema)

    def _kinds(self, point: Point) -> list[DifferenceKind]:
        """Where annotators agree, gold may still say otherwise."""
        if point.key in self.rulings:
            return self.rulings[point.key][1].kinds
        if decided := [each.kinds for each in self.decided if each.difference == point.key]:
            return decided[0]
        if (kinds := point.kinds()) or point.key in self.draft.settled:
            return kinds
        held = [Reading(self._signature(point, item), {}) for item in self._in_gold(point)]
        lacking = [GOLD] if self.draft.standing and not held else []
        return Point(point.subject, [*point.readings, *held], lacking).kinds()

    def _waiting(self, point: Point) -> bool:
        return any(end.key not in self.draft.settled for end in point.ends)

    def _moot(self, point: Point) -> bool:
        if not point.readings:
            return point.key not in self.draft.settled and not self._in_gold(point)
        return any(end.key in self.draft.settled and not self._in_gold(end) for end in point.ends)

    def _disputed(self) -> list[Point]:
        return [point for point in self.points if self._kinds(point) and not self._moot(point)]

    def _ends(self, reading: Reading) -> list[Item]:
        """A relation's ends in gold: the author's own reading of each, if gold has several."""
        owner, ends = next(iter(reading.by)), []
        for end in reading.ends:
            own = next(each for each in end.readings if owner in each.by)
            held = self._in_gold(end) or [own.item.model_copy(update={"id": f"g{end.key}"})]
            ends.append(next((item for item in held if signature(item) == own.signature), held[0]))
        return ends

    def _for_gold(self, reading: Reading) -> Item:
        notes = dict.fromkeys(item.note for item in reading.by.values() if item.note)
        ends = dict(
            zip(("source", "target"), (end.id for end in self._ends(reading)), strict=False)
        )
        update = {"note": "\n".join(notes) or None, "flagged": False, "confidence": None, **ends}
        # What a file format kept, such as a trigger's id, is true only of the author's own file.
        extras = {
            name: {k: v for k, v in kept.items() if k not in ("trigger", "equivalence")}
            for name, kept in reading.item.extras.items()
            if isinstance(kept, dict)
        }
        return reading.item.model_copy(update=update | {"extras": extras})

    def _shown(self, items: Sequence[Item], ends: Sequence[Item] = ()) -> Graph:
        named = [id for r in items if isinstance(r, Relation) for id in (r.source, r.target)]
        known = {item.id: item for item in ends}
        around = {id: known.get(id) or self.draft.items[id] for id in named}
        return graph_of([*around.values(), *items])

    def _options(self, point: Point) -> list[Option]:
        items = [
            self._for_gold(reading).model_copy(update={"id": f"{point.key}.{n}"})
            if point.subject != "label"
            else reading.item
            for n, reading in enumerate(point.readings, 1)
        ]
        ends = [end for reading in point.readings for end in self._ends(reading)]
        options = [
            Option(id=str(n), owners=list(reading.by), graph=self._shown([item], ends))
            for n, (reading, item) in enumerate(zip(point.readings, items, strict=True), 1)
        ]
        held, read = self._in_gold(point), [reading.signature for reading in point.readings]
        if any(self._signature(point, item) not in read for item in held):
            options.append(Option(id=GOLD, owners=[GOLD], graph=self._shown(held)))
        if len(items) > 1 and point.subject != "label":
            options.append(Option(id="all", owners=[], graph=self._shown(items, ends)))
        return [*options, Option(id="none", owners=point.lacking, graph=Graph())]

    def _difference(self, point: Point) -> Difference:
        options, ruling = self._options(point), self.rulings.get(point.key)
        return Difference(
            id=point.key,
            subject=point.subject,
            kinds=self._kinds(point),
            span=extent(option.graph for option in options),
            options=options,
            gold=self._shown(self._in_gold(point)),
            waiting=self._waiting(point),
            ruling=ruling[0] if ruling and point.key in self.draft.settled else None,
        )
