"""Answer questions from documents."""

from engine.retrieval.index import Index
from engine.retrieval.naming import matching_collections

__all__ = ["Index", "matching_collections"]
