"""The key with which a connector signs in as a SMART backend service."""

from functools import lru_cache
from typing import Any

import orjson
from joserfc import jwt
from joserfc.errors import JoseError
from joserfc.jwk import ECKey, RSAKey

from goldnote.errors import Invalid

Key = RSAKey | ECKey


def generate(algorithm: str) -> Key:
    return RSAKey.generate_key(3072) if algorithm == "RS384" else ECKey.generate_key("P-384")


# Checking an RSA key takes a large part of a second.
@lru_cache(32)
def read(written: bytes, algorithm: str) -> Key:
    kind = RSAKey if algorithm == "RS384" else ECKey
    try:
        key = kind.import_key(orjson.loads(written) if written.lstrip()[:1] == b"{" else written)
        jwt.encode({"alg": algorithm}, {}, key, algorithms=[algorithm])
    except (JoseError, ValueError, TypeError, KeyError):
        raise Invalid(
            f"private_key is not an unencrypted private key for {algorithm}, in PEM or JWK form."
        ) from None
    return key


def public_set(key: Key, algorithm: str) -> dict[str, Any]:
    key.ensure_kid()
    public = {k: v for k, v in key.as_dict(private=False).items() if k != "key_ops"}
    return {"keys": [public | {"alg": algorithm, "use": "sig"}]}
