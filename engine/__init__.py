"""The chatbot engine: a corpus goes in, a bundle comes out, and a bot serves it. No Django.

These names are imported on first use, so that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from engine.bot import Bot
    from engine.builder import Builder
    from engine.corpus import Behaviour, Slot
    from engine.errors import EngineError

__all__ = ["Behaviour", "Bot", "Builder", "EngineError", "Slot"]

_MODULES = {
    "Behaviour": "corpus",
    "Bot": "bot",
    "Builder": "builder",
    "EngineError": "errors",
    "Slot": "corpus",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'engine' has no attribute {name!r}")
    return getattr(import_module(f"engine.{_MODULES[name]}"), name)
