from goldnote.kit.feed import follow
from goldnote.kit.service import Service
from goldnote_suggest import changes
from goldnote_suggest.answers import endpoints as answers
from goldnote_suggest.context import endpoints as context
from goldnote_suggest.corpus import endpoints as corpus
from goldnote_suggest.corpus.tasks import INDEXES as PART_INDEXES
from goldnote_suggest.doubts import endpoints as doubts
from goldnote_suggest.feedback import endpoints as feedback
from goldnote_suggest.feedback.repository import INDEXES as FEEDBACK_INDEXES
from goldnote_suggest.learning import endpoints as learning
from goldnote_suggest.learning.queue import schedule
from goldnote_suggest.packs import endpoints as packs
from goldnote_suggest.protocols import endpoints as protocols
from goldnote_suggest.protocols.origins import INDEXES as ORIGIN_INDEXES
from goldnote_suggest.registry import endpoints as registry
from goldnote_suggest.registry.repository import INDEXES as MODEL_INDEXES
from goldnote_suggest.sections import endpoints as sections
from goldnote_suggest.templates import endpoints as templates

_DOMAINS = (
    answers,
    feedback,
    corpus,
    learning,
    registry,
    doubts,
    templates,
    context,
    sections,
    packs,
    protocols,
)

service = Service(
    "suggest",
    routers=[domain.router for domain in _DOMAINS],
    indexes={**MODEL_INDEXES, **FEEDBACK_INDEXES, **PART_INDEXES, **ORIGIN_INDEXES},
    background=[follow("learning", changes.on_changes), schedule, changes.forget_erased],
)
