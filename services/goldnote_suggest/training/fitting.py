"""The losses, and the loop that lowers them."""

import math
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import islice
from typing import Any, TypeAlias

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from goldnote.model.entities import candidates
from goldnote.model.layout import Array
from goldnote.model.lexicon import Matches
from goldnote_suggest.training.network import Network
from goldnote_suggest.training.targets import Targets

# From a batch's rows and tokens to its encoder vectors.
Vectors: TypeAlias = Callable[[Array, Array], Tensor]

_SPANS_A_TOKEN = 1.5


class Fitter:
    def __init__(self, network: Network, targets: Targets, ids: Array, seed: int) -> None:
        self.network, self.targets, self.ids = network, targets, ids
        self.average = deepcopy(network).eval()
        self.chance = np.random.default_rng(seed)
        self.conditional = False
        self.device = torch.device("cpu")
        self.matches: Matches
        self.vectors: Vectors
        self.steps = 0

    def fit(
        self,
        rows: Array,
        steps: int,
        tokens: int,
        rates: tuple[float, float],
        tick: Callable[[], None],
        encoder: tuple[nn.Module, float] | None = None,
    ) -> None:
        """The rate falls from the first of `rates` to the second. `average` is what is kept."""
        groups: list[dict[str, Any]] = [{"params": list(self.network.parameters()), "lr": 1.0}]
        if encoder:
            groups.append({"params": list(encoder[0].parameters()), "lr": encoder[1] / rates[0]})
        optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
        shares = [group["lr"] for group in groups]
        live = [each.data for each in self.network.parameters()]
        kept = [each.data for each in self.average.parameters()]
        self.network.train()
        for step, batch in enumerate(islice(self._batches(rows, tokens), steps)):
            rate = rates[0] + (rates[1] - rates[0]) * step / steps
            for group, share in zip(optimiser.param_groups, shares, strict=True):
                group["lr"] = rate * share * min(1, (step + 1) / min(40, steps / 10))
            optimiser.zero_grad()
            (self.loss(batch) * (20 / tokens)).backward()
            nn.utils.clip_grad_norm_(self.network.parameters(), 5, foreach=True)
            optimiser.step()
            self.steps += 1
            if not step % 4:
                torch._foreach_lerp_(kept, live, min(1, 4 / (1 + self.steps / 8)))
                tick()

    def _batches(self, rows: Array, tokens: int) -> Iterator[Array]:
        while True:
            yield from self.targets.batches(rows, tokens, self.chance)

    def tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(self.device)

    def errors(self, scores: Tensor, right: Array, weights: Array) -> Tensor:
        return functional.binary_cross_entropy_with_logits(
            scores, self.tensor(right).float(), self.tensor(weights).float(), reduction="sum"
        )

    def loss(self, rows: Array) -> Tensor:
        targets, layout = self.targets, self.targets.layout
        length = int(layout.lengths[rows[0]])
        tokens = layout.offsets[rows, None] + np.arange(length)
        marks = self.tensor(self.matches.marks[tokens]).float()
        ids = self.tensor(self.ids[tokens])
        states, sums, edges, plain = self.network.tokens(self.vectors(rows, tokens), ids, marks)
        tokens = tokens.ravel()
        shift = np.arange(len(rows)) * length - layout.offsets[rows]
        # A type that nobody was asked to mark has no weight, so it is never a negative example.
        weights = targets.covered[targets.corpus.example[rows]] * targets.weight[rows, None]
        weights = np.repeat(weights, length, axis=0) * layout.live[tokens, None]
        weights *= targets.said[tokens]
        loss = self.errors(edges, targets.edges[tokens], weights[:, None]) / 2

        owner, gold = targets.among(targets.first, rows)
        own = targets.first[gold] + shift[owner], targets.last[gold] + shift[owner]
        end = layout.end[tokens] + np.repeat(shift, length)
        first, last = candidates(edges.detach().cpu().numpy(), end, targets.card.longest)
        some = self.chance.permutation(len(first))[: math.ceil(len(tokens) * _SPANS_A_TOKEN)]
        spans = np.r_[own[0], first[some]] * len(tokens) + np.r_[own[1], last[some]]
        first, last = np.divmod(np.unique(spans), len(tokens))
        known = self.matches.of(tokens[first], tokens[last])
        known *= self.chance.random((len(first), 1)) > 0.2
        scores = self.network.spans(states, sums, edges, *map(self.tensor, (first, last, known)))
        right = targets.types(tokens[first], tokens[last])
        loss = loss + self._span_loss(scores, right, np.minimum(weights[first], weights[last]))
        if self.network.attributes:
            loss = loss + self._attribute_loss(
                self.network.attributes, rows, shift, states, sums, plain
            )
        if self.network.relations and len(gold):
            pair_owner, pair = targets.among(targets.pair_first, rows)
            counts = np.bincount(owner, minlength=len(rows))
            low = targets.first.searchsorted(layout.offsets[rows])
            move = (counts.cumsum() - counts - low)[pair_owner]
            source, target = targets.source[pair], targets.target[pair]
            inputs = (*own, targets.kind[gold], source + move, target + move, targets.cues[pair])
            scores = self.network.relations(states, sums, *map(self.tensor, inputs))
            asked = targets.permitted[targets.kind[source], targets.kind[target]]
            asked &= targets.linked[targets.corpus.example[rows[pair_owner]]]
            asked &= targets.links[pair] | ~targets.corpus.open[rows[pair_owner], None]
            weights = asked * targets.weight[rows[pair_owner], None]
            loss = loss + self.errors(scores, targets.links[pair], weights)
        return loss

    def _span_loss(self, scores: Tensor, right: Array, weights: Array) -> Tensor:
        """RadGraph2's two phases: each node given its parent, then each type outright."""
        paths = self.network.spans.paths
        if len(paths) == right.shape[1]:
            return self.errors(scores, right, weights)
        if self.conditional:
            below = paths.cpu().numpy() > 0
            true = right @ below.T
            above = ~(below[None] & ~below[:, None]).any(axis=2)
            above &= np.tri(len(below), k=-1, dtype=bool)
            return self.errors(
                scores, true, ~(~true @ above) * (weights[:, None] * below).max(axis=2)
            )
        chances = (functional.logsigmoid(scores) @ paths).clamp(max=-1e-6)
        return self.errors(chances - torch.log(-torch.expm1(chances)), right, weights)

    def _attribute_loss(
        self,
        head: nn.Module,
        rows: Array,
        shift: Array,
        states: Tensor,
        sums: Tensor,
        plain: Tensor,
    ) -> Tensor | float:
        """Any option that gives the right value is right."""
        targets = self.targets
        owner, at = targets.among(targets.described_first, rows)
        if not len(at):
            return 0
        gold, move = targets.described[at], shift[owner]
        size = int(targets.layout.lengths[rows[0]])
        tokens, real, cues = (each[at, :size] for each in targets.window)
        kind = targets.kind[gold]
        span = (targets.first[gold] + move, targets.last[gold] + move, kind, targets.rank[gold])
        window = map(self.tensor, (tokens + move[:, None], real, cues))
        scores = head(states, sums, *map(self.tensor, span), plain, *window)
        allowed = targets.options.allowed(targets.layout, kind, tokens, real)
        right = targets.right_options(at)[:, :, : allowed.shape[2]] & allowed
        entity, slot = np.nonzero(right.any(axis=2))
        scores = scores.flatten(0, 1).index_select(0, self.tensor(entity * right.shape[1] + slot))
        every, good = (
            scores.masked_fill(self.tensor(~mask[entity, slot]), -1e4).logsumexp(1)
            for mask in (allowed, right)
        )
        loss: Tensor = ((every - good) * self.tensor(targets.weight[rows[owner[entity]]])).sum()
        return loss / 2
