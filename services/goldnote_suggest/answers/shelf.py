"""The models that this process has loaded."""

import asyncio

from goldnote.encoder import Encoder
from goldnote.kit.runtime import Runtime
from goldnote.model import Model
from goldnote.model.layout import describe
from goldnote_suggest.kept import Kept
from goldnote_suggest.registry.archives import Archives, scratch
from goldnote_suggest.registry.repository import Stored
from goldnote_suggest.settings import SuggestSettings, encoder_folder


class Shelf:
    def __init__(self, runtime: Runtime) -> None:
        self._settings, self._archives = runtime.settings, runtime.part(Archives)
        self._models = Kept[Model](SuggestSettings().models_in_memory)
        self._encoders = Kept[Encoder](1)

    async def encoder(self) -> Encoder:
        def load() -> Encoder:
            settings = self._settings
            return Encoder(encoder_folder(settings.encoder, settings.cache), settings.threads)

        return await self._encoders.get(None, lambda: asyncio.to_thread(load))

    async def model(self, stored: Stored) -> Model:
        async def load() -> Model:
            shared = await self.encoder() if stored.encoder else None
            with scratch() as folder:
                await self._archives.fetch(stored, folder, shared)
                return await asyncio.to_thread(Model, folder, shared, self._settings.threads)

        return await self._models.get(stored.blob, load)

    def forget(self) -> None:
        """Drop every word and sentence that was kept for speed."""
        self._models.clear()
        self._encoders.clear()
        describe.cache_clear()
