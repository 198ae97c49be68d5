"""Goldnote's library. Names load on first use, so that importing it is instant."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from goldnote.client import Client
    from goldnote.errors import GoldnoteError
    from goldnote.graph import Concept, Entity, Graph, Relation, Section
    from goldnote.schema import Schema

__version__ = "0.1.0"
__all__ = [
    "Client",
    "Concept",
    "Entity",
    "GoldnoteError",
    "Graph",
    "Relation",
    "Schema",
    "Section",
]

_MODULES = {"Client": "client", "GoldnoteError": "errors", "Schema": "schema"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module 'goldnote' has no attribute {name!r}")
    return getattr(import_module(f"goldnote.{_MODULES.get(name, 'graph')}"), name)
