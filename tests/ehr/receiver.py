"""A stand-in for a system that takes webhooks."""

from contextlib import contextmanager

from tests.support.outside import Quiet, serving


class Receiver(Quiet):
    """Answers with each of `server.statuses`, and then with 200."""

    def do_POST(self):
        self.server.calls.append((self.headers, self.body()))
        status = self.server.statuses.pop(0) if self.server.statuses else 200
        self.answer({}, status, location=f"{self.server.url}/moved")


@contextmanager
def receiver():
    with serving(Receiver) as server:
        server.calls, server.statuses = [], []
        server.host = server.url.removeprefix("http://")
        yield server
