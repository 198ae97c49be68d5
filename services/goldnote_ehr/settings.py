"""This service's own settings."""

from pydantic import Field

from goldnote.kit.settings import Environment


class EhrSettings(Environment):
    # The port is open only while a connector takes MLLP.
    mllp_port: int = 2575
    mllp_host: str = "127.0.0.1"
    mllp_certificate: str | None = None
    mllp_key: str | None = None
    mllp_client_ca: str | None = None
    outbound_ca: str | None = None
    message_days: int = Field(default=30, ge=1)
