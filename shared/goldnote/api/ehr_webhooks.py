"""Webhooks. They carry ids, and never text."""

from datetime import datetime
from typing import Literal, TypeAlias

from pydantic import Field

from goldnote.api.ehr import Url
from goldnote.base import Data
from goldnote.graph import Name

EventType: TypeAlias = Literal["annotated", "gold", "model_ready"]


class Host(Data):
    host: str = Field(
        pattern=r"^([A-Za-z0-9_.-]{1,253}|\[[0-9A-Fa-f:]{2,45}\])(:\d{1,5})?$",
        description="A name or address. With no port, only 443 and 80.",
    )


class NewWebhook(Data):
    project: Name
    url: Url
    events: list[EventType] = Field(default=["annotated", "gold", "model_ready"], min_length=1)


class Webhook(NewWebhook):
    id: str
    created: datetime


class CreatedWebhook(Webhook):
    secret: str = Field(repr=False, description="Signs each call. Shown this once.")


class EventData(Data):
    project: str = Field(description="The project's id.")
    document: str | None = None
    owner: str | None = None
    model_version: str | None = None


class Event(Data):
    """The body of a call, signed as the Standard Webhooks specification says."""

    type: EventType | Literal["test"]
    timestamp: datetime
    data: EventData


class Delivery(Data):
    id: str = Field(description="Sent as webhook-id, and the same on every attempt.")
    event: Event
    status: Literal["pending", "delivered", "failed"]
    attempts: int
    answer: str | None = Field(default=None, description="How the last attempt ended.")
    due: datetime | None = None
