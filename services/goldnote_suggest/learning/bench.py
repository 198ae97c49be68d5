"""What the training worker keeps between jobs."""

from collections.abc import Callable

from goldnote.kit.running import Running
from goldnote.kit.runtime import Runtime
from goldnote_suggest.answers.service import Answers
from goldnote_suggest.changes import erasures
from goldnote_suggest.settings import encoder_folder
from goldnote_suggest.training.encodings import CachingEncoder


class Bench:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, settings = runtime, runtime.settings
        self._encoder = CachingEncoder(
            encoder_folder(settings.encoder, settings.cache), settings.threads
        )
        self._erasures = 0

    async def encoder(self) -> CachingEncoder:
        """It remembers the sentences of earlier trainings, until any document is erased."""
        if (count := await erasures(self._runtime)) != self._erasures:
            self._erasures = count
            self._encoder.forget()
            self._runtime.part(Answers).forget()
        return self._encoder


def reporter(job: Running, prefix: str = "") -> Callable[[str, int, int], None]:
    return lambda stage, done, total: job.progress(done, total, prefix + stage)
