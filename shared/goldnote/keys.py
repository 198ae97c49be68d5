"""API keys, generated passwords, and keys derived from the installation's secret."""

import hashlib
import hmac
import secrets


def derive(secret: str, purpose: str) -> bytes:
    """A key for one purpose, so that no signature or ciphertext serves for another."""
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")


def new_key() -> str:
    return f"gn_{secrets.token_hex(8)}_{secrets.token_hex(24)}"


def vouched_key(secret: str, id: str | None = None) -> str:
    """An administrator's key that proves knowledge of the secret, so it needs no server to make."""
    id = id or secrets.token_hex(8)
    return f"gn_{id}_{derive(secret, f'administrator key {id}')[:24].hex()}"


def key_id(key: str) -> str:
    return key[3:19]


def digest(credential: str) -> str:
    """What is stored. A credential is long and random, so a slow hash would add nothing."""
    return hashlib.sha256(credential.encode()).hexdigest()


def new_password() -> str:
    letters = "abcdefghjkmnpqrstuvwxyz23456789"
    return "-".join("".join(secrets.choice(letters) for _ in range(5)) for _ in range(4))
