from fastapi import APIRouter

from goldnote.kit.feed import follow
from goldnote.kit.service import Service
from goldnote_ontology.browse import endpoints as browse
from goldnote_ontology.confirmed import endpoints as confirmed
from goldnote_ontology.confirmed import following
from goldnote_ontology.confirmed.repository import INDEXES as USE_INDEXES
from goldnote_ontology.confirmed.service import keep_forgetting
from goldnote_ontology.fhir import endpoints as fhir
from goldnote_ontology.licences import endpoints as licences
from goldnote_ontology.licences.service import INDEXES as LICENCE_INDEXES
from goldnote_ontology.mapping import endpoints as mapping
from goldnote_ontology.ontologies import endpoints as ontologies
from goldnote_ontology.ontologies.shelf import keep_warm

# Other services call these for a person whose key may only ask for suggestions.
internal = APIRouter(prefix="/internal/ontologies", include_in_schema=False)
internal.get("")(ontologies.list_ontologies)
internal.post("/{name}/subset")(browse.get_subset)

service = Service(
    "ontology",
    routers=[
        *(domain.router for domain in (mapping, browse, ontologies, confirmed, licences, fhir)),
        internal,
    ],
    indexes={**USE_INDEXES, **LICENCE_INDEXES},
    background=[
        keep_warm,
        follow("uses", following.note),
        following.catch_up_when_idle,
        keep_forgetting,
    ],
)
