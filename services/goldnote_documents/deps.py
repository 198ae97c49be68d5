"""The least role that an endpoint needs, for its signature."""

from typing import Annotated, Any

from fastapi import Depends, Path, Request

from goldnote.api.documents_projects import Role
from goldnote_documents.access import Access, enter

PROJECT = "/v1/projects/{project}"


def _needs(role: Role) -> Any:
    async def access(
        request: Request, project: Annotated[str, Path(description="Its name or its id.")]
    ) -> Access:
        entered = await enter(request.state.runtime.db, request.state.caller, project)
        entered.require(role)
        return entered

    return Depends(access)


Viewer = Annotated[Access, _needs("viewer")]
Annotator = Annotated[Access, _needs("annotator")]
Adjudicator = Annotated[Access, _needs("adjudicator")]
Manager = Annotated[Access, _needs("manager")]
