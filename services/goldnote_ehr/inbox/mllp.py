"""The MLLP listener. A message is acknowledged only once it is in MongoDB's journal."""

import asyncio
import logging
import re
import ssl
from contextlib import suppress

from pymongo.errors import PyMongoError

from goldnote.errors import Invalid
from goldnote.formats import hl7
from goldnote.formats.hl7.message import MESSAGE_BYTES
from goldnote.kit.runtime import Runtime
from goldnote_ehr.connectors.repository import ConnectorStore
from goldnote_ehr.inbox.service import Inbox
from goldnote_ehr.settings import EhrSettings

log = logging.getLogger(__name__)

START, END = b"\x0b", b"\x1c\r"
CONNECTIONS = 256
# A sender may be silent between messages for good, but not in the middle of one.
STALL_SECONDS = 120
_END = re.compile(rb"\x1c[\r\n]")


class Frames:
    """Cuts a byte stream into messages. One over the limit is cut just past it."""

    def __init__(self) -> None:
        self.buffer = bytearray()

    def feed(self, data: bytes) -> list[bytes]:
        searched = max(len(self.buffer) - 1, 0)
        self.buffer += data
        frames, begin = [], 0
        for end in [found.start() for found in _END.finditer(self.buffer, searched)]:
            # A sender that gave up on a message starts afresh. Text may hold a vertical tab too.
            start = self.buffer.rfind(START + b"MSH", begin, end)
            start = start if start >= 0 else self.buffer.find(START, begin, end)
            frames.append(bytes(self.buffer[max(start + 1, begin) : end][: MESSAGE_BYTES + 1]))
            begin = end + 2
        del self.buffer[:begin]
        del self.buffer[MESSAGE_BYTES + 2 : -1]
        return frames


class Listener:
    def __init__(self, runtime: Runtime) -> None:
        self._settings = EhrSettings()
        self._connectors = runtime.part(ConnectorStore)
        self._inbox = runtime.part(Inbox)
        self._server: asyncio.Server | None = None
        self._senders: set[asyncio.StreamWriter] = set()
        self._problem = "No connector takes MLLP."
        self._switching = asyncio.Lock()

    async def run(self) -> None:
        try:
            while True:
                with suppress(PyMongoError):
                    await self._switch()
                await asyncio.sleep(1)
        finally:
            self._close()

    async def describe(self) -> str:
        settings = self._settings
        await self._switch()
        if self._server is None:
            raise Invalid(self._problem)
        security = "with TLS" if settings.mllp_certificate else "without TLS"
        security += " and client certificates" if settings.mllp_client_ca else ""
        return (
            f"Listening on {settings.mllp_host}:{settings.mllp_port} {security}; "
            f"open connections: {len(self._senders)}."
        )

    async def _switch(self) -> None:
        """The port is open only while a connector wants it."""
        async with self._switching:
            if not await self._connectors.listening():
                self._problem = "No connector takes MLLP."
                self._close()
            elif self._server is None:
                host, port = self._settings.mllp_host, self._settings.mllp_port
                try:
                    self._server = await asyncio.start_server(
                        self._serve, host, port, ssl=self._tls()
                    )
                except OSError as error:
                    problem = f"The MLLP port {port} cannot be opened: {error}."
                    if problem != self._problem:
                        log.error(problem)
                    self._problem = problem

    def _close(self) -> None:
        if self._server:
            self._server.close()
            self._server = None
        for writer in self._senders:
            writer.close()

    def _tls(self) -> ssl.SSLContext | None:
        settings = self._settings
        if not settings.mllp_certificate:
            if settings.mllp_client_ca or settings.mllp_key:
                raise OSError("TLS needs GOLDNOTE_MLLP_CERTIFICATE too")
            return None
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(settings.mllp_certificate, settings.mllp_key)
        if settings.mllp_client_ca:
            context.load_verify_locations(settings.mllp_client_ca)
            context.verify_mode = ssl.CERT_REQUIRED
        return context

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        frames = Frames()
        self._senders.add(writer)
        try:
            room = len(self._senders) <= CONNECTIONS
            while room:
                async with asyncio.timeout(STALL_SECONDS if START in frames.buffer else None):
                    data = await reader.read(2**18)
                if not data:
                    break
                if messages := frames.feed(data):
                    writer.write(await self._answer(messages))
                    await writer.drain()
        except OSError:
            pass
        finally:
            self._senders.discard(writer)
            writer.close()

    async def _answer(self, messages: list[bytes]) -> bytes:
        try:
            arrived = [await self._inbox.read_hl7(raw) for raw in messages]
            await self._inbox.messages.keep(arrived, "mllp")
            answers = [arrival.acknowledgement() for arrival in arrived]
        except PyMongoError:
            reason = "The message could not be stored. Send it again."
            answers = [hl7.acknowledge(raw, "reject", reason) for raw in messages]
        return b"".join(START + answer + END for answer in answers if answer)


async def listen(runtime: Runtime) -> None:
    await runtime.part(Listener).run()
