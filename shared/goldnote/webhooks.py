"""Webhook signatures, as in the Standard Webhooks specification (standardwebhooks.com)."""

import base64
import hmac
import time
from collections.abc import Mapping

from goldnote.api.ehr_webhooks import Event
from goldnote.errors import Unauthorized

PREFIX = "whsec_"
TOLERANCE_SECONDS = 300


def signature(secret: str, id: str, timestamp: str, body: bytes) -> str:
    key = base64.b64decode(secret.removeprefix(PREFIX))
    signed = hmac.digest(key, f"{id}.{timestamp}.".encode() + body, "sha256")
    return f"v1,{base64.b64encode(signed).decode()}"


def verify(secret: str, headers: Mapping[str, str], body: bytes) -> Event:
    """For a receiver: the event in a call, if Goldnote signed it in the last five minutes."""
    id, timestamp = headers.get("webhook-id", ""), headers.get("webhook-timestamp", "")
    wanted = signature(secret, id, timestamp, body).encode()
    given = headers.get("webhook-signature", "").encode().split()
    if not any(hmac.compare_digest(wanted, each) for each in given):
        raise Unauthorized("The call was not signed with this webhook's secret.")
    if abs(time.time() - int(timestamp)) > TOLERANCE_SECONDS:
        raise Unauthorized("The call was signed too long ago. Check the clocks.")
    return Event.model_validate_json(body)
