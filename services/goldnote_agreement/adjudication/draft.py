"""Gold as adjudication changes it, until the change is written as one edit."""

from collections import defaultdict
from collections.abc import Iterable

from goldnote.api.documents_layers import Layer
from goldnote.graph import Entity, Graph, Relation, Section
from goldnote_agreement.adjudication.points import Item, Label, labels_of
from goldnote_agreement.adjudication.records import Settled, records


def graph_of(items: Iterable[Item]) -> Graph:
    listed = list(items)
    labels = [item for item in listed if isinstance(item, Label)]
    return Graph(
        entities=[item for item in listed if isinstance(item, Entity)],
        relations=[item for item in listed if isinstance(item, Relation)],
        sections=[item for item in listed if isinstance(item, Section)],
        labels={item.type: item.value for item in labels},
        label_confidence={it.type: it.confidence for it in labels if it.confidence is not None},
    )


def items_of(graph: Graph) -> list[Item]:
    return [*graph.annotations(), *labels_of(graph)]


class Draft:
    def __init__(self, gold: Layer) -> None:
        self._saved = {item.id: item for item in items_of(gold)}
        self.items = dict(self._saved)
        history = [record for _, record in records(gold)]
        self._recorded: Settled = {k: v for record in history for k, v in record.settles.items()}
        self.settled = {key: ids for key, ids in self._recorded.items() if ids is not None}
        # Gold that was finished some other way is a voice of its own, and nothing overrides it.
        self.standing = any(record.standing for record in history) or (
            gold.status == "finished" and not history
        )
        self._hanging: dict[str, set[str]] = defaultdict(set)
        for relation in gold.relations:
            self.put(relation)

    def put(self, item: Item) -> None:
        self.items[item.id] = item
        if isinstance(item, Relation):
            self._hanging[item.source].add(item.id)
            self._hanging[item.target].add(item.id)

    def remove(self, id: str) -> None:
        self.items.pop(id, None)
        for each in self._hanging.pop(id, ()):
            relation = self.items.get(each)
            if isinstance(relation, Relation) and id in (relation.source, relation.target):
                del self.items[each]

    def changed(self) -> list[Item]:
        return [item for id, item in self.items.items() if self._saved.get(id) != item]

    def removed(self) -> list[str]:
        return sorted(self._saved.keys() - self.items.keys())

    def settles(self) -> Settled:
        keys = sorted(self._recorded.keys() | self.settled.keys())
        return {
            k: self.settled.get(k) for k in keys if self.settled.get(k) != self._recorded.get(k)
        }
