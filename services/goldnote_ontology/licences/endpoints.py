from typing import Annotated

from fastapi import APIRouter

from goldnote.api.ontology import Licence, LicenceKey
from goldnote.kit.deps import SignedIn, provide
from goldnote_ontology.licences.service import Licences

router = APIRouter(prefix="/v1/licences/umls", tags=["ontologies"])
TheLicences = Annotated[Licences, provide(Licences)]


@router.get("")
async def get_umls_licence(caller: SignedIn, licences: TheLicences) -> Licence:
    return await licences.of(caller)


@router.put("")
async def check_umls_licence(caller: SignedIn, key: LicenceKey, licences: TheLicences) -> Licence:
    return await licences.check(caller, key.api_key)


@router.delete("", status_code=204)
async def forget_umls_licence(caller: SignedIn, licences: TheLicences) -> None:
    await licences.forget(caller)
