"""The one definition of the model. Each part is exported as an ONNX graph of its own.

In training, spans and relations get log-odds in place of probabilities.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from goldnote.model import attributes, relations
from goldnote.model.card import TWINS, Card

_WORD = 48
HEAD = 96
_PRIOR = -4.5


def embedding(rows: int, width: int, padding: int | None = None) -> nn.Embedding:
    table = nn.Embedding(rows, width, padding)
    table.weight.data.mul_(0.1)
    return table


def drop(x: Tensor, share: float, shape: tuple[int, ...]) -> Tensor:
    """Dropout with a mask that is shared along some axes, which is cheaper and stronger."""
    return x * ((torch.rand(shape, device=x.device) > share) / (1 - share))


def ends_and_mean(states: Tensor, sums: Tensor, first: Tensor, last: Tensor) -> Tensor:
    left, right = states.index_select(0, first), states.index_select(0, last)
    total = sums.index_select(0, last) - sums.index_select(0, first) + left
    return torch.cat([left, right, total / (last - first + 1).unsqueeze(1)], 1)


class Tokens(nn.Module):
    """Encoder vectors, word features and known phrases, read in both directions."""

    def __init__(self, sizes: "Sizes") -> None:
        super().__init__()
        self.words = embedding(sizes.words + 1, _WORD, 0)
        self.mix = nn.Linear(sizes.vector + _WORD + 3 * sizes.known, sizes.width)
        self.context = nn.ModuleList(
            nn.LSTM(sizes.width, sizes.width // 2, batch_first=True, bidirectional=True)
            for _ in range(sizes.depth)
        )
        self.norm = nn.LayerNorm(sizes.width)
        self.plain = nn.Linear(sizes.width, HEAD)
        self.edges = nn.Linear(sizes.width, 3 * sizes.types)
        nn.init.constant_(self.edges.bias, _PRIOR)
        self.types = sizes.types

    def forward(self, vectors: Tensor, ids: Tensor, marks: Tensor) -> tuple[Tensor, ...]:
        if self.training:
            rows, length, _ = ids.shape
            ids = ids * (torch.rand(ids.shape, device=ids.device) > 0.2)
            ids = ids * (torch.rand(rows, length, 1, device=ids.device) > 0.1)
            vectors = drop(vectors, 0.25, (rows, 1, vectors.shape[2]))
            vectors = drop(vectors, 0.1, (rows, length, 1))
            marks = marks * (torch.rand(rows, 1, 1, device=ids.device) > 0.2)
        x = self.mix(torch.cat([vectors, self.words(ids).sum(2) * 2, marks * 3], 2))
        # Each word apart from its neighbours, from which a value is read more surely.
        plain = self.plain(x).flatten(0, 1)
        for layer in self.context:
            x = self._thin(x)
            x = (
                0.3 * functional.gelu(x) + layer(x)[0]
                if layer is self.context[0]
                else x + layer(x)[0]
            )
        x = self._thin(self.norm(x))
        states = x.flatten(0, 1)
        return (
            states,
            x.cumsum(1).flatten(0, 1),
            self.edges(states).reshape(-1, 3, self.types),
            plain,
        )

    def _thin(self, x: Tensor) -> Tensor:
        return drop(x, 0.2, (x.shape[0], 1, x.shape[2])) if self.training else x


class Spans(nn.Module):
    """A probability for each type, so spans may nest and carry several.

    `paths` is [nodes, types]: a type's probability is the product along its path from the root.
    """

    paths: Tensor

    def __init__(self, sizes: "Sizes", paths: Tensor) -> None:
        super().__init__()
        self.hidden = nn.Linear(3 * sizes.width + sizes.known, sizes.width)
        self.lengths = embedding(16, sizes.width)
        self.out = nn.Linear(sizes.width, len(paths))
        self.register_buffer("paths", paths)

    def forward(
        self,
        states: Tensor,
        sums: Tensor,
        edges: Tensor,
        first: Tensor,
        last: Tensor,
        known: Tensor,
    ) -> Tensor:
        x = self.hidden(torch.cat([ends_and_mean(states, sums, first, last), known * 3], 1))
        scores: Tensor = self.out(torch.relu(x + self.lengths((last - first).clamp(max=15))))
        hints = edges.index_select(0, first)[:, 0] + edges.index_select(0, last)[:, 2]
        types = self.paths.shape[1]
        nodes = torch.cat([scores[:, :types] + hints / 2, scores[:, types:]], 1)
        if self.training:
            return nodes
        return torch.exp(torch.log(torch.sigmoid(nodes) + 1e-12) @ self.paths)


class Attributes(nn.Module):
    """Each slot attends to the words around the entity, then picks a class or one of the words."""

    def __init__(self, sizes: "Sizes", slots: int, classes: int) -> None:
        super().__init__()
        self.entity = nn.Linear(3 * sizes.width, HEAD)
        self.types, self.ranks = embedding(sizes.types, HEAD), embedding(TWINS, HEAD)
        self.keys, self.focus = nn.Linear(sizes.width, HEAD), nn.Linear(HEAD, HEAD)
        self.cues = embedding(attributes.CUES * TWINS, HEAD)
        self.queries = nn.Linear(HEAD, 2 * slots)
        self.read = nn.Linear(HEAD, HEAD)
        self.slots = nn.Parameter(torch.randn(slots, HEAD) * 0.1)
        self.classes = nn.Parameter(torch.randn(slots, HEAD, classes) * 0.02)
        self.bias = nn.Parameter(torch.zeros(slots, classes))

    def forward(
        self,
        states: Tensor,
        sums: Tensor,
        first: Tensor,
        last: Tensor,
        kind: Tensor,
        rank: Tensor,
        plain: Tensor,
        tokens: Tensor,
        real: Tensor,
        cues: Tensor,
    ) -> Tensor:
        entity = self.entity(ends_and_mean(states, sums, first, last))
        entity = entity + 3 * (self.types(kind) + self.ranks(rank))
        places = self.cues(cues[:, :, 0]) + self.cues(
            cues[:, :, 1] + attributes.CUES * rank[:, None]
        )
        keys = functional.embedding(tokens, self.keys(states) + plain) + 3 * places
        keys = torch.relu(keys + self.focus(entity)[:, None])
        scores = self.queries(keys).transpose(1, 2).masked_fill(~real[:, None], -1e4)
        looks, points = scores[:, : len(self.slots)], scores[:, len(self.slots) :]
        hidden = torch.relu(self.read(looks.softmax(2) @ keys) + entity[:, None] + self.slots)
        classes = (hidden.transpose(0, 1) @ self.classes).transpose(0, 1) + self.bias
        return torch.cat([classes, points], 2)


class Relations(nn.Module):
    """Scores a pair from its two entities, the words between them and how they lie."""

    def __init__(self, sizes: "Sizes", links: int) -> None:
        super().__init__()
        self.width = width = sizes.width // 2 + 32
        self.entity = nn.Linear(3 * sizes.width, 2 * width)
        self.types = embedding(sizes.types, 2 * width)
        self.between = nn.Linear(sizes.width, width, bias=False)
        self.cues = nn.Parameter(torch.randn(relations.CUES, width) * 0.1)
        self.hidden = nn.Linear(2 * width, width)
        self.out = nn.Linear(width, links)
        nn.init.constant_(self.out.bias, _PRIOR)

    def forward(
        self,
        states: Tensor,
        sums: Tensor,
        first: Tensor,
        last: Tensor,
        kind: Tensor,
        source: Tensor,
        target: Tensor,
        cues: Tensor,
    ) -> Tensor:
        entity = self.entity(ends_and_mean(states, sums, first, last)) + 5 * self.types(kind)
        one = entity[:, : self.width].index_select(0, source)
        other = entity[:, self.width :].index_select(0, target)
        left = torch.minimum(last[source], last[target])
        right = torch.maximum(torch.maximum(first[source], first[target]) - 1, left)
        running = self.between(sums)
        between = running.index_select(0, right) - running.index_select(0, left)
        between = between * (right - left + 1).float().rsqrt()[:, None]
        marks = torch.zeros(cues.shape[0], relations.CUES, device=cues.device).scatter(1, cues, 3.0)
        x = torch.cat([torch.relu(one + other + between + marks @ self.cues), one * other / 2], 1)
        scores: Tensor = self.out(torch.relu(self.hidden(x)))
        return scores if self.training else torch.sigmoid(scores)


class Outline(nn.Module):
    """One document: a section for each sentence, and each label from its most telling sentence."""

    def __init__(self, sizes: "Sizes", card: Card) -> None:
        super().__init__()
        self.words = embedding(sizes.words + 1, _WORD, 0)
        self.phrases = nn.Conv1d(_WORD, HEAD, 3, padding=1)
        self.means = nn.Linear(sizes.vector, HEAD)
        self.context = nn.LSTM(HEAD, HEAD // 2, bidirectional=True)
        self.sections = nn.Linear(2 * HEAD, len(card.sections) + 1)
        self.labels = nn.Linear(HEAD, sum(len(label.classes) for label in card.labels) + 1)

    def forward(self, words: Tensor, means: Tensor) -> tuple[Tensor, Tensor]:
        x = functional.dropout(self.words(words).sum(2), 0.2, self.training)
        x = self.phrases(x.transpose(1, 2)).amax(2) + self.means(means)
        x = functional.dropout(torch.relu(x), 0.2, self.training)
        around = self.context(x[:, None])[0][:, 0]
        return self.sections(torch.cat([x, around], 1)), self.labels(x).amax(0)


class Sizes:
    def __init__(self, card: Card, words: int, vector: int, known: int, width: int, depth: int):
        self.types, self.words, self.vector, self.known = len(card.types), words, vector, known
        self.width, self.depth = width, depth


class Network(nn.Module):
    def __init__(self, card: Card, sizes: Sizes, paths: Tensor) -> None:
        super().__init__()
        self.tokens, self.spans = Tokens(sizes), Spans(sizes, paths)
        classes = max((len(slot.classes) for slot in card.slots), default=0)
        self.attributes = Attributes(sizes, len(card.slots), classes) if card.slots else None
        self.relations = Relations(sizes, len(card.links)) if card.links else None
