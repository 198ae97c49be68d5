"""Logs as JSON lines. Pass fields with `extra=`, and only ids and numbers.

An exception's message may quote a patient, so only its kind and its place are logged.
"""

import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

import orjson

_STANDARD = {*logging.makeLogRecord({}).__dict__, "message", "asctime", "color_message", "data"}
# These libraries log addresses, queries or the content of files.
_QUIET = ("httpx", "httpcore", "pymongo", "celery", "kombu", "python_multipart", "uvicorn")
_SILENT = ("pydicom", "py.warnings")


class JsonFormatter(logging.Formatter):
    def __init__(self, process: str) -> None:
        super().__init__()
        self._process = process

    def format(self, record: logging.LogRecord) -> str:
        ours = record.name.startswith("goldnote")
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "process": self._process,
            "logger": record.name,
            # Another library's arguments could be anything.
            "message": record.getMessage() if ours else str(record.msg).partition("\n")[0],
        }
        line.update({k: v for k, v in record.__dict__.items() if k not in _STANDARD})
        if record.exc_info and (error := record.exc_info[1]):
            line["error"] = type(error).__name__
            if isinstance(code := getattr(error, "code", None), int):
                line["code"] = code
            frames = traceback.extract_tb(error.__traceback__)[-12:]
            line["at"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return orjson.dumps(line, default=lambda value: type(value).__name__).decode()


def configure(process: str, level: str) -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter(process))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for name in ("goldnote", f"goldnote_{process.partition('/')[0]}"):
        logging.getLogger(name).setLevel(level.upper())
    for name in _QUIET:
        logging.getLogger(name).setLevel(logging.WARNING)
    for name in _SILENT:
        logging.getLogger(name).disabled = True
