"""Answer questions from documents."""

from engine.retrieval.corrections import Correction
from engine.retrieval.index import Index
from engine.retrieval.naming import matching_collections

__all__ = ["Correction", "Index", "matching_collections"]
