from typing import Annotated, Literal

from fastapi import APIRouter, Query

from goldnote.api.common import Page
from goldnote.api.ehr_webhooks import CreatedWebhook, Delivery, NewWebhook, Webhook
from goldnote.kit.deps import Admin, provide
from goldnote_ehr.webhooks.sending import Sender
from goldnote_ehr.webhooks.service import Webhooks

router = APIRouter(prefix="/v1/webhooks", tags=["webhooks"])

Service = Annotated[Webhooks, provide(Webhooks)]


@router.get("")
async def list_webhooks(_: Admin, webhooks: Service) -> Page[Webhook]:
    return Page(items=await webhooks.all())


@router.post("", status_code=201)
async def create_webhook(_: Admin, new: NewWebhook, webhooks: Service) -> CreatedWebhook:
    """Its host must be allowed first."""
    return await webhooks.create(new)


@router.delete("/{id}", status_code=204)
async def delete_webhook(_: Admin, id: str, webhooks: Service) -> None:
    await webhooks.delete(id)


@router.post("/{id}/test")
async def test_webhook(_: Admin, id: str, sender: Annotated[Sender, provide(Sender)]) -> Delivery:
    return await sender.test(id)


@router.get("/{id}/deliveries")
async def list_deliveries(
    _: Admin,
    id: str,
    webhooks: Service,
    status: Literal["pending", "delivered", "failed"] | None = None,
    cursor: Annotated[int | None, Query(ge=0, lt=2**63)] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> Page[Delivery]:
    """Newest first, for 30 days."""
    return await webhooks.page(id, status, cursor, limit)


@router.post("/{id}/retry", status_code=204)
async def retry_deliveries(_: Admin, id: str, webhooks: Service) -> None:
    """Send now all that failed or is waiting."""
    await webhooks.retry(id)
