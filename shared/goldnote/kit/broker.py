"""Celery on Redis. A message is a job's id and nothing else, so Redis can be wiped."""

from functools import cached_property
from typing import TYPE_CHECKING

from goldnote.kit.settings import Settings

if TYPE_CHECKING:
    from celery import Celery
    from redis import Redis

TASK = "goldnote.job"


class Broker:
    """Every method blocks."""

    def __init__(self, settings: Settings) -> None:
        self._url = settings.redis_url.get_secret_value()
        self._prefix = settings.database_prefix

    @cached_property
    def celery(self) -> "Celery":
        from celery import Celery

        app = Celery("goldnote", broker=self._url, set_as_current=False)
        app.conf.update(
            task_ignore_result=True,
            # A job is claimed in MongoDB, where the sweeper finds it if its worker dies. A late
            # acknowledgement only keeps a busy worker from holding on to the next message.
            task_acks_late=True,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_hijack_root_logger=False,
            worker_redirect_stdouts=False,
            worker_proc_alive_timeout=60,
            task_publish_retry=False,
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
        )
        if self._url.startswith("rediss://") and "ssl_cert_reqs" not in self._url:
            import ssl

            app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
        return app

    @cached_property
    def _redis(self) -> "Redis":
        from redis import Redis

        return Redis.from_url(self._url, socket_timeout=5, socket_connect_timeout=5)

    def queue_name(self, queue: str) -> str:
        return f"{self._prefix}.{queue}"

    def send(self, queue: str, job: str) -> None:
        self.celery.send_task(TASK, args=[job], queue=self.queue_name(queue))

    def waiting(self, queue: str) -> int:
        return self._redis.llen(self.queue_name(queue))

    def announce(self, queue: str) -> None:
        self._redis.set(f"{self.queue_name(queue)}.alive", 1, ex=20)

    def has_worker(self, queue: str) -> bool:
        return bool(self._redis.exists(f"{self.queue_name(queue)}.alive"))
