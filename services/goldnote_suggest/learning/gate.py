"""Whether a new model may take the place of the one that serves."""

from goldnote.api.documents import CorpusQuery
from goldnote.kit.runtime import Runtime
from goldnote_suggest.access import Access, Projects
from goldnote_suggest.answers.adapting import Adapter
from goldnote_suggest.answers.shelf import Shelf
from goldnote_suggest.registry.repository import Registry, Stored
from goldnote_suggest.training import Report, scoring

# Two trainings on the same documents differ by about this much, so a request is not refused for it.
_CHANCE = 0.02


async def must_go(access: Access, serving: Stored) -> bool:
    """It has learned from text that is now erased, or is now in a test split."""
    query = CorpusQuery(ids=serving.training_set or [], split="test", text=False, layers=False)
    return serving.erased or bool([document async for document in access.corpus(query)])


async def objection(
    runtime: Runtime, access: Access, serving: Stored, report: Report, automatic: bool
) -> str:
    """Both are scored on today's annotations of documents that they answered unseen."""
    if not report.held_out:
        proven = serving.kind != "quick" or serving.held_out is not None
        return f"Too few documents to compare it with model {serving.number}." * (
            automatic and proven
        )
    answers, learned = await runtime.part(Registry).answers(serving), set(serving.finished)
    if unseen := [each for each in report.examples if each.id not in learned]:
        model = await runtime.part(Shelf).model(serving)
        graphs = model.predict([each.text for each in unseen])
        answers.update(zip((each.id for each in unseen), graphs, strict=True))
    old = await runtime.part(Projects).schema(access.id, serving.schema_version)
    adapt = Adapter(old, access.schema)
    answers = {id: adapt(graph) for id, graph in answers.items()}
    common = [at for at, each in enumerate(report.examples) if each.id in answers]
    examples = [report.examples[at] for at in common]
    new, before = (
        scoring.held_out(examples, graphs, access.schema).overall or 0
        for graphs in ([report.answers[at] for at in common], [answers[e.id] for e in examples])
    )
    if new >= before - (0 if automatic else _CHANCE):
        return ""
    return (
        f"It scored {new:.3f} on {len(examples)} held-out layers, "
        f"where model {serving.number} scored {before:.3f}."
    )
