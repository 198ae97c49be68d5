from goldnote.kit.service import Service
from goldnote_documents.audit import endpoints as audit
from goldnote_documents.audit.chain import keep_sealing
from goldnote_documents.documents import endpoints as documents
from goldnote_documents.erasure import endpoints as erasure
from goldnote_documents.housekeeping import keep_house
from goldnote_documents.layers import endpoints as layers
from goldnote_documents.projects import endpoints as projects
from goldnote_documents.search import endpoints as search
from goldnote_documents.storage import INDEXES
from goldnote_documents.study import endpoints as study
from goldnote_documents.transfer import endpoints as transfer
from goldnote_documents.versions import endpoints as versions

service = Service(
    "documents",
    routers=[
        module.router
        for module in (
            layers,
            documents,
            search,
            projects,
            versions,
            study,
            transfer,
            erasure,
            audit,
        )
    ],
    indexes=INDEXES,
    background=[keep_sealing, keep_house],
)
