"""The corpus as arrays of right answers, from which batches are cut."""

from collections.abc import Iterator

import numpy as np

from goldnote.graph import fold
from goldnote.model import attributes, relations
from goldnote.model.card import JOINED, Card
from goldnote.model.layout import Array, find, ranges
from goldnote.model.lexicon import places
from goldnote_suggest.training.corpus import Corpus
from goldnote_suggest.training.slots import pointers, right_classes

# The share of sentences with no entity that each epoch sees. They are weighted up to match.
_EMPTY_SHARE = 0.5
_VARIED_SHARE = 1 / 3


class Targets:
    def __init__(self, corpus: Corpus, card: Card) -> None:
        self.corpus, self.card, self.layout = corpus, card, corpus.layout
        index = {name: at for at, name in enumerate(card.types)}
        table = [(g.first, g.last, index[g.type], g.rank, g.row) for g in corpus.gold]
        self.first, self.last, self.kind, self.rank, row = np.array(table, np.int64).T
        self.empty = np.bincount(row, minlength=len(corpus.example)) == 0
        self.weight = corpus.weight / np.where(self.empty, _EMPTY_SHARE, 1).astype(np.float32)
        self.share = np.select([self.empty, corpus.varied], [_EMPTY_SHARE, _VARIED_SHARE], 1)
        coverages = [example.coverage for example in corpus.examples]
        self.covered = _covers([each.entities for each in coverages], card.types)

        self.edges = np.zeros((self.layout.size, 3, len(index)), bool)
        owner, inside = ranges(self.first, self.last - self.first + 1)
        self.edges[inside, 1, self.kind[owner]] = True
        self.edges[self.first, 0, self.kind] = self.edges[self.last, 2, self.kind] = True
        # In an open layer, only the tokens of an entity or a rejection are answered for.
        self.said = self.edges[:, 1] | ~corpus.open[self.layout.row, None]
        for each in corpus.rejected:
            if each.type in index:
                self.said[each.first : each.last + 1, index[each.type]] = True
        self._spans, which = np.unique(places(self.first, self.last), return_inverse=True)
        self._types = np.zeros((len(self._spans) + 1, len(index)), bool)
        self._types[which + 1, self.kind] = True
        if card.slots:
            self._attributes()
        if card.links:
            self._relations()
            self.linked = _covers(
                [
                    None if each.relations is None else [JOINED, *each.relations]
                    for each in coverages
                ],
                [link.type for link in card.links],
            )

    def types(self, first: Array, last: Array) -> Array:
        types: Array = self._types[find(self._spans, places(first, last))]
        return types

    def among(self, firsts: Array, rows: Array) -> tuple[Array, Array]:
        """For things sorted by token, those in these rows, after each one's place in `rows`."""
        low = firsts.searchsorted(self.layout.offsets[rows])
        high = firsts.searchsorted(self.layout.offsets[rows] + self.layout.lengths[rows])
        return ranges(low, high - low)

    def batches(self, rows: Array, tokens: int, chance: np.random.Generator) -> Iterator[Array]:
        """One epoch over the chosen rows. The sentences of a batch have one padded length."""
        rows = rows & (chance.random(len(rows)) < self.share)
        batches: list[Array] = []
        for length, group in self.layout.groups:
            chosen = chance.permutation(np.array(group)[rows[group]])
            if len(chosen):
                parts = min(len(chosen), max(1, round(len(chosen) * length / tokens)))
                batches.extend(np.array_split(chosen, parts))
        for at in chance.permutation(len(batches)):
            yield batches[at]

    def _attributes(self) -> None:
        self.options = options = attributes.Options(self.card.slots, len(self.card.types))
        heads = np.array([gold.attributes is not None for gold in self.corpus.gold])
        self.described = at = np.flatnonzero(options.asked[self.kind].any(axis=1) & heads)
        self.described_first = self.first[at]
        self.window = attributes.window(self.layout, self.first[at], self.last[at])
        right: list[tuple[int, int, int]] = []
        for entity, index in enumerate(at.tolist()):
            gold = self.corpus.gold[index]
            base = int(self.window[0][entity, 0] - self.layout.offsets[gold.row])
            for column in np.flatnonzero(options.asked[self.kind[index]]).tolist():
                slot = self.card.slots[column]
                classes, value = right_classes(slot, gold)
                if value is not None:
                    words = self.layout.words[gold.row][base : base + attributes.WINDOW]
                    classes += [options.classes + word for word in pointers(slot, words, value)]
                right.extend((entity, column, option) for option in classes)
        self.right = np.array(right, np.int64).reshape(-1, 3)

    def right_options(self, entities: Array) -> Array:
        """[entities, slots, options], for positions in `described`."""
        low = self.right[:, 0].searchsorted(entities)
        owner, at = ranges(low, self.right[:, 0].searchsorted(entities + 1) - low)
        width = self.options.classes + attributes.WINDOW
        right = np.zeros((len(entities), len(self.card.slots), width), bool)
        right[owner, self.right[at, 1], self.right[at, 2]] = True
        return right

    def _relations(self) -> None:
        self.permitted = relations.permitted(self.card.links, len(self.card.types))
        self.source, self.target, self.cues = relations.pairs(
            self.layout, self.first, self.last, self.kind, np.any(self.permitted, axis=2)
        )
        self.pair_first = self.first[self.source]
        index = {gold: at for at, gold in enumerate(self.corpus.gold)}
        columns = {
            (link.type, link.attribute and (link.attribute[0], fold(link.attribute[1]))): at
            for at, link in enumerate(self.card.links)
        }
        table = []
        for gold, one in index.items():
            for kind, target, values in gold.links:
                if (kind, None) not in columns:
                    continue
                other, both = index[target], self.card.links[columns[kind, None]].symmetric
                for key in (None, *((name, fold(value)) for name, value in values.items())):
                    if (column := columns.get((kind, key))) is not None:
                        table += [(one, other, column), *[(other, one, column)] * both]
        ones, others, column_of = np.array(table, np.int64).reshape(-1, 3).T
        pair = find(self.source * len(index) + self.target, ones * len(index) + others)
        links = np.zeros((len(self.source) + 1, len(columns)), bool)
        links[pair, column_of] = True
        self.links = links[1:]


def _covers(covered: list[list[str] | None], names: list[str]) -> Array:
    return np.array([[each is None or name in each for name in names] for each in covered], bool)
