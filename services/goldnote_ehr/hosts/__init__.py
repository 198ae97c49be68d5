"""The outside hosts that pulls and webhooks may call."""
