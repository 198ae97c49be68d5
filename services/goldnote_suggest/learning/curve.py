"""The learning curve: held-out scores against the number of documents learned from."""

from goldnote.api.suggest import Curve, CurvePoint, HeldOut
from goldnote.errors import Conflict
from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote.model import Model
from goldnote_suggest.access import access_of
from goldnote_suggest.learning.bench import Bench, reporter
from goldnote_suggest.learning.material import gather
from goldnote_suggest.registry.archives import scratch
from goldnote_suggest.registry.repository import Registry
from goldnote_suggest.training import Settings, scoring, train


def _point(documents: int, scores: HeldOut, number: int | None = None) -> CurvePoint:
    f1 = scores.parts["entities"].f1 if "entities" in scores.parts else None
    return CurvePoint(documents=documents, f1=f1, overall=scores.overall, number=number)


async def read(runtime: Runtime, project: str) -> Curve:
    """The points that were measured for the curve, and the newest model of each size."""
    row = await runtime.db["curves"].find_one({"project": project})
    points = {
        point.documents: point for point in Curve.model_validate(row or {"points": []}).points
    }
    for model in reversed(await runtime.part(Registry).newest(project, 200)):
        if scores := model.held_out:
            size = model.documents - scores.documents
            points[size] = _point(size, scores, model.number)
    return Curve(points=[points[size] for size in sorted(points)])


async def measure(job: Running) -> Curve:
    runtime, access = job.runtime, await access_of(job)
    material, encoder = (
        await gather(runtime, access, None, False),
        await runtime.part(Bench).encoder(),
    )
    made = [each for each in material.examples if each.generated]
    real = [each for each in material.examples if not (each.generated or each.open)]
    aside = [each for each in real if each.held_out]
    keys = list(dict.fromkeys(each.key for each in real if not each.held_out))
    if not aside or len(keys) < 8:
        raise Conflict("A learning curve needs about a dozen finished documents.")
    points = []
    for size in (len(keys) // 8, len(keys) // 4, len(keys) // 2):
        chosen = set(keys[:size])
        if not (examples := [e for e in real if e.key in chosen]) or not any(
            e.graph.size() for e in examples
        ):
            continue
        with scratch() as folder:
            train(
                [*examples, *made],
                access.schema,
                folder,
                templates=material.templates,
                encoder=encoder,
                rules=material.rules,
                coded=material.coded,
                settings=Settings(hold_out=False),
                progress=reporter(job, f"{size} documents: "),
            )
            answers = Model(folder, encoder).predict([each.text for each in aside])
        points.append(_point(size, scoring.held_out(aside, answers, access.schema)))
    row = {"project": access.id, **Curve(points=points).model_dump()}
    await runtime.db["curves"].replace_one({"_id": access.id}, row, upsert=True)
    return await read(runtime, access.id)
