from goldnote.api.packs import REQUEST_SPANS, ContextRequest, Contexts, SpanContext
from goldnote.api.suggest import check_size
from goldnote.clinical.context import context_of
from goldnote.errors import TooLarge
from goldnote.graph import check_spans


def find(request: ContextRequest) -> Contexts:
    check_size([item.text for item in request.items])
    if sum(len(item.spans) for item in request.items) > REQUEST_SPANS:
        raise TooLarge(f"A request holds at most {REQUEST_SPANS:,} spans. Send several.")
    for index, item in enumerate(request.items):
        check_spans(item.spans, len(item.text), f"items[{index}]")
    return Contexts(
        results=[
            [SpanContext(**found._asdict()) for found in context_of(item.text, item.spans)]
            for item in request.items
        ]
    )
