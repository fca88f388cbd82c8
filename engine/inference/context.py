"""What surrounds a reply in its conversation."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Context:
    previous_intent: str | None = None
    texts: tuple[str, ...] = ()  # recent turns and retrieved passages


NO_CONTEXT = Context()
