from fastapi import APIRouter

from goldnote.api.packs import FoundSections, SectionsRequest
from goldnote.api.suggest import check_size
from goldnote.clinical.reading import Reading
from goldnote_suggest.sections.learning import general

router = APIRouter(tags=["Clinical language"])


@router.post("/v1/sections")
def find_sections(request: SectionsRequest) -> FoundSections:
    """The eight sections of radiology reports. A pack's project learns your own reports too."""
    check_size(request.texts)
    sections = general()
    return FoundSections(results=[sections.find(Reading(text)) for text in request.texts])
