"""Secrets at rest."""

import base64

from cryptography.fernet import Fernet, InvalidToken

from goldnote.errors import Conflict
from goldnote.keys import derive
from goldnote.kit.runtime import Runtime


class Vault:
    def __init__(self, runtime: Runtime) -> None:
        key = derive(runtime.settings.secret.get_secret_value(), "ehr secrets")
        self._cipher = Fernet(base64.urlsafe_b64encode(key))

    def seal(self, secret: bytes) -> bytes:
        return self._cipher.encrypt(secret)

    def open(self, sealed: bytes) -> bytes:
        try:
            return self._cipher.decrypt(sealed)
        except InvalidToken:
            raise Conflict(
                "The stored secret was encrypted under another GOLDNOTE_SECRET. Set it again."
            ) from None
