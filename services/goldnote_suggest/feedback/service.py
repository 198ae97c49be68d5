"""Take verdicts, and share those on documents that may teach everybody."""

from collections.abc import Sequence

from goldnote.api.documents import CorpusQuery, DocumentSummary
from goldnote.api.suggest import Feedback, Verdict
from goldnote.errors import Invalid
from goldnote.graph import check_spans
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote.schema import current_names
from goldnote_suggest.access import Access, Projects
from goldnote_suggest.feedback.lessons import Places
from goldnote_suggest.feedback.repository import LESSONS, Verdicts


def teaches(document: DocumentSummary) -> bool:
    return document.state == "active" and not document.blind and document.split != "test"


class FeedbackService:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._verdicts = runtime, runtime.part(Verdicts)

    async def record(self, access: Access, id: str, feedback: Feedback) -> None:
        document, user = (
            await access.documents.document(access.caller, access.id, id),
            access.caller.user,
        )
        common = {
            "project": access.id,
            "document": document.id,
            "user": user,
            "practice": any(each.practice for each in document.assignments if each.user == user),
            "model_version": feedback.model_version,
            "at": now(),
        }
        places, rows = Places(document.text), dict[str, Row | None]()
        for index, verdict in enumerate(feedback.verdicts):
            row = _row(verdict, places, access, f"verdicts[{index}]")
            key = f"{document.id}\n{user}\n{row['suggestion']}"
            rows[key] = None if verdict.action == "undo" else common | row
        await self._verdicts.record(access.id, document.id, rows, teaches(document))

    async def review(self, project: str, documents: Sequence[str]) -> None:
        """These documents may have become blind, ceased to be, or changed their split."""
        judged = {"project": project, "document": {"$in": documents}}
        if ids := await self._verdicts.rows.distinct("document", judged):
            access = await self._runtime.part(Projects).open(self._runtime.system, project)
            found = access.corpus(CorpusQuery(ids=ids, text=False, layers=False))
            teaching = {document.id async for document in found if teaches(document)}
            for id in ids:
                await self._verdicts.share(project, id, id in teaching)


def _row(verdict: Verdict, places: Places, access: Access, place: str) -> Row:
    entity, action = verdict.entity, verdict.action
    row: Row = {"action": action, "key": None, "span": (0, 0), "lessons": "[]"}
    if entity is None:
        if not verdict.id:
            raise Invalid(f"{place}: give the suggestion, as `entity` or as `id`.")
        return row | {"suggestion": verdict.id}
    if action == "edit" and not verdict.edited:
        raise Invalid(f"{place}: an edit needs `edited`, the entity as it was saved.")
    saved = {"accept": entity, "draw": entity, "edit": verdict.edited}.get(action)
    for each in (entity, saved or entity):
        check_spans(each.spans, len(places.text), place)
    # A page that was opened before a rename still uses the old name.
    names = current_names(access.schema.entities)
    types = {name: access.schema.entity_types[current] for name, current in names.items()}
    lessons = places.lessons(None if action == "draw" else entity, saved)
    lessons = [lesson for lesson in lessons if lesson.type in types]
    for lesson in lessons:
        lesson.key, lesson.type = types[lesson.type].key, types[lesson.type].name
    return row | {
        "suggestion": entity.id,
        "key": types[entity.type].key if entity.type in types else None,
        "span": (entity.start, entity.end),
        "lessons": LESSONS.dump_json(lessons, exclude_defaults=True).decode(),
    }
