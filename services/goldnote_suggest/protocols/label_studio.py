"""Label Studio's ML backend protocol."""

import asyncio
from collections import Counter
from statistics import fmean
from typing import Literal, TypeVar

from goldnote.api.documents import NewDocument
from goldnote.api.documents_layers import Coverage
from goldnote.api.protocols import LabelStudioEvent, Learned, Predict, Prediction, Predictions, Task
from goldnote.api.suggest import SuggestRequest
from goldnote.errors import Invalid
from goldnote.formats.columns import field_names
from goldnote.formats.label_studio.controls import Control, Controls
from goldnote.formats.label_studio.results import from_results, to_results
from goldnote.formats.source import refusing
from goldnote.graph import Graph
from goldnote.kit.runtime import Runtime
from goldnote.schema import Schema
from goldnote_suggest.access import Access
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.learning.queue import TrainingQueue
from goldnote_suggest.protocols.keeping import Spelling, Work, keep
from goldnote_suggest.protocols.origins import Origins
from goldnote_suggest.registry.repository import Registry

T = TypeVar("T")

_SUBMITTED = ("ANNOTATION_CREATED", "ANNOTATIONS_CREATED", "ANNOTATION_UPDATED")
_DELETED: dict[str, Literal["task", "annotation"]] = {
    "TASKS_DELETED": "task",
    "ANNOTATIONS_DELETED": "annotation",
}


class LabelStudio:
    def __init__(self, runtime: Runtime) -> None:
        self._answers, self._registry = runtime.part(Answers), runtime.part(Registry)
        self._queue, self._origins = runtime.part(TrainingQueue), runtime.part(Origins)

    async def version(self, access: Access) -> str:
        """Label Studio waits three seconds for this, so no model is loaded."""
        state = await self._registry.state(access.id)
        if not state.version:
            await self._queue.first(access, state)
            return "untrained"
        return str((await self._answers.resolve(access, state))[0])

    async def predict(self, access: Access, request: Predict) -> Predictions:
        with refusing("Label Studio request"):
            controls = _controls(request.label_config, access.schema)
            texts = [_text(task, controls) for task in request.tasks]
            asked = SuggestRequest(model=access.id, texts=texts)
        answer = await self._answers.suggest(access.caller, asked)
        results = [
            Prediction(
                model_version=answer.model_version,
                score=_score(graph),
                result=to_results(text, graph, controls, Counter()),
            )
            for text, graph in zip(texts, answer.results, strict=True)
        ]
        return Predictions(model_version=answer.model_version, results=results)

    async def hear(self, access: Access, event: LabelStudioEvent) -> Learned:
        if event.action == "START_TRAINING":
            await self._queue.request(access.caller, access.id)
        if event.action in _DELETED:
            ids = [each.id for each in (*event.tasks, *event.annotations)]
            return await self._origins.delete(access, event.project.id, _DELETED[event.action], ids)
        if event.action not in _SUBMITTED:
            return Learned(layers=0)
        with refusing("Label Studio annotation"):
            works = await asyncio.to_thread(_works, event, access.schema)
        learned, kept = await keep(access, works)
        await self._origins.note(access, kept)
        return learned


def _controls(configuration: str | None, schema: Schema) -> Controls:
    return Controls.parse(configuration or Controls.for_schema(schema).to_xml().decode())


def _text(task: Task, controls: Controls) -> str:
    if not isinstance(text := task.data.get(controls.data_key), str):
        raise Invalid(f"Task {task.id} has no text in its field {controls.data_key[:80]}.")
    return text


def _metadata(task: Task) -> dict[str, str]:
    """Erasing a patient must find the document, and a test document must not train."""
    given = [name for name, value in task.data.items() if value not in (None, "")]
    fields = field_names(given).items()
    return {field: str(task.data[name]) for name, field in fields if field in ("patient", "split")}


def _score(graph: Graph) -> float | None:
    scores = [entity.confidence for entity in graph.entities if entity.confidence is not None]
    return fmean(scores) if scores else None


def _several(sent: T | list[T]) -> list[T]:
    return sent if isinstance(sent, list) else [sent]


def _offered(names: list[str], *controls: Control | None) -> dict[str, str]:
    """The schema's types that the configuration offers, by what Label Studio calls each."""
    found = ((control.find(name), name) for control in controls if control for name in names)
    return {theirs: name for theirs, name in found if theirs}


def _works(event: LabelStudioEvent, schema: Schema) -> list[Work]:
    controls = _controls(event.project.label_config, schema)
    entities = _offered([*schema.entity_types], *controls.entities)
    relations = _offered([*schema.relation_types], controls.relations)
    sections = _offered([section.name for section in schema.sections], controls.sections)
    spelling = Spelling(schema, entities | relations | sections)
    # Nobody could mark a type that was not on offer, so its absence says nothing.
    coverage = Coverage(
        entities=[*entities.values()],
        relations=[*relations.values()],
        sections=[*sections.values()],
        labels=[each.name for each in schema.labels if controls.field_for(each.name, False)],
    )
    tasks, works = {task.id: task for task in _several(event.task)}, []
    for submission in _several(event.annotation):
        if submission.was_cancelled:
            continue
        if (task := tasks.get(submission.task or 0)) is None:
            raise Invalid("An annotation came without its task. Turn on the webhook's payload.")
        title = str(task.data.get("name") or task.id)[:1024]
        new = NewDocument.model_validate(
            {"name": title, "text": _text(task, controls), "metadata": _metadata(task)}
        )
        graph = spelling.adopt(from_results(new.text, submission.result or [], []))
        owner = f"label-studio-{submission.completed_by or 'annotator'}"
        place = f"label-studio/{task.id}"
        origin = {"theirs": event.project.id, "task": task.id, "annotation": submission.id}
        works.append(Work(owner, place, new.name, new.text, graph, coverage, new.metadata, origin))
    return works
