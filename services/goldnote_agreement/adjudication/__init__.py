"""From several layers to one gold."""
