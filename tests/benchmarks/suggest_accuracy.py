"""Accuracy on the test parts, in one process and with no server."""

import random
from copy import deepcopy

from goldnote import packs
from goldnote.graph import Graph
from goldnote.matching import match, restrict, score
from goldnote.model import Model
from goldnote.templates import Templates
from goldnote_suggest.doubts import finding
from goldnote_suggest.feedback.lessons import Lessons, Places
from goldnote_suggest.packs.starting import start
from goldnote_suggest.registry.archives import scratch
from goldnote_suggest.training import Example, Settings, train
from tests.benchmarks import suggest_crf

FOUR = ("DrugName", "DrugDose", "DoseUnit", "Frequency")


def fit(examples, schema, encoder, **options):
    with scratch() as folder:
        train(examples, schema, folder, encoder=encoder, **options)
        return Model(folder, encoder)


def scores(test, graphs, schema):
    pairs = [(example.graph, graph) for example, graph in zip(test, graphs, strict=True)]
    return score(pairs, "overlap", schema), score(pairs, "exact", schema)


def texts(examples):
    return [example.text for example in examples]


def exect(schema, learn, test, encoder):
    for name, examples in ((f"{len(learn)} letters", learn), ("25 letters", learn[:25])):
        unseen = test if examples is learn else [*learn[40:], *test]
        loose, exact = scores(unseen, fit(examples, schema, encoder).predict(texts(unseen)), schema)
        crf = scores(unseen, suggest_crf.predict(examples, texts(unseen)), schema)
        yield f"ExECT, {name}: entities, overlap F1", loose.entities.f1, crf[0].entities.f1
        yield f"ExECT, {name}: entities, exact F1", exact.entities.f1, crf[1].entities.f1
        yield f"ExECT, {name}: attributes, F1", loose.attributes.f1, None
        whole = loose.complete.types["Prescription"].f1
        yield f"ExECT, {name}: prescriptions with every attribute right, F1", whole, None


def lct(schema, learn, test, encoder, origin=None, hierarchical=True):
    settings = Settings(hierarchical=hierarchical, hold_out=False)
    model = fit(learn, schema, encoder, tune=origin, settings=settings)
    _, exact = scores(test, model.predict(texts(test)), schema)
    name = "default" if origin is None else "--full" if hierarchical else "--full, flat"
    yield f"LCT, {name}: entities, exact F1", exact.entities.f1, None
    yield f"LCT, {name}: relations and event arguments, F1", exact.relations.f1, None
    if origin is None:
        crf = scores(test, suggest_crf.predict(learn, texts(test), 40), schema)[1].entities.f1
        yield "LCT: entities, exact F1", "", crf


def prescriptions(graph):
    graph = deepcopy(restrict(graph, types=["Prescription"]))
    for entity in graph.entities:
        entity.attributes = {k: v for k, v in entity.attributes.items() if k in FOUR}
    return graph


def from_pack(examples, encoder):
    """What a project that starts from the prescriptions pack learns, beside these examples."""
    pack = packs.builtin("prescriptions")
    begun = start(pack, pack.schema, Templates(), [])
    return fit(
        [*examples, *begun.examples],
        pack.schema,
        encoder if examples or pack.encoder else None,
        templates=begun.templates,
        rules=begun.rules,
        settings=Settings(hold_out=False),
    )


def cold_start(schema, learn, test, encoder):
    test = [Example(each.text, prescriptions(each.graph)) for each in test]
    learn = [Example(each.text, prescriptions(each.graph)) for each in learn]
    for name, examples in (("templates alone", []), (f"templates and {len(learn)} letters", learn)):
        graphs = map(prescriptions, from_pack(examples, encoder).predict(texts(test)))
        loose, _ = scores(test, graphs, schema)
        yield f"Prescriptions, {name}: found, recall", loose.entities.recall, None
        yield f"Prescriptions, {name}: every attribute right, recall", loose.complete.recall, None
        yield f"Prescriptions, {name}: every attribute right, F1", loose.complete.f1, None


def replay(schema, letters, encoder, every=5):
    """The gold plays the annotator. Verdicts count at once, and training runs every few letters."""
    letters = [Example(each.text, prescriptions(each.graph)) for each in letters]
    frozen = model = from_pack([], encoder)
    counts = {"frozen": [0, 0], "learning": [0, 0]}
    lessons = []
    for done, letter in enumerate(letters):
        if done and not done % every:
            model, lessons = from_pack(letters[:done], encoder), []
        taught = Lessons(lessons).apply(letter.text, model.predict([letter.text])[0], model)
        for name, graph in (("frozen", frozen.predict([letter.text])[0]), ("learning", taught)):
            found = match(letter.graph, prescriptions(graph), "overlap", schema).entities
            counts[name][0] += len(found.pairs)
            counts[name][1] += len(found.only_theirs)
        verdicts = [(ours, ours) for _, ours in found.pairs]
        verdicts += [(each, None) for each in found.only_theirs]
        verdicts += [(None, each) for each in found.only_ours]
        lessons += [x for verdict in verdicts for x in Places(letter.text).lessons(*verdict)]
    for name, (right, wrong) in counts.items():
        yield f"Replay of {len(letters)} letters, {name}: right suggestions", right, None
        yield f"Replay of {len(letters)} letters, {name}: wrong suggestions", wrong, None


def error_finder(schema, examples, encoder, seed=1):
    chance = random.Random(seed)
    examples = [
        Example(e.text, Graph(entities=deepcopy(e.graph.entities)), id=e.id) for e in examples
    ]
    entities = [(example.id, entity) for example in examples for entity in example.graph.entities]
    types = sorted({entity.type for _, entity in entities})
    planted = set()
    for document, entity in chance.sample(entities, len(entities) // 20):
        entity.type = chance.choice([kind for kind in types if kind != entity.type])
        planted.add((document, entity.id))
    answers = finding.cross_validate(examples, schema, encoder, lambda _: lambda *_: None)
    listed = {
        (each.document, each.id) for each in finding.doubts(examples, answers)[: len(planted)]
    }
    yield (
        f"Error finder: share found of {len(planted)} flipped",
        len(listed & planted) / len(planted),
        None,
    )
