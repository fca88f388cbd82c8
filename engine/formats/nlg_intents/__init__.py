"""`nlg_intents.json`, the studio's own export. docs/file-format.md describes it."""

from engine.formats.nlg_intents.reader import read, recognise
from engine.formats.nlg_intents.writer import write

__all__ = ["read", "recognise", "write"]
