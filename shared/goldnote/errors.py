"""The errors that Goldnote raises, in a service and again in the client that called it.

A message names the place, the cause and the way out. It never quotes a patient.
"""

from typing import Any


class GoldnoteError(Exception):
    """`details` become members of the RFC 9457 problem, and come back on the client's error."""

    status = 500
    title = "Internal error"

    def __init__(self, message: str, /, **details: Any) -> None:
        super().__init__(message)
        self.message = message
        self.details = details


class Unauthorized(GoldnoteError):
    status = 401
    title = "Not signed in"


class Forbidden(GoldnoteError):
    status = 403
    title = "Not allowed"


class NotFound(GoldnoteError):
    status = 404
    title = "Not found"


class Conflict(GoldnoteError):
    status = 409
    title = "Conflict"


class TooLarge(GoldnoteError):
    status = 413
    title = "Too large"


class Invalid(GoldnoteError):
    status = 422
    title = "Invalid input"


class RateLimited(GoldnoteError):
    """Takes `retry_after`, in seconds."""

    status = 429
    title = "Too many requests"


class NotReady(GoldnoteError):
    """Takes `retry_after`, in seconds."""

    status = 503
    title = "Not ready"


def from_problem(status: int, problem: dict[str, Any]) -> GoldnoteError:
    """The error that an RFC 9457 answer stands for."""
    kinds = (Unauthorized, Forbidden, NotFound, Conflict, TooLarge, Invalid, RateLimited, NotReady)
    kind = next((kind for kind in kinds if kind.status == status), GoldnoteError)
    details = {k: v for k, v in problem.items() if k not in ("type", "title", "status", "detail")}
    error = kind(str(problem.get("detail") or f"The server answered {status}."), **details)
    error.status = status
    return error
