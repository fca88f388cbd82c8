"""Named contexts, which one intent sets and another needs, as `only_after`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from engine.formats.builder import Builder
from engine.formats.draft import Draft

_MOST_PREDECESSORS = 100  # past this, a context says no more than "the conversation has begun"


def _key(context: str) -> str:
    return context.strip().lower()


class Contexts:
    def __init__(self, builder: Builder) -> None:
        self._builder = builder
        self._needs: list[tuple[Draft, frozenset[str], str]] = []
        self._setters: dict[str, dict[str, Draft]] = defaultdict(dict)
        self._lasting: set[str] = set()

    def sets(self, draft: Draft, context: str, *, lasts: bool = False) -> None:
        """One that `lasts` outlives the next turn, so the intents that need it may follow each other."""
        self._setters[_key(context)][draft.settings.name] = draft
        if lasts:
            self._lasting.add(_key(context))

    def needs(self, draft: Draft, contexts: Iterable[str], where: str) -> None:
        if names := frozenset(_key(context) for context in contexts if context.strip()):
            self._needs.append((draft, names, where))

    def link(self) -> None:
        users: dict[str, set[str]] = defaultdict(set)
        for draft, contexts, _ in self._needs:
            for context in contexts:
                users[context].add(draft.settings.name)
        before = {context: self._before(context, names) for context, names in users.items()}
        for draft, contexts, where in self._needs:
            if draft.is_fallback:
                continue
            known = [before[context] for context in contexts if before[context]]
            if known:
                names = set.intersection(*known) or set.union(*known)
                draft.settings = replace(draft.settings, only_after=tuple(sorted(names)))
            else:
                what = (
                    f"It needed the context {', '.join(sorted(contexts))}, which no particular intent opens, "
                    "so it is allowed at any time. Choose the intents that it may follow."
                )
                self._builder.todo(draft, where, what)

    def _before(self, context: str, users: set[str]) -> set[str]:
        """Empty if no message can open the context, as when only an event or code did."""
        setters = {
            name
            for name, draft in self._setters[context].items()
            if draft.can_be_said and not draft.is_fallback
        }
        names = setters | users if context in self._lasting else setters
        if setters <= users or len(names) > _MOST_PREDECESSORS:
            return set()
        return {name for name in names if not self._builder.drafts[name].is_fallback}
