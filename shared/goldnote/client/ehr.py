"""Connectors, their messages, and results that go back to the EHR."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from goldnote.api.common import Job, Page
from goldnote.api.ehr import (
    ConnectionTest,
    Connector,
    ConnectorUpdate,
    Message,
    MessageStatus,
    NewConnector,
    Pulled,
    Replayed,
)
from goldnote.api.ehr_patients import PlainNote, Timeline
from goldnote.client.core import Resource
from goldnote.client.ehr_indicators import QualityIndicators
from goldnote.client.ehr_webhooks import Webhooks
from goldnote.http import inside, path


def _connector(name: str, more: str = "") -> str:
    return path("/v1/connectors/{}", name) + more


class Ehr(Resource):
    @cached_property
    def webhooks(self) -> Webhooks:
        return Webhooks(self._api)

    @cached_property
    def indicators(self) -> QualityIndicators:
        return QualityIndicators(self._api)

    def create_connector(self, name: str, protocol: str, **settings: Any) -> Connector:
        """`settings` are the fields of `NewConnector`; `routes` is needed."""
        body = NewConnector.model_validate({"name": name, "protocol": protocol, **settings})
        return self._api.call(Connector, "POST", "/v1/connectors", json=body)

    def connectors(self) -> list[Connector]:
        return list(self._api.pages(Connector, "GET", "/v1/connectors"))

    def connector(self, name: str) -> Connector:
        return self._api.call(Connector, "GET", _connector(name))

    def update_connector(self, name: str, **changes: Any) -> Connector:
        """What is left out stays, within `server` too."""
        now = self.connector(name).model_dump()
        if now["server"] and isinstance(changes.get("server"), dict):
            changes["server"] = now["server"] | changes["server"]
        body = ConnectorUpdate.model_validate(now | changes)
        return self._api.call(Connector, "PUT", _connector(name), json=body)

    def delete_connector(self, name: str) -> None:
        self._api.send("DELETE", _connector(name))

    def test_connector(self, name: str) -> ConnectionTest:
        return self._api.call(ConnectionTest, "POST", _connector(name, "/test"), repeatable=True)

    def pull(self, name: str, restart: bool = False) -> Pulled:
        job = self._api.call(Job, "POST", _connector(name, "/pull"), json={"restart": restart})
        return Pulled.model_validate(self._api.wait(job).result)

    def send(self, name: str, content: bytes | str | dict[str, Any]) -> list[Message]:
        """HL7 messages, or a FHIR resource or Bundle. Sending the same again is harmless."""
        body: dict[str, Any] = {"json" if isinstance(content, dict) else "content": content}
        address = _connector(name, "/messages")
        return self._api.call(Page[Message], "POST", address, repeatable=True, **body).items

    def messages(
        self, connector: str | None = None, status: MessageStatus | None = None
    ) -> Iterator[Message]:
        """Newest first."""
        params = {"connector": connector, "status": status, "limit": 200}
        return self._api.pages(Message, "GET", "/v1/messages", params=params)

    def message(self, id: str) -> Message:
        return self._api.call(Message, "GET", path("/v1/messages/{}", id))

    def message_content(self, id: str) -> bytes:
        return self._api.send("GET", path("/v1/messages/{}/content", id)).content

    def delete_message(self, id: str) -> None:
        self._api.send("DELETE", path("/v1/messages/{}", id))

    def replay(self, id: str) -> Message:
        return self._api.call(Message, "POST", path("/v1/messages/{}/replay", id))

    def replay_all(self, connector: str | None = None, status: str = "refused") -> Replayed:
        body = {"connector": connector, "status": status}
        job = self._api.call(Job, "POST", "/v1/messages/replay", json=body)
        return Replayed.model_validate(self._api.wait(job).result)

    def extract(
        self, model: str, note: str | PlainNote | dict[str, Any], version: str | None = None
    ) -> dict[str, Any]:
        """The findings in a text, DocumentReference or DiagnosticReport, as a FHIR Bundle."""
        body = {"text": note} if isinstance(note, str) else note
        params = {"model": model, "version": version}
        address = "/v1/fhir/$extract"
        return self._api.call(dict, "POST", address, json=body, params=params, repeatable=True)

    def findings(self, project: str, document: str, owner: str = "gold") -> dict[str, Any]:
        """A stored layer as a FHIR Bundle."""
        address = inside(project, "documents", document, "layers", owner, "fhir")
        return self._api.call(dict, "GET", address)

    def timeline(self, patient: str, projects: Sequence[str] | str) -> Timeline:
        body = {"patient": patient, "projects": [projects] if type(projects) is str else projects}
        return self._api.call(Timeline, "POST", "/v1/timeline", json=body, repeatable=True)
