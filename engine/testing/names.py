"""Tests follow a rename, but a model that was trained before it still answers with the old name."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Names:
    """Today's names, by those that a model knows. A slot is found by its intent's name of today."""

    intents: Mapping[str, str] = field(default_factory=dict)
    slots: Mapping[tuple[str, str], str] = field(default_factory=dict)

    def intent(self, known: str) -> str:
        return self.intents.get(known, known)

    def slot(self, intent: str, known: str) -> str:
        return self.slots.get((intent, known), known)
