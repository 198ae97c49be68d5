"""Calls, retries, paging and waiting for jobs."""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import httpx
from pydantic import TypeAdapter

from goldnote import http
from goldnote.api.common import Job
from goldnote.errors import Conflict, NotReady, from_problem

T = TypeVar("T")
OnProgress: TypeAlias = Callable[[Job], None]


@functools.cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


class Connection:
    """Options are `json` (which may hold models), `params` (None is left out), and httpx's."""

    def __init__(self, url: str, token: str | None, patience: float) -> None:
        self.url = url.rstrip("/")
        self.http = http.client(
            self.url, headers={"authorization": f"Bearer {token}"} if token else {}
        )
        self.on_progress: OnProgress | None = None
        self._patience = patience

    def send(
        self,
        method: str,
        path: str,
        *,
        json: Any = None,
        params: dict[str, Any] | None = None,
        file: Path | None = None,
        repeatable: bool | None = None,
        stream: bool = False,
        **options: Any,
    ) -> httpx.Response:
        """Make a call, with `file` as its body if given, and try again while that is safe.

        A call that was refused as too early is always safe to repeat. One whose answer was lost
        is repeated only if it is `repeatable`, which a POST by default is not.
        """
        options = http.request_options(json, params, **options)
        repeatable = method != "POST" if repeatable is None else repeatable
        deadline, refused_by = time.monotonic() + self._patience, time.monotonic() + 2
        while True:
            try:
                response = self._attempt(method, path, file, stream, options)
            except httpx.TransportError as error:
                unsent = isinstance(error, httpx.ConnectError)
                limit = min(refused_by, deadline) if unsent else deadline
                if not (unsent or repeatable) or time.monotonic() > limit:
                    raise NotReady(
                        f"Goldnote is not answering at {self.url} ({type(error).__name__}). "
                        "Start it with `goldnote up`, or set GOLDNOTE_URL."
                    ) from None
                time.sleep(0.5)
                continue
            if not response.is_error:
                return response
            response.read()
            pause = float(response.headers.get("retry-after", 1))
            again = response.status_code in (429, 503) or (
                response.status_code == 502 and repeatable
            )
            if not again or time.monotonic() + pause > deadline:
                http.raise_problem(response)
            time.sleep(pause)

    def _attempt(
        self, method: str, path: str, file: Path | None, stream: bool, options: dict[str, Any]
    ) -> httpx.Response:
        if file is None:
            return self.http.send(self.http.build_request(method, path, **options), stream=stream)
        with file.open("rb") as content:
            return self.http.request(method, path, content=content, **options)

    def call(self, kind: type[T], method: str, path: str, **options: Any) -> T:
        """The answer as `kind`: a model, or a list or dict of them."""
        content = self.send(method, path, **options).content
        answer: T = _adapter(kind).validate_json(content)  # type: ignore[arg-type]
        return answer

    def pages(self, kind: type[T], method: str, path: str, **options: Any) -> Iterator[T]:
        """Every item of a paged list. The cursor goes in the query."""
        params = dict(options.pop("params", None) or {})
        while True:
            page = self.send(method, path, params=params, repeatable=True, **options).json()
            yield from map(_adapter(kind).validate_python, page["items"])  # type: ignore[arg-type]
            if not page.get("next"):
                return
            params["cursor"] = page["next"]

    def download(self, path: str, target: Path, method: str = "GET", **options: Any) -> None:
        with (
            closing(self.send(method, path, stream=True, **options)) as response,
            target.open("wb") as file,
        ):
            file.writelines(response.iter_bytes())

    def wait(self, job: Job) -> Job:
        """The job once it is done. Raises its error if it failed; Ctrl-C cancels it."""
        address = f"/v1/jobs/{job.service}/{job.id}"
        try:
            while job.status in ("queued", "running"):
                job = self.call(Job, "GET", address, params={"wait": 0.5})
                if self.on_progress:
                    self.on_progress(job)
        except KeyboardInterrupt:
            self.send("DELETE", address)
            raise
        if job.error:
            raise from_problem(job.error.status, job.error.model_dump())
        if job.status == "cancelled":
            raise Conflict(f"The {job.kind} job was cancelled.")
        return job


class Resource:
    """One part of the API, as a namespace of the client."""

    def __init__(self, connection: Connection) -> None:
        self._api = connection
