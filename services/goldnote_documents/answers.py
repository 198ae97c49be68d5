"""Cursors, and answers that are written without being validated a second time."""

from typing import Any

import orjson
from fastapi import Response

from goldnote.api.common import Problem
from goldnote.errors import GoldnoteError, Invalid


def position(cursor: str | None) -> int:
    if not cursor:
        return 0
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 18):
        raise Invalid("That cursor is not from this list. Pass the `next` of the page before.")
    return int(cursor)


def raw(content: Any) -> Response:
    return Response(orjson.dumps(content, option=orjson.OPT_UTC_Z), media_type="application/json")


def problem(error: GoldnoteError) -> Problem:
    return Problem(title=error.title, status=error.status, detail=error.message)
