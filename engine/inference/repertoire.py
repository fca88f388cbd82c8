"""One intent's wordings, and which of them suit a request."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.corpus import Intent, Reply
from engine.inference import frames, wordings
from engine.inference.frames import Frame
from engine.inference.grammar import Grammar
from engine.text import placeholders


class Situation(NamedTuple):
    """All that the wordings' conditions can ask about."""

    conditions: frozenset[tuple[str, str]]
    previous_intent: str | None
    failed: bool


class Repertoire:
    def __init__(self, intent: Intent, vocabulary: Mapping[str, int]) -> None:
        self.intent = intent
        self._vocabulary = vocabulary
        self._conditions = {pair for reply in intent.replies for pair in frames.folded(reply.conditions)}
        self._previous = {reply.previous_intent for reply in intent.replies}
        self.tiers = lru_cache(64)(self._tiers)
        self._grammar = lru_cache(64)(self._grammar_of)
        self.frame = lru_cache(256)(self._frame)
        self.authored = lru_cache(256)(self._authored)

    def situation(self, values: Mapping[str, str], previous_intent: str | None, failed: bool) -> Situation:
        conditions = frames.folded(tuple(values.items())) & self._conditions
        return Situation(conditions, previous_intent if previous_intent in self._previous else None, failed)

    def _authored(self, situation: Situation, filled: frozenset[str]) -> list[Reply]:
        """The wordings that can be filled, from the most specific tier that has any; those that say most."""
        for tier in self.tiers(situation):
            if fillable := [(reply, slots) for reply, slots in tier if slots <= filled]:
                most = max(len(slots) for _, slots in fillable)
                return sorted(
                    (r for r, slots in fillable if len(slots) == most), key=lambda reply: -reply.count
                )
        return []

    def _frame(self, situation: Situation, filled: frozenset[str]) -> Frame:
        """A value that picks the wording ("kidsallowed is no") is said only if such a wording says it."""
        conditioned = {slot for slot, _ in situation.conditions}
        sayable = {
            slot
            for number, tier in enumerate(self.tiers(situation))
            for _, slots in tier
            for slot in slots
            if number == 0 or slot not in conditioned
        }
        return Frame(filled & sayable, situation.conditions, situation.failed)

    def grammars(self, situation: Situation) -> Iterator[Grammar]:
        """In the order to try them: each tier's, then one that may string wordings together as sentences."""
        tiers = range(len(self.tiers(situation)))
        yield from (self._grammar(situation, tier, False) for tier in tiers)
        yield from (self._grammar(situation, tier, True) for tier in tiers[-1:])

    def _grammar_of(self, situation: Situation, tier: int, full_stops: bool) -> Grammar:
        allowed = {wordings.circumstances(reply) for reply, _ in self.tiers(situation)[tier]}
        found = [wording for wording in self._learnt if wordings.circumstances(wording.reply) in allowed]
        return Grammar(list(map(wordings.with_full_stop, found)) if full_stops else found, self._vocabulary)

    @cached_property
    def _learnt(self) -> list[wordings.Tokenised]:
        return [w for w in wordings.of_intent(self.intent) if all(t in self._vocabulary for t in w.tokens)]

    def _tiers(self, situation: Situation) -> Sequence[list[tuple[Reply, frozenset[str]]]]:
        """The wordings whose conditions hold: first only the most specific, then all of them."""
        same_outcome = [
            reply
            for reply in self.intent.replies
            if reply.text.strip()
            and frames.is_failure(reply.outcome) == situation.failed
            and frames.folded(reply.conditions) <= situation.conditions
        ]
        # An imported corpus may give every wording a previous intent; then any of them beats silence.
        suited = [
            r for r in same_outcome if r.previous_intent in (None, situation.previous_intent)
        ] or same_outcome
        if not suited:
            return []
        most = max(map(_specificity, suited))
        tiers = [[reply for reply in suited if _specificity(reply) == most], suited]
        return [
            [(reply, frozenset(placeholders.names(reply.text))) for reply in tier]
            for tier in tiers[: 1 if len(tiers[0]) == len(suited) else 2]
        ]


def _specificity(reply: Reply) -> tuple[int, bool]:
    return len(reply.conditions), reply.previous_intent is not None
