"""The frozen, quantised text encoder that suggestions and ontology mapping share.

    encoder = Encoder(prepare(DEFAULT, cache))
    encoder.pooled(["focal epilepsy"])

A text's vectors never depend on the texts that are encoded with it.
"""

from goldnote.encoder.folder import DEFAULT, prepare
from goldnote.encoder.runtime import Encoder, available_cores, open_session

__all__ = ["DEFAULT", "Encoder", "available_cores", "open_session", "prepare"]
