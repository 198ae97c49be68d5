from typing import Any

from pymongo import IndexModel

from goldnote.kit.feed import follow
from goldnote.kit.runtime import Runtime
from goldnote.kit.service import Service
from goldnote_ehr.connectors import endpoints as connectors
from goldnote_ehr.findings import endpoints as findings
from goldnote_ehr.hosts import endpoints as hosts
from goldnote_ehr.inbox import endpoints as inbox
from goldnote_ehr.inbox import mllp, reports, repository
from goldnote_ehr.inbox import tasks as inbox_tasks
from goldnote_ehr.indicators import endpoints as indicators
from goldnote_ehr.indicators.repository import INDEXES as FACT_INDEXES
from goldnote_ehr.indicators.service import Quality
from goldnote_ehr.pull.tasks import schedule_pulls
from goldnote_ehr.timeline import endpoints as timeline
from goldnote_ehr.webhooks import endpoints as webhooks
from goldnote_ehr.webhooks import tasks as webhook_tasks
from goldnote_ehr.webhooks.sending import send_webhooks
from goldnote_ehr.webhooks.service import INDEXES as DELIVERY_INDEXES


async def on_changes(runtime: Runtime, changes: list[dict[str, Any]]) -> None:
    await inbox_tasks.erase(runtime, changes)
    await runtime.part(Quality).erase(changes)
    # Last, since it alone does something twice if the batch comes again.
    await webhook_tasks.on_changes(runtime, changes)


service = Service(
    "ehr",
    routers=[
        domain.router
        for domain in (connectors, inbox, hosts, findings, webhooks, timeline, indicators)
    ],
    indexes={
        "messages": repository.INDEXES,
        "reports": reports.INDEXES,
        "deliveries": DELIVERY_INDEXES,
        "facts": FACT_INDEXES,
        "links": [IndexModel("project")],
    },
    background=[
        mllp.listen,
        inbox_tasks.file_messages,
        inbox_tasks.expire_messages,
        schedule_pulls,
        send_webhooks,
        webhook_tasks.watch_models,
        follow("changes", on_changes),
    ],
)
