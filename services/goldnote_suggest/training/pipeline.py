"""Learn, score on held-out documents, calibrate, then learn from those documents too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from goldnote.api.suggest import HeldOut
from goldnote.encoder import Encoder
from goldnote.errors import Conflict
from goldnote.graph import Graph
from goldnote.model import Model
from goldnote.schema import Schema
from goldnote.templates import Item, Templates
from goldnote_suggest.training import memory, scoring, unfinished
from goldnote_suggest.training.corpus import Corpus
from goldnote_suggest.training.examples import NOTHING_TO_LEARN, Example, Settings, generate
from goldnote_suggest.training.plan import plan
from goldnote_suggest.training.variations import vary

if TYPE_CHECKING:
    from goldnote.clinical.rules import Rules

_FEWEST_TO_HOLD_OUT = 10


@dataclass
class Report:
    """`answers` are what `examples` got before the model had learned from them."""

    annotations: int
    generated: int
    held_out: HeldOut | None = None
    examples: list[Example] = field(default_factory=list)
    answers: list[Graph] = field(default_factory=list)


def train(
    examples: Sequence[Example],
    schema: Schema,
    folder: Path,
    *,
    templates: Templates | None = None,
    encoder: Encoder | None = None,
    tune: Path | None = None,
    rules: "Rules | None" = None,
    coded: Mapping[str, Sequence[Item]] | None = None,
    settings: Settings | None = None,
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None,
) -> Report:
    """Write a model into `folder`.

    With no `encoder` it has word features alone. `tune` is the encoder's published folder, and
    tunes it too. `coded` holds terms by type that give concepts but are not suggested themselves.
    """
    templates, settings = templates or Templates(), settings or Settings()
    every, templates = unfinished.prepare(
        [*examples, *generate(templates, schema, settings)], templates
    )
    if not settings.entities_only:
        every += vary(examples, schema, settings.seed)
    corpus = Corpus(every, schema)
    card = plan(corpus, templates, settings.entities_only)
    if not (card.types or card.sections or card.labels or rules):
        raise Conflict(NOTHING_TO_LEARN)
    folder.mkdir(parents=True, exist_ok=True)
    if rules:
        (folder / "rules.json").write_text(rules.model_dump_json(), "utf-8")
    coded = dict(coded or {})
    for kind, each in templates.terms.items():
        coded[kind] = [*coded.get(kind, ()), *each.entries()]
    real = [example for example in examples if not example.generated]
    report = Report(sum(each.graph.size() for each in real), sum(each.generated for each in every))
    everything = np.ones(len(corpus.example), bool)
    if not (card.longest or card.sections or card.labels):
        # Term lists and rules need no network, and so no wait for PyTorch to load.
        lexicon, _ = memory.remember(corpus, card, memory.vocabulary(corpus), [], everything)
        memory.write(folder, corpus, everything, card, lexicon, templates, coded)
        return report
    from goldnote_suggest.training.learner import Learner

    learner = Learner(corpus, card, templates, encoder, tune, settings, progress)
    aside = np.array([each.held_out for each in corpus.examples], bool)
    enough = len({each.key for each in real if not each.open}) >= _FEWEST_TO_HOLD_OUT
    if settings.hold_out and enough and 0 < sum(each.held_out for each in real) <= len(real) / 2:
        learner.learn(~aside[corpus.example], folder)
        learner.write(folder, coded)
        progress("Scoring", 0, 1)
        report.examples = [each for each in real if each.held_out]
        model = Model(folder, learner.encoder)
        _assess(model, report, schema)
        card.assist = model.card.assist
        doubtful = model.predict([each.text for each in report.examples], 0.15)
        scoring.calibrate(card, report.examples, doubtful, schema)
    learner.learn(everything, folder, again=bool(report.examples))
    learner.write(folder, coded)
    return report


def _assess(model: Model, report: Report, schema: Schema) -> None:
    """A pack's lexicon helps until the network does better alone."""
    best = -1.0
    for assist in (True, False) if model.rules else (True,):
        before, model.card.assist = model.card.assist, assist
        answers = model.predict([each.text for each in report.examples])
        scores = scoring.held_out(report.examples, answers, schema)
        if (scores.overall or 0) > best:
            best, report.held_out, report.answers = scores.overall or 0, scores, answers
        else:
            model.card.assist = before
