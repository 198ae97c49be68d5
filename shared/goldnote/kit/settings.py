"""Settings that every service reads from `GOLDNOTE_…` variables."""

import os
from pathlib import Path

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from goldnote.local.home import Home


class Environment(BaseSettings):
    """A service's own settings subclass this."""

    model_config = SettingsConfigDict(
        env_prefix="GOLDNOTE_", env_ignore_empty=True, hide_input_in_errors=True
    )


class Settings(Environment):
    secret: SecretStr = Field(min_length=32)
    mongo_url: SecretStr
    redis_url: SecretStr
    database_prefix: str = "goldnote"

    host: str = "127.0.0.1"
    port: int = 8000
    tls_certificate: str | None = None
    tls_key: str | None = None
    shutdown_seconds: int = 20
    ehr_url: str = "http://ehr:8000"
    agreement_url: str = "http://agreement:8000"
    suggest_url: str = "http://suggest:8000"
    ontology_url: str = "http://ontology:8000"
    documents_url: str = "http://documents:8000"

    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    cache: Path = Field(default_factory=lambda: Home.find().cache)
    # onnxruntime and PyTorch count the host's cores, not the container's.
    threads: int = Field(default=min(os.cpu_count() or 1, 4), ge=1)
    worker_nice: int = 10
    worker_pulse: Path | None = None
    log_level: str = "INFO"
