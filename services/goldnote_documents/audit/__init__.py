"""One log of events, which is both the audit trail and the feed of changes."""
