from collections.abc import AsyncIterator

from goldnote_agreement.adjudication.docket import files
from goldnote_agreement.ledger import Counted, View
from goldnote_agreement.study import Study


async def count(study: Study, _: View, ids: list[str] | None) -> AsyncIterator[Counted]:
    async for document, file in files(study, ids):
        if file:
            yield Counted(document, facts=file.facts())
