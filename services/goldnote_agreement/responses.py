"""Lists as pages, and tables as files."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from fastapi import Response

from goldnote import tables
from goldnote.api.agreement import Paging
from goldnote.api.common import Page

T = TypeVar("T")
CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}


def page(items: Sequence[T], paging: Paging) -> Page[T]:
    start = int((paging.cursor or "0").partition(".")[0])
    end = start + paging.limit
    return Page(items=list(items[start:end]), next=str(end) if end < len(items) else None)


def csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    return Response(b"".join(tables.write_csv([header, *rows])), media_type="text/csv")
