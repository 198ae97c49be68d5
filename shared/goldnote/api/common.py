"""Bodies that every service uses."""

from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from pydantic import Field

from goldnote.base import Data

T = TypeVar("T")


class Page(Data, Generic[T]):
    items: list[T]
    next: str | None = Field(default=None, description="Pass as `cursor` for the next page.")


class Problem(Data):
    """An RFC 9457 error. Some carry further members."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str


class Job(Data):
    """Long work. Poll `/v1/jobs/{service}/{id}`; delete that address to cancel."""

    id: str
    service: str
    kind: str
    project: str | None = Field(default=None, description="The project's id.")
    user: str
    status: Literal["queued", "running", "done", "failed", "cancelled"]
    stage: str = ""
    done: int = 0
    total: int | None = None
    result: dict[str, Any] | None = None
    error: Problem | None = None
    created: datetime
    finished: datetime | None = None
