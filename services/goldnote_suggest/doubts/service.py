"""The error finder's last result, with the text around each place."""

from goldnote.api.documents import CorpusQuery
from goldnote.api.suggest import Doubts, Mention
from goldnote.excerpts import excerpt
from goldnote.kit.runtime import Runtime
from goldnote_suggest.access import Access


async def read(runtime: Runtime, access: Access) -> Doubts:
    """Leaves out documents that have since been withdrawn or become blind."""
    if not (row := await runtime.db["doubts"].find_one({"_id": access.id})):
        return Doubts()
    found = Doubts.model_validate_json(row["found"])
    places: dict[str, list[Mention]] = {}
    for mention in (*found.doubts, *(m for each in found.inconsistencies for m in each.mentions)):
        places.setdefault(mention.document, []).append(mention)
    async for document in access.corpus(CorpusQuery(ids=[*places], layers=False)):
        for mention in () if document.blind else places[document.id]:
            (start, end), around = mention.span, excerpt(document.text, mention.span)
            mention.name, mention.text = document.name, document.text[start:end]
            mention.before = around.text[: start - around.start]
            mention.after = around.text[end - around.start :]
    found.doubts = [doubt for doubt in found.doubts if doubt.name]
    for each in found.inconsistencies:
        each.mentions = [mention for mention in each.mentions if mention.name]
        each.text = each.mentions[0].text if each.mentions else ""
    found.inconsistencies = [each for each in found.inconsistencies if each.mentions]
    return found
