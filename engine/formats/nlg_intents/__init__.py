"""`nlg_intents.json`, the studio's own export. docs/file-format.md describes it."""

from engine.formats.nlg_intents.reader import read, recognises
from engine.formats.nlg_intents.writer import write

__all__ = ["NAME", "read", "recognises", "write"]

NAME = "nlg_intents"
