"""Actions: what an intent does besides replying. A corpus only names them; the operator supplies the code."""

from engine.actions.base import Action, ActionError, Conversation
from engine.actions.registry import register, registered

__all__ = ["Action", "ActionError", "Conversation", "register", "registered"]
