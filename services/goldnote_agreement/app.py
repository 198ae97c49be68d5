from goldnote.kit.feed import follow
from goldnote.kit.service import Service
from goldnote_agreement import following
from goldnote_agreement.adjudication import endpoints as adjudication
from goldnote_agreement.discovery import endpoints as discovery
from goldnote_agreement.evaluation import endpoints as evaluation
from goldnote_agreement.releases import endpoints as releases
from goldnote_agreement.releases.repository import INDEXES as RELEASE_INDEXES
from goldnote_agreement.rounds import endpoints as rounds
from goldnote_agreement.rounds.repository import INDEXES as ROUND_INDEXES
from goldnote_agreement.scoring import endpoints as scoring

service = Service(
    "agreement",
    routers=[
        domain.router for domain in (scoring, evaluation, rounds, adjudication, releases, discovery)
    ],
    indexes={**ROUND_INDEXES, **RELEASE_INDEXES},
    background=[follow("erasure", following.keep_up)],
)
