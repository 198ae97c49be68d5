"""Webhooks, and the hosts that they and pulls may call."""

from collections.abc import Iterator, Sequence

from goldnote.api.ehr_webhooks import CreatedWebhook, Delivery, Host, Webhook
from goldnote.client.core import Resource
from goldnote.http import path


class Webhooks(Resource):
    def hosts(self) -> list[str]:
        return [each.host for each in self._api.pages(Host, "GET", "/v1/hosts")]

    def allow_host(self, host: str) -> None:
        self._api.send("POST", "/v1/hosts", json={"host": host}, repeatable=True)

    def remove_host(self, host: str) -> None:
        self._api.send("DELETE", path("/v1/hosts/{}", host))

    def create(self, project: str, url: str, events: Sequence[str] = ()) -> CreatedWebhook:
        """With no events, all of them."""
        body = {"project": project, "url": url, **({"events": events} if events else {})}
        return self._api.call(CreatedWebhook, "POST", "/v1/webhooks", json=body)

    def all(self) -> list[Webhook]:
        return list(self._api.pages(Webhook, "GET", "/v1/webhooks"))

    def delete(self, id: str) -> None:
        self._api.send("DELETE", path("/v1/webhooks/{}", id))

    def test(self, id: str) -> Delivery:
        return self._api.call(Delivery, "POST", path("/v1/webhooks/{}/test", id))

    def deliveries(self, id: str, status: str | None = None) -> Iterator[Delivery]:
        """Newest first."""
        address = path("/v1/webhooks/{}/deliveries", id)
        return self._api.pages(Delivery, "GET", address, params={"status": status})

    def retry(self, id: str) -> None:
        """Send now all that failed or is waiting."""
        self._api.send("POST", path("/v1/webhooks/{}/retry", id), repeatable=True)
