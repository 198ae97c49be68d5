"""Limits that every part of Goldnote shares. `docs/limits.md` lists them for users."""

DOCUMENT_CHARACTERS = 2_000_000
LAYER_ANNOTATIONS = 50_000
CANDIDATE_PAIRS = 250_000
BATCH_ITEMS = 1_000
REQUEST_BYTES = 64 * 2**20
UPLOAD_BYTES = 4 * 2**30
UNPACKED_BYTES = 8 * 2**30
JSON_DEPTH = 100
