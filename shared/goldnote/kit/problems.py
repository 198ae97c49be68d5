"""Errors as RFC 9457 answers."""

import logging
from typing import Any

from bson.errors import InvalidDocument
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from pymongo.errors import DocumentTooLarge, PyMongoError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from goldnote.errors import GoldnoteError, Invalid, NotReady, TooLarge, from_problem
from goldnote.kit.store import is_passing

log = logging.getLogger(__name__)


def answer(error: Exception) -> Response:
    known = _known(error)
    body: dict[str, Any] = {"type": "about:blank", "title": known.title, "status": known.status}
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if known.status in (429, 503):
        headers["retry-after"] = str(known.details.get("retry_after", 1))
    if known.status == 401:
        headers["www-authenticate"] = "Bearer"
    content = to_json({**known.details, **body, "detail": _printable(known.message)})
    return Response(content, known.status, headers, "application/problem+json")


def _known(error: Exception) -> GoldnoteError:
    match error:
        case GoldnoteError():
            return error
        case RequestValidationError():
            return _invalid(error)
        case HTTPException(__cause__=GoldnoteError() as cause):
            # FastAPI wraps whatever is raised while it reads a body.
            return cause
        case HTTPException(__cause__=RecursionError()):
            return Invalid("The body is nested too deeply.")
        case HTTPException():
            known = from_problem(error.status_code, {"detail": error.detail})
            known.title = error.detail
            return known
        case PyMongoError() if is_passing(error):
            return NotReady("The database is not answering. Try again.", retry_after=2)
        case DocumentTooLarge():
            return TooLarge("That is too large to store as one item (16 MiB).")
        case InvalidDocument() | OverflowError() | UnicodeEncodeError():
            return Invalid(
                "The request holds something that cannot be stored: a name with a NUL character, "
                "a lone surrogate, or a number beyond 64 bits."
            )
        case ClientDisconnect():
            return Invalid("The request ended early.")
    log.error("A request failed", exc_info=error)
    return GoldnoteError(f"The server failed ({type(error).__name__}). Its log has the place.")


def _invalid(error: RequestValidationError) -> Invalid:
    """Name each field and its fault, and leave out the value."""
    faults = []
    for fault in error.errors()[:10]:
        place = ".".join(str(step) for step in fault["loc"][1:]) or str(fault["loc"][0])
        message = fault["msg"]
        if fault["type"] == "string_unicode":
            message = "holds a lone surrogate, which is not Unicode text"
        if fault["type"] == "json_invalid":
            place, message = "body", f"is not JSON, at character {fault['loc'][-1]}"
        faults.append({"field": _printable(place), "message": _printable(message)})
    return Invalid("; ".join(f"{f['field']}: {f['message']}" for f in faults), errors=faults)


def _printable(text: str) -> str:
    return text.encode(errors="replace").decode()
