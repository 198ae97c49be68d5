"""brat standoff and configurations, and Markup's dialect of both."""

from goldnote.formats.brat.reader import read
from goldnote.formats.brat.writer import Writer

__all__ = ["Writer", "read"]
