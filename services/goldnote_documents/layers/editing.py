"""Applying one edit to a draft: once only, merged with what it did not know, or refused."""

from goldnote.api.documents_layers import MODEL, Coverage, Edit, Saved
from goldnote.errors import Conflict
from goldnote.kit.store import Database, Row
from goldnote_documents.layers import graphs
from goldnote_documents.layers.drafts import Draft, layer_id
from goldnote_documents.layers.repository import by_id
from goldnote_documents.storage import to_json, unpack
from goldnote_documents.versions.names import GROUPS

_LISTED = 10


async def apply(db: Database, draft: Draft, text: str, edit: Edit, done: Row | None) -> Saved:
    """`done` is the history entry with this edit's id, read after the layer."""
    revision, names = draft.old["revision"], draft.access.names
    if done:
        merged = not edit.revision + 1 == done["revision"] == revision
        return Saved(revision=done["revision"], status=done["status"], merged=merged)
    if edit.revision > revision or (edit.strict and edit.revision < revision):
        raise Conflict(
            f"The edit was made on revision {edit.revision}, and the layer is at {revision}. "
            "Read it again.",
            revision=revision,
            current={},
        )
    if edit.strict:
        await _check_basis(db, draft, edit.basis)

    put = graphs.stored(edit.put, text, names)
    for group in GROUPS:
        for annotation in put[group]:
            _, replaced = draft.parts.get(annotation["id"], (group, {"origin": graphs.DRAWN}))
            annotation["origin"] = annotation["origin"] or replaced["origin"]
    new = graphs.edited(draft.parts, graphs.parts(put), edit.delete)
    ids = draft.change(new)
    if edit.revision < revision:
        await _check_clashes(db, draft, edit.revision, ids, new)
    graphs.check_whole(new)
    remarks = edit.model_dump(include={"note", "flagged"}, exclude_none=True)
    if remarks or edit.decision is not None:
        draft.row.update(remarks, edited=True)
    if edit.finish:
        await finish(db, draft, edit.coverage)
    elif draft.row["status"] == "untouched":
        draft.set_status("open")
    draft.record(
        "edit",
        edit.id,
        edit.seconds,
        reason=edit.reason,
        basis=list(edit.basis.items()) or None,
        decision=None if edit.decision is None else to_json(edit.decision),
    )
    merged = edit.revision < revision
    warnings = _undeclared(draft, put)
    return Saved(
        revision=revision + 1, status=draft.row["status"], merged=merged, warnings=warnings
    )


async def _check_basis(db: Database, draft: Draft, basis: dict[str, int]) -> None:
    ids = {owner: layer_id(draft.document["_id"], owner) for owner in basis}
    layers = await by_id(db, list(ids.values())) if ids else {}
    for owner, revision in basis.items():
        draft.access.check_read(draft.document, owner)
        if layers.get(ids[owner], {}).get("revision", 0) != revision:
            raise Conflict(
                f"{owner} has changed their layer since this was decided. Look at it again.",
                revision=draft.old["revision"],
                current={},
            )


async def _check_clashes(
    db: Database, draft: Draft, since: int, ids: list[str], new: graphs.Parts
) -> None:
    later = {"layer": draft.old["_id"], "revision": {"$gt": since}, "diff": {"$ne": None}}
    theirs = {
        id async for entry in db["history"].find(later) for id in unpack(entry["diff"])["ids"]
    }
    ends = [end for _, end in graphs.loose_ends(new)]
    clashes = [id for id in dict.fromkeys(ids + ends) if id in theirs]
    if not clashes:
        return
    current: Row = dict.fromkeys(clashes)
    for id in current.keys() & draft.parts.keys():
        group, part = draft.parts[id]
        keys = draft.access.names.groups.get(group)
        current[id] = {**part, "type": keys.name(part["type"])} if keys else part["value"]
    raise Conflict(
        f"Another edit changed {', '.join(clashes[:_LISTED])} first. Choose which version to keep.",
        revision=draft.old["revision"],
        current=current,
    )


def _undeclared(draft: Draft, put: Row) -> list[str]:
    groups = draft.access.names.groups
    return [
        f"The schema's {group} have no type {name}. It is kept."
        for group in GROUPS
        for name in sorted({groups[group].name(each["type"]) for each in put[group]})
        if name not in groups[group].since
    ][:_LISTED]


async def finish(db: Database, draft: Draft, coverage: Coverage | None) -> None:
    """Where a project confines work to some sections, a layer answers only for those."""
    confined = draft.access.project["settings"]["sections"]
    if confined and (coverage is None or coverage.regions is None):
        keys = draft.access.names.groups["sections"]
        sections = unpack(draft.row["graph"])["sections"]
        if not sections:
            model = await db["layers"].find_one({"_id": layer_id(draft.document["_id"], MODEL)})
            sections = unpack(model["graph"])["sections"] if model else []
        if sections:
            regions = [tuple(s["span"]) for s in sections if keys.name(s["type"]) in confined]
            coverage = (coverage or Coverage()).model_copy(update={"regions": regions})
    draft.finish(coverage)
