"""Run the networks over a batch of sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from goldnote import text as splitter
from goldnote.encoder import Encoder, open_session
from goldnote.graph import Span, fold
from goldnote.model import attributes, entities, outline, relations
from goldnote.model.card import JOINED, TWINNED, TWINS, Card
from goldnote.model.concepts import Concepts
from goldnote.model.entities import Found
from goldnote.model.layout import Array, Layout, Sentence
from goldnote.model.lexicon import Lexicon
from goldnote.tagging import Tagger

NETWORKS = ("tokens", "spans", "attributes", "relations", "outline")
_CONCEPT_FLOOR = 0.3


@dataclass(slots=True)
class Reading:
    """One sentence's answer. Offsets count from its start, and relations count its entities."""

    entities: list[tuple[list[Span], dict[str, Any]]] = field(default_factory=list)
    relations: list[tuple[int, int, dict[str, Any]]] = field(default_factory=list)
    summary: tuple[Array, Array] | None = None


class Reader:
    def __init__(self, folder: Path, card: Card, encoder: Encoder | None) -> None:
        self.card, self.encoder = card, encoder
        self.lexicon = Lexicon.load(folder / "lexicon.npz")
        self.concepts = Concepts.model_validate_json((folder / "concepts.json").read_bytes())
        paths = {name: folder / f"{name}.onnx" for name in NETWORKS}
        self._sessions = {name: open_session(at) for name, at in paths.items() if at.exists()}
        self._inputs = {
            name: [each.name for each in session.get_inputs()]
            for name, session in self._sessions.items()
        }
        self._overlaps = set(card.overlaps)
        self._options = attributes.Options(card.slots, len(card.types))
        self._permitted = relations.permitted(card.links, len(card.types))
        self._joinable: Array = np.any(self._permitted, axis=2)
        self._tagger = Tagger(
            (term, card.types.index(kind)) for kind, terms in card.terms.items() for term in terms
        )

    def run(self, network: str, **inputs: Array) -> list[Array]:
        feed = {name: inputs[name] for name in self._inputs[network]}
        outputs: list[Array] = self._sessions[network].run(None, feed)
        return outputs

    def read(self, sentences: Sequence[Sentence], min_confidence: float | None) -> list[Reading]:
        layout = Layout(sentences)
        ids = self.lexicon.ids(layout)
        vectors = np.zeros((layout.size, 1), np.float32)
        if self.encoder:
            vectors = layout.spread(self.encoder.token_vectors(layout.words))
        found: list[Found] = []
        context: dict[str, Array] = {}
        if self.card.longest:
            found, context = self._entities(layout, ids, vectors, min_confidence)
        if self.card.terms:
            found = self._with_terms(layout, found)
        if self.card.slots:
            found = self._with_attributes(layout, found, context)
        readings = [Reading() for _ in sentences]
        self._report(layout, found, self._relations(layout, found, context), readings)
        if self.card.sections or self.card.labels:
            words, means = outline.summaries(layout, ids, vectors)
            for reading, own, mean in zip(readings, words, means, strict=True):
                reading.summary = (own.astype(np.int32), mean.copy())
        return readings

    def _entities(
        self, layout: Layout, ids: Array, vectors: Array, min_confidence: float | None
    ) -> tuple[list[Found], dict[str, Array]]:
        matches = self.lexicon.matches(layout)
        inputs = {"vectors": vectors, "ids": ids, "marks": matches.marks}
        outputs = []
        for length, rows in layout.groups:
            tokens = slice(layout.offsets[rows[0]], layout.offsets[rows[-1]] + length)
            group = {
                name: each[tokens].reshape(len(rows), length, -1) for name, each in inputs.items()
            }
            outputs.append(self.run("tokens", **group))
        states, sums, edges, plain = map(np.concatenate, zip(*outputs, strict=True))
        context = {"states": states, "sums": sums, "plain": plain}
        first, last = entities.candidates(edges, layout.end, self.card.longest)
        if not len(first):
            return [], context
        known = matches.of(first, last)
        (chances,) = self.run("spans", **context, edges=edges, first=first, last=last, known=known)
        inside = 1 / (1 + np.exp(-edges[:, 1].clip(-30, 30)))
        scale = self.card.entity_scale
        floor = min(scale.floor(min_confidence), scale.threshold)
        return entities.choose(first, last, chances, inside, self._overlaps, floor), context

    def _with_terms(self, layout: Layout, found: list[Found]) -> list[Found]:
        """A listed term is suggested where the network saw nothing that rules it out."""
        taken: dict[int, list[int]] = {}
        for each in found:
            for token in range(each.first, each.last + 1):
                taken.setdefault(token, []).append(each.type)
        for sentence, offset in zip(layout.sentences, layout.offsets.tolist(), strict=True):
            matches = self._tagger.find(sentence.text)
            starts = [start for start, _ in splitter.tokens(sentence.text)] if matches else []
            for start, end, kinds in matches:
                first = offset + bisect_right(starts, start) - 1
                last = offset + bisect_left(starts, end) - 1
                near = {kind for at in range(first, last + 1) for kind in taken.get(at, ())}
                for kind in sorted(set(kinds)):
                    if kind not in near and all((kind, other) in self._overlaps for other in near):
                        score = self.card.term_scores[self.card.types[kind]]
                        found.append(Found(first, last, kind, score))
        return sorted(found, key=lambda each: (each.first, -each.last, each.type))

    def _with_attributes(
        self, layout: Layout, found: list[Found], context: dict[str, Array]
    ) -> list[Found]:
        described = np.any(self._options.asked, axis=1)
        asking = [each for each in found if described[each.type]]
        for rank in range(TWINS):
            if not asking:
                break
            found = [*found, *asking] if rank else found
            first, last, kind = entities.columns(asking)
            tokens, real, cues = attributes.window(layout, first, last)
            spans = {"first": first, "last": last, "kind": kind, "rank": np.full_like(kind, rank)}
            (scores,) = self.run(
                "attributes", **context, **spans, tokens=tokens, real=real, cues=cues
            )
            scores[~self._options.allowed(layout, kind, tokens, real)] = -np.inf
            self._options.fill(layout, asking, tokens, scores, kind)
            twinned = [each for each in asking if each.attributes.pop(TWINNED, None)]
            asking = [Found(each.first, each.last, each.type, each.score) for each in twinned]
        distinct = {
            (e.first, -e.last, e.type, *e.attributes, *map(fold, e.attributes.values())): e
            for e in found
        }
        return [distinct[key] for key in sorted(distinct, key=lambda key: key[:3])]

    def _relations(
        self, layout: Layout, found: list[Found], context: dict[str, Array]
    ) -> dict[tuple[int, int, str], dict[str, Any]]:
        if not self.card.links or not found:
            return {}
        first, last, kind = entities.columns(found)
        source, target, cues = relations.pairs(layout, first, last, kind, self._joinable)
        if not len(source):
            return {}
        pairs = {"source": source, "target": target, "cues": cues}
        (chances,) = self.run("relations", **context, first=first, last=last, kind=kind, **pairs)
        scale = self.card.relation_scale
        chances *= self._permitted[kind[source], kind[target]]
        pair, column = np.nonzero(chances >= scale.threshold)
        result: dict[tuple[int, int, str], dict[str, Any]] = {}
        table = (source[pair], target[pair], column, chances[pair, column])
        for one, other, index, chance in zip(*(each.tolist() for each in table), strict=True):
            link = self.card.links[index]
            if link.attribute:
                if relation := result.get((one, other, link.type)):
                    relation.setdefault("attributes", {}).setdefault(*link.attribute)
            elif one < other or not link.symmetric:
                confidence = scale.confidence(chance * min(found[one].score, found[other].score))
                result[one, other, link.type] = {"type": link.type, "confidence": confidence}
        return result

    def _report(
        self,
        layout: Layout,
        found: list[Found],
        links: dict[tuple[int, int, str], dict[str, Any]],
        readings: list[Reading],
    ) -> None:
        joined = {other: one for one, other, kind in links if kind == JOINED}
        rows, offsets = layout.row[[each.first for each in found]].tolist(), layout.offsets.tolist()
        numbers: list[int] = []
        tokens: list[Span] = []
        for index, (each, row) in enumerate(zip(found, rows, strict=True)):
            text, listed = layout.sentences[row].text, readings[row].entities
            tokens = tokens if listed else splitter.tokens(text)
            span = (tokens[each.first - offsets[row]][0], tokens[each.last - offsets[row]][1])
            if index in joined and listed[numbers[joined[index]]][0][-1][1] <= span[0]:
                numbers.append(numbers[joined[index]])
                listed[numbers[-1]][0].append(span)
                continue
            numbers.append(len(listed))
            listed.append(([span], self._fields(each, text[span[0] : span[1]])))
        for (one, other, _), fields in links.items():
            if one not in joined and other not in joined:
                readings[rows[one]].relations.append((numbers[one], numbers[other], fields))

    def _fields(self, found: Found, text: str) -> dict[str, Any]:
        kind = self.card.types[found.type]
        fields: dict[str, Any] = {
            "type": kind,
            "confidence": self.card.entity_scale.confidence(found.score),
            "attributes": found.attributes,
        }
        if (best := self.concepts.best(kind, text, found.attributes)) and best[1] >= _CONCEPT_FLOOR:
            confidence = self.card.concept_scale.confidence(best[1])
            fields["concepts"] = [{**dict(best[0]), "confidence": confidence}]
        return fields
