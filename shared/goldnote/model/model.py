"""A model's folder, and its answers for whole texts."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np

from goldnote.encoder import Encoder
from goldnote.errors import Invalid
from goldnote.graph import Graph, quote
from goldnote.model import outline
from goldnote.model.card import Card
from goldnote.model.layout import Layout, Sentence, find, heading_key, segment
from goldnote.model.reader import Reader, Reading

if TYPE_CHECKING:
    from goldnote.clinical.rules import Rules

_BATCH_SENTENCES = 256
_KEPT_SENTENCES = 30_000


class Model:
    """Safe to share between threads. Models with the same encoder can share one `encoder`."""

    def __init__(
        self, folder: Path | str, encoder: Encoder | None = None, threads: int | None = None
    ) -> None:
        folder = Path(folder)
        if not (folder / "model.json").is_file():
            raise Invalid(f"{folder} is not a model's folder: it has no model.json.")
        self.card = Card.model_validate_json((folder / "model.json").read_bytes())
        if self.card.encoder is None:
            encoder = None
        elif encoder is None or encoder.digest != self.card.encoder:
            encoder = Encoder(folder / "encoder", threads)
        self.reader = Reader(folder, self.card, encoder)
        self.rules: Rules | None = None
        if (folder / "rules.json").exists():
            from goldnote.clinical import rules

            self.rules = rules.Rules.model_validate_json((folder / "rules.json").read_bytes())
        self._kept: OrderedDict[bytes, Reading] = OrderedDict()
        self._lock = Lock()
        self._knows_heading = lru_cache(1_000)(self._in_vocabulary)

    def predict(
        self,
        texts: Sequence[str],
        min_confidence: float | None = None,
        teach: Callable[[str, Graph, "Model"], Graph] | None = None,
    ) -> list[Graph]:
        """One graph a text. By default, what is too doubtful to be worth showing is left out.

        `teach` applies feedback to each graph, before a pack's labels are derived from it.
        """
        rules = self.rules
        outlines = [rules.outline(text) if rules and text.strip() else None for text in texts]
        documents = [
            list(segment(text, rules.regions(each) if rules and each else None))
            for text, each in zip(texts, outlines, strict=True)
        ]
        sentences = [sentence for document in documents for _, sentence in document]
        readings = iter(self._read(sentences, min_confidence))
        graphs = []
        for text, known, document in zip(texts, outlines, documents, strict=True):
            graph = self._assemble(text, [(at, each, next(readings)) for at, each in document])
            if rules and known:
                graph = rules.refine(known, graph, assist=self.card.assist)
            if teach:
                graph = teach(text, graph, self)
            if rules and known:
                graph = rules.label(known, graph)
            graphs.append(_at_least(graph, min_confidence) if min_confidence else graph)
        return graphs

    def familiarity(self, phrase: str, type: str) -> float | None:
        """How often training gave this phrase this type; None if it never met it as any."""
        layout, lexicon = Layout([Sentence(phrase)]), self.reader.lexicon
        if not layout.size or type not in self.card.types:
            return None
        (row,) = find(lexicon.phrases, layout.phrases(layout.offsets, layout.sizes - 1))
        weights = lexicon.weights[row - 1, : len(self.card.types)] if row else np.zeros(0)
        return float(weights[self.card.types.index(type)]) if weights.any() else None

    def forget(self) -> None:
        """Drop the answers that were kept for repeated sentences."""
        with self._lock:
            self._kept.clear()
        self._knows_heading.cache_clear()

    def _in_vocabulary(self, heading: str) -> bool:
        key = np.array([heading_key(heading)], np.uint64)
        return bool(find(self.reader.lexicon.vocabulary, key)[0])

    def _read(self, sentences: list[Sentence], min_confidence: float | None) -> list[Reading]:
        scale = self.card.entity_scale
        floor = min(scale.floor(min_confidence), scale.threshold)
        keys = []
        for text, heading in sentences:
            key = f"{floor}\n{heading if self._knows_heading(heading) else ''}\n{text}"
            keys.append(blake2b(key.encode(errors="surrogatepass"), digest_size=16).digest())
        with self._lock:
            readings = {key: self._kept.pop(key) for key in set(keys) if key in self._kept}
            self._kept.update(readings)
        new = {key: each for key, each in zip(keys, sentences, strict=True) if key not in readings}
        waiting = sorted(new, key=lambda key: len(new[key].text))
        for at in range(0, len(waiting), _BATCH_SENTENCES):
            batch = waiting[at : at + _BATCH_SENTENCES]
            answers = self.reader.read([new[key] for key in batch], min_confidence)
            readings.update(zip(batch, answers, strict=True))
            with self._lock:
                self._kept.update(zip(batch, answers, strict=True))
                while len(self._kept) > _KEPT_SENTENCES:
                    self._kept.popitem(last=False)
        return [readings[key] for key in keys]

    def _assemble(self, text: str, sentences: list[tuple[int, Sentence, Reading]]) -> Graph:
        entities: list[dict[str, Any]] = []
        relations: list[dict[str, Any]] = []
        for at, _, reading in sentences:
            base = len(entities) + 1
            for own, fields in reading.entities:
                spans = [(at + start, at + end) for start, end in own]
                name = f"e{len(entities) + 1}"
                entities.append({"id": name, "spans": spans, "text": quote(text, spans), **fields})
            for source, target, fields in reading.relations:
                ends = {"source": f"e{base + source}", "target": f"e{base + target}"}
                relations.append({"id": f"r{len(relations) + 1}", **ends, **fields})
        graph: dict[str, Any] = {"entities": entities, "relations": relations}
        if summaries := [reading.summary for *_, reading in sentences if reading.summary]:
            words, means = map(np.stack, zip(*summaries, strict=True))
            sections, labels = self.reader.run("outline", words=words.astype(np.int64), means=means)
            spans = [(at, at + len(sentence.text)) for at, sentence, _ in sentences]
            graph["sections"] = outline.sections(self.card, spans, sections)
            graph["labels"], graph["label_confidence"] = outline.labels(self.card, labels)
        return Graph.model_validate(graph)


def _at_least(graph: Graph, least: float) -> Graph:
    def sure(confidence: float | None) -> bool:
        return confidence is None or confidence >= least

    entities = [each for each in graph.entities if sure(each.confidence)]
    ids = {each.id for each in entities}
    return Graph(
        entities=entities,
        relations=[
            r for r in graph.relations if sure(r.confidence) and {r.source, r.target} <= ids
        ],
        sections=[each for each in graph.sections if sure(each.confidence)],
        labels={k: v for k, v in graph.labels.items() if sure(graph.label_confidence.get(k))},
        label_confidence={k: v for k, v in graph.label_confidence.items() if sure(v)},
    )
