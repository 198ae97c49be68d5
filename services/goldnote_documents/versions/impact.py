"""What a change to a type touches, among the layers that the caller may see."""

from goldnote.api.documents_projects import DocumentName, TypeChange, TypeChangeReport
from goldnote.kit.runtime import Runtime
from goldnote_documents.access import Access
from goldnote_documents.search.index import Index

_COUNTED = 1000


async def impact(runtime: Runtime, access: Access, change: TypeChange) -> TypeChangeReport:
    used = {f"{change.group}:{key}" for key in access.names.groups[change.group].keys(change.type)}
    seqs = await runtime.part(Index).candidates(access.id, {"layers": [used]})
    report = TypeChangeReport(
        version=None, differences=[], annotations=0, layers=0, documents=0, revisit=[]
    )
    done = 0
    while done < len(seqs) and report.documents < _COUNTED:
        batch = seqs[done : done + max(_COUNTED - report.documents, 200)].tolist()
        await _count(runtime, access, used, batch, report)
        done += len(batch)
    if done < len(seqs):
        report.estimated = True
        for field in ("annotations", "layers", "documents"):
            setattr(report, field, round(getattr(report, field) * len(seqs) / done))
    report.revisit = [] if change.action == "rename" else report.revisit[:_COUNTED]
    return report


async def _count(
    runtime: Runtime, access: Access, used: set[str], seqs: list[int], report: TypeChangeReport
) -> None:
    these = {"project": access.id, "seq": {"$in": seqs}}
    needed = ["name", "blind", "assignments", "owners", "superseded_by"]
    active = runtime.db["documents"].find(these | {"state": "active"}, needed)
    documents = {row["_id"]: row for row in await active.to_list(None)}
    query = these | {"kind": {"$ne": "system"}, "used": {"$in": list(used)}}
    found = runtime.db["layers"].find(query, ["document", "owner", "used", "counts"]).sort("seq")
    for layer in await found.to_list(None):
        document = documents.get(layer["document"])
        if document and access.sees(document, layer["owner"]):
            counts = zip(layer["used"], layer["counts"], strict=True)
            report.annotations += sum(count for key, count in counts if key in used)
            report.layers += 1
            if not report.revisit or report.revisit[-1].id != document["_id"]:
                report.documents += 1
                report.revisit.append(DocumentName(id=document["_id"], name=document["name"]))
