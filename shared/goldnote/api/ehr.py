"""Connectors to an EHR, and the messages that came through them."""

import codecs
from datetime import datetime
from typing import Annotated, Any, Literal, Self, TypeAlias
from urllib.parse import urlsplit

import httpx
from pydantic import AfterValidator, Field, model_validator

from goldnote.base import Data
from goldnote.graph import Name


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError("give an address that starts with https:// or http://")
    if "@" in parts.netloc or parts.fragment or not url.isprintable() or set(url) & set(" \\"):
        raise ValueError("an address may hold no user name, password, fragment or space")
    try:
        httpx.URL(url).host.encode("idna")
    except (httpx.InvalidURL, UnicodeError):
        raise ValueError("that is not a host that can be called") from None
    return url


def _charset(name: str) -> str:
    try:
        if b"MSH|".decode(name) == "MSH|":
            return codecs.lookup(name).name
    except (LookupError, ValueError):
        pass
    raise ValueError("name a character set such as utf-8 or windows-1252")


Url: TypeAlias = Annotated[str, Field(max_length=2000), AfterValidator(_web_address)]
NoteType: TypeAlias = Literal["DocumentReference", "DiagnosticReport"]
MessageStatus: TypeAlias = Literal["pending", "stored", "passed_over", "refused", "erased"]
Result: TypeAlias = Literal[
    "created", "superseded", "duplicate", "withdrawn", "passed_over", "refused"
]


class Route(Data):
    project: Name
    kinds: list[Name] = Field(
        default_factory=list,
        max_length=200,
        description="Codes or names of report kinds, in any case; * is a wildcard. None means all.",
    )


class FhirServer(Data):
    url: Url = Field(description="The base address. The token goes to this origin only.")
    client_id: Name | None = Field(default=None, description="Sign in as a SMART backend service.")
    token_url: Url | None = Field(default=None, description="Discovered if left out.")
    algorithm: Literal["RS384", "ES384"] = "RS384"
    scope: str = Field(
        default="system/DocumentReference.read system/DiagnosticReport.read system/Binary.read "
        "system/Patient.read system/Practitioner.read",
        max_length=2000,
    )
    method: Literal["search", "bulk"] = "search"
    types: list[NoteType] = Field(default=["DocumentReference", "DiagnosticReport"], min_length=1)
    query: str = Field(default="", max_length=2000, description="Such as category=RAD.")
    group: Name | None = Field(default=None, description="Export this Group, not the whole server.")
    every_minutes: int | None = Field(default=None, ge=1, le=525_600)


class ConnectorSettings(Data):
    protocol: Literal["hl7", "fhir"]
    routes: list[Route] = Field(max_length=200, description="The first that fits is taken.")
    enabled: bool = True
    accounts: list[Name] = Field(
        default_factory=list, description="Who may send over HTTP, besides administrators."
    )
    mllp: bool = Field(default=False, description="Also take HL7 from the MLLP port.")
    senders: list[Name] = Field(
        default_factory=list,
        description="MSH-3 or MSH-4 of the MLLP messages that are this connector's; * is a "
        "wildcard. None means those that no other connector names.",
    )
    charset: Annotated[str, Field(max_length=40), AfterValidator(_charset)] = Field(
        default="utf-8", description="For HL7 messages that name none in MSH-18, or name ASCII."
    )
    server: FhirServer | None = Field(default=None, description="To pull from.")

    @model_validator(mode="after")
    def _one_protocol(self) -> Self:
        if self.protocol == "hl7" and self.server:
            raise ValueError("an HL7 connector has no FHIR server")
        if self.protocol == "fhir" and (self.mllp or self.senders):
            raise ValueError("MLLP and senders are for HL7 connectors")
        return self


class ConnectorUpdate(ConnectorSettings):
    private_key: str | None = Field(
        default=None,
        max_length=20_000,
        repr=False,
        description="PEM or JWK. Stored encrypted and never returned. If left out, the present "
        "key stays, or one is made.",
    )


class NewConnector(ConnectorUpdate):
    name: str = Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$")


class Pulled(Data):
    at: datetime
    messages: dict[MessageStatus, int] = Field(default_factory=dict)
    warnings: list[str] = Field(default_factory=list)
    error: str | None = None


class Connector(ConnectorSettings):
    name: str
    created: datetime
    jwks: dict[str, Any] | None = Field(default=None, description="Register this at the server.")
    cursors: dict[str, str] = Field(default_factory=dict, description="Where the next pull starts.")
    pulled: Pulled | None = None
    messages: dict[MessageStatus, int] = Field(default_factory=dict)


class Pull(Data):
    restart: bool = Field(default=False, description="Forget the cursor, and read all again.")


class Check(Data):
    name: str
    ok: bool
    detail: str


class ConnectionTest(Data):
    ok: bool
    checks: list[Check]


class Outcome(Data):
    """What became of one report in a message."""

    name: str
    result: Result
    reason: str | None = None
    project: str | None = Field(default=None, description="The project's id.")
    document: str | None = None


class Message(Data):
    id: str
    connector: str | None = Field(description="Null if no connector took its sender.")
    protocol: Literal["hl7", "fhir"]
    transport: Literal["mllp", "http", "pull"]
    received: datetime
    type: str = ""
    sender: str = ""
    control_id: str = ""
    bytes: int
    status: MessageStatus
    outcomes: list[Outcome] = Field(default_factory=list)
    resent: int = Field(default=0, description="How often the same message came again.")


class Replay(Data):
    connector: Name | None = None
    status: Literal["refused", "passed_over"] = "refused"


class Replayed(Data):
    messages: dict[MessageStatus, int]
