"""Train a project's model. Nothing that serves changes before the last step."""

import time
from datetime import timedelta

from goldnote.api.suggest import Train, Trained
from goldnote.encoder.folder import source
from goldnote.errors import GoldnoteError, NotReady
from goldnote.kit.running import Running
from goldnote.kit.store import now
from goldnote.model.card import Card
from goldnote_suggest.access import Access, Projects, access_of
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.learning import gate
from goldnote_suggest.learning.bench import Bench, reporter
from goldnote_suggest.learning.material import Material, gather
from goldnote_suggest.registry.archives import Archives, scratch
from goldnote_suggest.registry.repository import Registry, Stored
from goldnote_suggest.training import Report, Settings, train


async def train_project(job: Running) -> Trained | None:
    registry, project = job.runtime.part(Registry), job.project or ""
    await registry.states.update_one({"_id": project}, {"$unset": {"due": ""}})
    try:
        return await _train_project(job, await access_of(job), Train.model_validate(job.params))
    except NotReady:
        raise
    except Exception as error:
        known = isinstance(error, GoldnoteError)
        failure = str(error) if known else "The last training failed. Run `goldnote train`."
        await registry.states.update_one({"_id": project}, {"$set": {"failure": failure}})
        raise


async def _train_project(job: Running, access: Access, asked: Train) -> Trained | None:
    runtime, registry = job.runtime, job.runtime.part(Registry)
    automatic, state = "automatic" in job.params, await registry.state(access.id)
    if automatic and (state.pinned or not (state.serving or access.project.settings.suggestions)):
        return None
    job.progress(stage="Reading annotations")
    material = await gather(runtime, access, asked.release, asked.full)
    encoder = await runtime.part(Bench).encoder()
    inputs = material.digest(access.schema, asked.full, asked.release, encoder.digest)
    serving = await registry.get(access.id, state.serving) if state.serving else None
    insist = (
        asked.force or bool(asked.release) or not serving or await gate.must_go(access, serving)
    )
    model = next(iter(await registry.newest(access.id, 1, inputs=inputs, erased=False)), None)
    if model is None:
        model, report = await _fit(job, access, asked, material)
        model.inputs, model.feedback = inputs, state.feedback
        if serving and not insist:
            model.note = await gate.objection(runtime, access, serving, report, automatic)
        await _store(job, model, report, state.erasures)
    elif not state.pinned and (insist or not (automatic or model.note.startswith("It scored"))):
        await registry.serve(access.id, model.number)
    state = await registry.state(access.id)
    version, _ = await runtime.part(Answers).resolve(access, state)
    stored = await registry.get(access.id, model.number)
    return Trained(model=stored.shown(state), model_version=str(version))


async def _fit(
    job: Running, access: Access, asked: Train, material: Material
) -> tuple[Stored, Report]:
    runtime, settings, started = job.runtime, job.runtime.settings, time.monotonic()
    encoder, created = await runtime.part(Bench).encoder(), now()
    with scratch() as folder:
        report = train(
            material.examples,
            access.schema,
            folder,
            templates=material.templates,
            encoder=encoder if material.uses_encoder else None,
            tune=source(settings.encoder, settings.cache) if asked.full else None,
            rules=material.rules,
            coded=material.coded,
            settings=Settings(threads=settings.threads),
            progress=reporter(job),
        )
        job.progress(0, 0, "Storing the model")
        # The project may have been erased meanwhile.
        await runtime.part(Projects).open(runtime.system, access.id)
        card = Card.model_validate_json((folder / "model.json").read_bytes())
        shared = encoder if card.encoder == encoder.digest else None
        blob = await runtime.part(Archives).put(access.id, folder, shared)
    real = [example for example in material.examples if not example.generated]
    documents = sorted({example.id for example in real})
    model = Stored(
        number=0,
        created=created,
        kind="full" if asked.full else "quick",
        project=access.id,
        schema_version=access.project.version,
        release=asked.release,
        documents=len(documents),
        training_set=documents,
        finished=sorted({example.id for example in real if not example.open}),
        annotations=report.annotations,
        generated=report.generated,
        ontologies=material.ontologies,
        seconds=round(time.monotonic() - started, 1),
        held_out=report.held_out,
        blob=blob,
        encoder=shared.digest if shared else None,
        feedback=0,
    )
    return model, report


async def _store(job: Running, model: Stored, report: Report, erasures: int) -> None:
    registry = job.runtime.part(Registry)
    state = await registry.state(model.project)
    if state.erasures != erasures:
        await job.runtime.blobs.delete(model.blob)
        raise NotReady("Documents were erased during training, so it starts again.")
    model.note = model.note or ("Another model is pinned." if state.pinned else "")
    answers = {e.id: graph for e, graph in zip(report.examples, report.answers, strict=True)}
    await registry.add(model, not model.note, [*answers.items()])
    # Resting as long as it worked leaves annotators at least half of the machine's time.
    rest = {"rests_until": now() + timedelta(seconds=model.seconds), "failure": None}
    await registry.change(model.project, {"$set": rest})
