"""What all readers share: collecting intents, keeping to the limits and filling the receipt."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import PurePath

from engine import limits
from engine.corpus import Corpus, Intent, Reply, Slot, Span, Utterance
from engine.errors import FormatError
from engine.formats.file import File
from engine.formats.receipt import Problem, Receipt
from engine.text import placeholders


def identity(reply: Reply) -> tuple[object, ...]:
    """Equal for replies that merge into one with a count."""
    return reply.text, frozenset(reply.conditions), reply.previous_intent, reply.outcome, reply.buttons


def name_fault(name: str, *, is_slot: bool = False) -> str | None:
    """Why this cannot name an intent, a slot type or a slot, if it cannot."""
    if not name.strip():
        return "The name is empty."
    if len(name) > limits.NAME_CHARACTERS:
        return f"The name is longer than the limit of {limits.NAME_CHARACTERS} characters."
    if is_slot and ("{" in name or "}" in name or "\n" in name):
        return "The name has a brace or a line break, so no reply could use it."
    return None


@dataclass(slots=True)
class Draft:
    """An intent while it is being read."""

    settings: Intent  # all but its slots, utterances and replies
    exact: bool | None = None  # None: yes, if it has replies and none says or depends on a slot
    slots: dict[str, Slot] = field(default_factory=dict)
    undeclared: frozenset[str] = frozenset()  # names to leave undeclared, such as an action's results
    utterances: list[Utterance] = field(default_factory=list)
    replies: dict[object, Reply] = field(default_factory=dict)

    def finish(self) -> Intent:
        replies = tuple(self.replies.values())
        exact = self.exact
        if exact is None:
            exact = bool(replies) and not any(placeholders.names(r.text) or r.conditions for r in replies)
        slots, utterances = tuple(self.slots.values()), tuple(self.utterances)
        return replace(self.settings, slots=slots, utterances=utterances, replies=replies, exact=exact)


class Builder:
    """Methods that take `where` put a bad record in the receipt. Only a limit on counts raises."""

    def __init__(self, file: File, format_name: str) -> None:
        self.settings = Corpus(PurePath(file.name).stem[: limits.NAME_CHARACTERS])  # all but its records
        self.drafts: dict[str, Draft] = {}
        self.declares_slots = False  # whether the format does, so that a missing one is worth reporting
        self._file = file
        self._format_name = format_name
        self._out_of_scope: list[Utterance] = []
        self._utterances = 0
        self._skipped: list[Problem] = []
        self._altered: list[Problem] = []

    def skip(self, where: str, why: str) -> None:
        self._skipped.append(Problem(where, why))
        if len(self._skipped) > limits.UTTERANCES:
            raise self._past_limit(limits.UTTERANCES, "bad records")

    def alter(self, where: str, why: str) -> None:
        self._altered.append(Problem(where, why))

    def intent(self, name: str, where: str) -> Draft | None:
        """The intent of that name, made on first mention. None if the name is unusable."""
        if draft := self.drafts.get(name):
            return draft
        if fault := name_fault(name):
            self.skip(where, f"{fault} Give the intent a short name.")
            return None
        if len(self.drafts) == limits.INTENTS:
            raise self._past_limit(limits.INTENTS, "intents")
        draft = self.drafts[name] = Draft(Intent(name))
        return draft

    def add_slot(self, draft: Draft, slot: Slot, where: str) -> None:
        if fault := name_fault(slot.name, is_slot=True):
            self.skip(where, f"{fault} Rename the slot.")
        elif slot.name in draft.slots:
            self.skip(where, f"Slot {slot.name!r} is declared twice. Remove or rename one.")
        else:
            draft.slots[slot.name] = slot

    def add_utterance(self, draft: Draft | None, utterance: Utterance, where: str) -> None:
        """Without a draft, it is an out-of-scope example. Its spans may come in any order."""
        text = utterance.text
        if not text or text.isspace():
            self.skip(where, "The utterance is empty. Write what a person would say, or remove it.")
        elif len(text) > limits.UTTERANCE_CHARACTERS:
            self.skip(where, _too_long("utterance", text, limits.UTTERANCE_CHARACTERS))
        else:
            if utterance.spans:
                utterance = self._with_sound_spans(draft, utterance, where)
            (draft.utterances if draft else self._out_of_scope).append(utterance)
            self._utterances += 1
            if self._utterances > limits.UTTERANCES:
                raise self._past_limit(limits.UTTERANCES, "utterances")

    def add_reply(self, draft: Draft, reply: Reply, where: str, *, merge: bool = True) -> None:
        if len(reply.text) > limits.REPLY_CHARACTERS:
            self.skip(where, _too_long("reply", reply.text, limits.REPLY_CHARACTERS))
            return
        key = identity(reply) if merge else object()
        if twin := draft.replies.get(key):
            draft.replies[key] = replace(twin, count=twin.count + reply.count)
        else:
            draft.replies[key] = reply
            self._declare(draft, (*placeholders.names(reply.text), *dict(reply.conditions)), where)

    def finish(self) -> tuple[Corpus, Receipt]:
        if self._skipped and not (self._utterances or self.drafts):
            first = self._skipped[0]
            raise FormatError(
                f"{self._file.name} has no usable record. The first fault is at {first.where}: {first.why}",
                code="nothing-usable",
            )
        intents = tuple(draft.finish() for draft in self.drafts.values())
        receipt = Receipt(
            format=self._format_name,
            intents=len(intents),
            utterances=self._utterances,
            replies=sum(len(intent.replies) for intent in intents),
            skipped=tuple(self._skipped),
            altered=(*self._file.altered, *self._altered),
        )
        return replace(self.settings, intents=intents, out_of_scope=tuple(self._out_of_scope)), receipt

    def _with_sound_spans(self, draft: Draft | None, utterance: Utterance, where: str) -> Utterance:
        position, length = 0, len(utterance.text)
        for span in utterance.spans:
            if not (position <= span.start < span.end <= length and draft and span.slot in draft.slots):
                break
            position = span.end
        else:
            return utterance
        spans = self._innermost(utterance, where)
        if draft:
            self._declare(draft, (span.slot for span in spans), where)
        return replace(utterance, spans=spans)

    def _innermost(self, utterance: Utterance, where: str) -> tuple[Span, ...]:
        length = len(utterance.text)
        kept: list[Span] = []
        for span in sorted(utterance.spans, key=lambda span: (span.end, -span.start)):
            if fault := name_fault(span.slot, is_slot=True):
                self.skip(where, f"A slot was left out. {fault} Rename the slot.")
            elif not 0 <= span.start < span.end <= length:
                self.skip(
                    where,
                    f"Slot {span.slot!r} runs from {span.start} to {span.end}, but the utterance has "
                    f"{length} characters, so it was kept without that slot. "
                    "Set 'start' before 'end', both inside the text, counting characters, not bytes.",
                )
            elif kept and span.start < kept[-1].end:
                self.alter(
                    where,
                    f"Slot {span.slot!r} overlaps slot {kept[-1].slot!r}, and only the latter was kept. "
                    "Mark each word for one slot at most.",
                )
            else:
                kept.append(span)
        return tuple(kept)

    def _declare(self, draft: Draft, names: Iterable[str], where: str) -> None:
        for name in names:
            if name not in draft.slots and name not in draft.undeclared:
                self.add_slot(draft, Slot(name), where)
                if self.declares_slots and name in draft.slots:
                    self.alter(
                        where,
                        f"Slot {name!r} is used but not declared, and was added as optional text. "
                        "List it under the intent's slots.",
                    )

    def _past_limit(self, limit: int, things: str) -> FormatError:
        return FormatError(
            f"{self._file.name} has more than the limit of {limit:,} {things}. Split it into domains.",
            code="too-many",
        )


def _too_long(thing: str, text: str, limit: int) -> str:
    return f"The {thing} has {len(text):,} characters, more than the limit of {limit:,}. Shorten it."
