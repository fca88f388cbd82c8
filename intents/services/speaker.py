"""The bot of one turn. Most turns need neither documents nor actions, and so pay for neither's queries."""

import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from engine.bot import Bot
from engine.results import Json, Turn
from intents.errors import Conflict
from intents.models import Domain
from intents.services import indexes
from intents.services.acting import Actions

if TYPE_CHECKING:
    from engine.actions import Action
    from engine.bundle import Bundle
    from engine.retrieval import Index

# One turn computes at a time. Side by side they swap the interpreter at every array call, which slows all.
_floor = threading.Lock()
_PATIENCE_SECONDS = 0.25  # with a turn that is slow, such as one that loads the index


class Speaker(Bot):
    def __init__(
        self, domain: Domain, bundle: "Bundle | None", *, workspaces: Path, before_acting: Callable[[], None]
    ) -> None:
        self._domain = domain
        self._before_acting = before_acting
        self._acting: Actions | None = None
        self._has_floor = ExitStack()
        if bundle is None and self.index is None:
            raise Conflict("The bot cannot answer yet. Train it, or add a document.", "not-trained")
        index = None if bundle else self.index  # which then tells the language
        super().__init__(bundle, index=index, behaviour=domain.behaviour, workspaces=workspaces)

    def respond(self, state: Json | None, text: str, **options: Any) -> Turn:
        with self._has_floor:
            if _floor.acquire(timeout=_PATIENCE_SECONDS):
                self._has_floor.callback(_floor.release)
            return super().respond(state, text, **options)

    @cached_property
    def index(self) -> "Index | None":
        return indexes.load(self._domain)

    @property
    def handed_over(self) -> bool:
        return bool(self._acting and self._acting.handed_over)

    def action(self, name: str) -> "Action | None":
        """No action runs without being looked up here first."""
        if self._acting is None:
            self._has_floor.close()  # an action may wait for the network
            _ = self.index  # a damaged one must stop the turn before the action, not after it
            self._before_acting()
            self._acting = Actions(self._domain)
        return self._acting.by_name.get(name) or super().action(name)
