"""One training run, which can be written out and then carried on with more documents."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from goldnote.encoder import Encoder
from goldnote.model.card import Card
from goldnote.model.layout import Array, find
from goldnote.schema import Schema
from goldnote.templates import Item, Templates
from goldnote_suggest.training import memory
from goldnote_suggest.training.corpus import Corpus
from goldnote_suggest.training.examples import Settings
from goldnote_suggest.training.export import export
from goldnote_suggest.training.fitting import Fitter
from goldnote_suggest.training.network import Network, Outline, Sizes
from goldnote_suggest.training.outlines import fit_outline
from goldnote_suggest.training.targets import Targets
from goldnote_suggest.training.tuning import TunedEncoder, best_device

_ENCODED_AT_ONCE = 500
_RATE = 4e-3
_ENCODER_RATE = 1.5e-4
_LARGE = 15_000
# Past this size, a corpus needs fewer passes.
_SMALL_TOKENS = 30_000
_TOKENS_SEEN = 2_500_000


class Learner:
    def __init__(
        self,
        corpus: Corpus,
        card: Card,
        templates: Templates,
        encoder: Encoder | None,
        origin: Path | None,
        settings: Settings,
        progress: Callable[[str, int, int], None],
    ) -> None:
        torch.manual_seed(settings.seed)
        self.corpus, self.card, self.templates = corpus, card, templates
        self.encoder, self.settings, self.progress = encoder, settings, progress
        self.lists, self.words = memory.word_lists(templates, card), memory.vocabulary(corpus)
        self.ids = find(self.words, corpus.layout.features)
        self.vectors = self._encode(encoder)
        real = sum(
            not (corpus.generated[gold.row] or corpus.varied[gold.row]) for gold in corpus.gold
        )
        # A small network's steps are too short to share: a second thread would mostly wait.
        torch.set_num_threads(settings.threads if origin or real > _LARGE else 1)
        self.sizes = Sizes(
            card,
            len(self.words),
            self.vectors.shape[1],
            len(card.types) + len(self.lists) + 1,
            settings.width or (256 if real > _LARGE else 128),
            settings.depth or (2 if real > _LARGE else 1),
        )
        self.outline = Outline(self.sizes, card) if card.sections or card.labels else None
        self.fitter: Fitter | None = None
        self.tuned: TunedEncoder | None = None
        if card.longest:
            hierarchical = origin is not None and settings.hierarchical
            network = Network(card, self.sizes, _paths(card, corpus.schema, hierarchical))
            self.fitter = Fitter(network, Targets(corpus, card), self.ids, settings.seed)
            self.fitter.vectors = self._frozen
            if origin and encoder:
                self.fitter.device = device = best_device()
                network.to(device), self.fitter.average.to(device)
                self.tuned = TunedEncoder(origin, encoder, corpus.layout, device)

    def learn(self, rows: Array, folder: Path, *, again: bool = False) -> None:
        """Learn from these sentences. `again` carries on from a run that lacked a few of them."""
        self.rows = rows
        self.lexicon, matches = memory.remember(
            self.corpus, self.card, self.words, self.lists, rows
        )
        if self.fitter:
            self.fitter.matches = matches
            self._fit(self.fitter, again)
        if self.tuned:
            self.encoder = self.tuned.save(folder / "encoder")
        if self.outline:
            features = (self.ids, self._encode(self.encoder) if self.tuned else self.vectors)

            def tick() -> None:
                self.progress("Learning sections and labels", 0, 1)

            fit_outline(self.outline, self.corpus, self.card, features, rows, tick)

    def write(self, folder: Path, coded: Mapping[str, Sequence[Item]]) -> None:
        card = self.card
        card.encoder = self.encoder.digest if self.encoder else None
        if self.encoder and not self.tuned:
            shutil.copytree(self.encoder.folder, folder / "encoder", dirs_exist_ok=True)
        parts: dict[str, nn.Module | None] = {"outline": self.outline}
        if self.fitter:
            parts |= dict(self.fitter.average.named_children())
        export(folder, parts, self.sizes)
        memory.write(folder, self.corpus, self.rows, card, self.lexicon, self.templates, coded)

    def _fit(self, fitter: Fitter, again: bool) -> None:
        lengths = self.corpus.layout.lengths * fitter.targets.share
        size = float(lengths[self.rows].sum())
        tokens = int(np.clip(size / 60, 128, 768))
        made = float(lengths[self.corpus.generated].sum())
        epochs = 22 * min(1, _SMALL_TOKENS / max(1, size - made)) ** 0.3
        seen = min(_TOKENS_SEEN, epochs * (size - made) + 8 * made)
        seen = self.settings.epochs * size if self.settings.epochs else max(seen, 160 * tokens)
        tuning = max(20, round(self.settings.tuning_epochs * size / tokens))

        def run(stage: str, steps: float, rates: tuple[float, float], tuned: bool = False) -> None:
            start, total = fitter.steps, max(8, round(steps))
            encoder = None
            if tuned and self.tuned:
                fitter.vectors = self.tuned
                encoder = (self.tuned.module, _ENCODER_RATE * rates[0] / (_RATE / 4))

            def tick() -> None:
                self.progress(stage, fitter.steps - start, total)

            fitter.fit(self.rows, total, tokens, rates, tick, encoder)

        if again:
            steps = (tuning if self.tuned else seen / tokens) / 4
            rate = _RATE / 8 if self.tuned else _RATE / 2
            run("Learning from the held-out documents too", steps, (rate, rate / 8), tuned=True)
        elif self.tuned:
            fitter.conditional = True
            run("Learning", seen / tokens / 2, (_RATE, _RATE / 2))
            run("Tuning the encoder", tuning * 0.7, (_RATE / 4, _RATE / 10), tuned=True)
            fitter.conditional = False
            run("Tuning at a lower rate", tuning * 0.3, (_RATE / 10, 0), tuned=True)
        else:
            run("Learning", seen / tokens, (_RATE, _RATE / 8))

    def _frozen(self, rows: Array, tokens: Array) -> Tensor:
        assert self.fitter
        return self.fitter.tensor(self.vectors[tokens]).float()

    def _encode(self, encoder: Encoder | None) -> Array:
        layout = self.corpus.layout
        vectors = np.zeros((layout.size, encoder.width if encoder else 1), np.float16)
        order = np.argsort(layout.sizes, kind="stable")
        for at in range(0, len(order), _ENCODED_AT_ONCE):
            if encoder:
                self.progress("Encoding", at, len(order))
                rows = order[at : at + _ENCODED_AT_ONCE]
                encoded = encoder.token_vectors([layout.words[row] for row in rows])
                for offset, each in zip(layout.offsets[rows], encoded, strict=True):
                    vectors[offset : offset + len(each)] = each
        return vectors


def _paths(card: Card, schema: Schema, hierarchical: bool) -> Tensor:
    """A row for each type, then one for each group of types, the narrowest first."""
    lineages = [schema.lineage(name) for name in card.types]
    groups = {name for lineage in lineages for name in lineage[1:] if hierarchical}
    ordered = sorted(groups, key=lambda name: (-len(schema.lineage(name)), name))
    rows = [[name in lineage for lineage in lineages] for name in ordered]
    return torch.cat([torch.eye(len(lineages)), torch.tensor(rows).reshape(-1, len(lineages))])
