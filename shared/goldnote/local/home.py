"""The folder that holds a local installation: its secrets, data, programs and logs."""

import json
import os
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from goldnote import keys
from goldnote.errors import NotFound


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def find(cls, path: Path | None = None) -> "Home":
        chosen = path or Path(os.environ.get("GOLDNOTE_HOME") or "~/.goldnote")
        return cls(chosen.expanduser().resolve())

    @property
    def cache(self) -> Path:
        """Programs and models that can be fetched again."""
        return Path(os.environ.get("GOLDNOTE_CACHE") or self.path / "cache")

    def folder(self, name: str) -> Path:
        (self.path / name).mkdir(parents=True, exist_ok=True, mode=0o700)
        return self.path / name

    def write(self, name: str, content: str) -> Path:
        """Replace a file in one step, readable by its owner alone."""
        draft = self.path / f"{name}.{secrets.token_hex(4)}"
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "w") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        return draft.replace(self.path / name)

    def create(self) -> None:
        self.path.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not (self.path / "config.json").exists():
            config = {name: secrets.token_hex(32) for name in ("secret", "mongo", "redis", "key")}
            config["admin_password"] = keys.new_password()
            self.write("config.json", json.dumps(config, indent=2))

    def config(self) -> dict[str, Any]:
        if not (self.path / "config.json").exists():
            raise NotFound(
                f"There is no installation in {self.path}. Start one with `goldnote up`, "
                "or set GOLDNOTE_URL and GOLDNOTE_TOKEN."
            )
        config: dict[str, Any] = json.loads((self.path / "config.json").read_bytes())
        return config

    def remember(self, **values: Any) -> None:
        self.write("config.json", json.dumps(self.config() | values, indent=2))

    def secret(self) -> str:
        return os.environ.get("GOLDNOTE_SECRET") or str(self.config()["secret"])

    def url(self) -> str:
        return str(self.config().get("url", "http://127.0.0.1:8000"))

    def own_key(self) -> str:
        """The key that commands use when nobody gave them one."""
        return keys.vouched_key(self.secret(), self.config()["key"][:16])
