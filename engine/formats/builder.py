"""What all readers share: collecting intents, keeping to the limits and filling the receipt."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath
from unicodedata import normalize

from engine import limits
from engine.corpus import BUILT_IN_TYPES, Corpus, Intent, Reply, Slot, Span, Utterance, base_language
from engine.errors import FormatError
from engine.formats import marks
from engine.formats.draft import Draft, identity, means_out_of_scope, name_fault
from engine.formats.file import File
from engine.formats.held_out import HeldOut, Trained
from engine.formats.marks import Piece
from engine.formats.receipt import Columns, Problem, Receipt, TablePreview, Todo
from engine.formats.slot_types import TypeDraft
from engine.text import placeholders
from engine.values import patterns


class Builder:
    """Methods that take `where` put a bad record in the receipt. Only a limit on counts raises."""

    def __init__(
        self, name: str, language: str | None, columns: Mapping[str, Columns], trained: Trained | None = None
    ) -> None:
        # All but its records.
        self.settings = Corpus(PurePath(name).stem[: limits.NAME_CHARACTERS], language=language or "en")
        self.has_language_hint = bool(language)
        self.language: str | None = None  # as the files state it
        self.columns = columns
        self.drafts: dict[str, Draft] = {}
        self.types: dict[str, TypeDraft] = {}
        self.templates: dict[object, tuple[Draft, list[Piece], str]] = {}  # filled once all is read
        self.tables: list[TablePreview] = []
        self.spare: dict[str, File] = {}  # files in no format, which another may refer to
        self.declares_slots = False  # whether the format does, so that a missing one is worth reporting
        self.held_out = HeldOut(trained)
        self._name = name
        self._lookalikes: dict[str, Draft] = {}
        self._out_of_scope: list[Utterance] = []
        self._utterances = self._replies = 0
        self._skipped: list[Problem] = []
        self._altered: list[Problem] = []
        self._todos: dict[Todo, None] = {}

    @property
    def is_empty(self) -> bool:
        return not (self._utterances or self.drafts or self.types)

    def utterances(self) -> Iterator[tuple[Draft | None, list[Utterance]]]:
        """Each intent's own list, then the out-of-scope examples."""
        yield from ((draft, draft.utterances) for draft in self.drafts.values())
        yield None, self._out_of_scope

    def skip(self, where: str, why: str, *, fault: bool = True) -> None:
        self._skipped.append(Problem(where, why, fault))
        if len(self._skipped) > limits.UTTERANCES:
            raise self._past_limit(limits.UTTERANCES, "bad records")

    def leave(self, where: str, why: str) -> None:
        """Skip a record that is sound, but has no place here."""
        self.skip(where, why, fault=False)

    def leave_wording(self, text: str, where: str, why: str) -> None:
        self.leave(where, f"{why} The wording was: “{text[: limits.REPLY_CHARACTERS]}”")

    def todo(self, draft: Draft | None, where: str, what: str) -> None:
        self._todos[Todo(draft.settings.name if draft and not draft.is_fallback else None, where, what)] = (
            None
        )

    def state_language(self, code: str) -> None:
        """A hint such as pt-BR stands where the file says only Portuguese."""
        language = base_language(normalize("NFKC", code).strip())
        if language.isascii() and language.isalpha() and len(language) in (2, 3) and language != "xx":
            if language != base_language(self.settings.language):
                self.settings = replace(self.settings, language=language)
            self.language = self.settings.language

    def take_file(self, path: str) -> str | None:
        """The text of a file that was given with the rest, found by its last name."""
        last = path.replace("\\", "/").rpartition("/")[2]
        name = next((name for name in self.spare if name.rpartition("/")[2] == last), None)
        return self.spare.pop(name).text if name and last.lower().endswith(".txt") else None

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

    def named(self, name: str, where: str, *, any_case: bool = False) -> Draft | None:
        """As `intent`, but names that look the same are one intent, spelt as it was first."""
        if draft := self.drafts.get(name):
            return draft
        look = " ".join(normalize("NFC", name).split())
        if draft := self._lookalikes.get(look):
            return draft
        typed = normalize("NFKC", look).casefold().removesuffix(".")  # a phone adds a capital and a stop
        if any_case and (draft := self._lookalikes.get(typed)):
            self.alter(where, f"The intent {look!r} was taken for {draft.settings.name!r}, typed otherwise.")
        elif not (draft := self.intent(name.strip(), where)):
            return None
        self._lookalikes[look] = draft
        if any_case:
            self._lookalikes[typed] = draft
        return draft

    def label(self, name: str, where: str, *, any_case: bool = False) -> Draft | None:
        """As `named`, for tools that keep what is out of scope under an intent such as `None`."""
        if draft := self.drafts.get(name):
            return draft
        if draft := self.named(name, where, any_case=any_case):
            draft.is_fallback |= means_out_of_scope(name)
        return draft

    def slot_type(self, name: str, where: str) -> TypeDraft | None:
        if (name := name.strip()) not in self.types:
            if fault := name_fault(name):
                self.skip(where, f"{fault} Give the slot type a short name.")
                return None
            self.types[name] = TypeDraft(name)
        return self.types[name]

    def add_pattern(self, kind: TypeDraft, pattern: str, where: str) -> None:
        """Other tools have dialects of their own, and a pattern that does not compile would stop training."""
        if fault := patterns.fault(pattern.strip()):
            self.skip(where, "The pattern {}. {}".format(*fault))
        else:
            kind.add_pattern(pattern)

    def use_slot(self, draft: Draft, slot: Slot, where: str) -> None:
        """Declare it, unless the intent has it. A bad name is reported with the span that uses it."""
        if slot.name not in draft.slots and not name_fault(slot.name, is_slot=True):
            self.add_slot(draft, slot, where)

    def first_prompt(self, wordings: list[str], where: str) -> str:
        for text in wordings[1:]:
            self.leave_wording(text, where, "A slot has one question, and the first was kept.")
        return wordings[0] if wordings else ""

    def add_fallbacks(self, wordings: list[str], where: str) -> None:
        for text in wordings:
            behaviour = self.settings.behaviour
            if placeholders.names(text) or "fallback" in dict(behaviour.phrases):
                self.leave_wording(text, where, "A bot has one fallback, with no placeholder.")
            else:
                phrases = (*behaviour.phrases, ("fallback", text))
                self.settings = replace(self.settings, behaviour=replace(behaviour, phrases=phrases))
                self.alter(where, f"It became the bot's fallback. The wording is: “{text}”")

    def add_pieces(self, draft: Draft, pieces: list[Piece], where: str) -> None:
        """An example, or a template if it has gaps."""
        if all(piece.text is not None for piece in pieces):
            self.add_example(draft, marks.join(pieces), where)
        elif len(pieces) > limits.UTTERANCE_CHARACTERS:
            self.skip(
                where, f"It has more than the limit of {limits.UTTERANCE_CHARACTERS:,} parts. Shorten it."
            )
        else:
            draft.has_templates = True
            self.templates.setdefault((draft.settings.name, *pieces), (draft, pieces, where))

    def add_example(self, draft: Draft, utterance: Utterance, where: str) -> None:
        """Another tool's utterance: without the spaces around it, and once for each intent."""
        text = utterance.text.strip()
        if text in draft.said:
            self.leave(where, "The intent has this utterance already.")
            return
        if text != utterance.text and text:
            utterance = marks.trimmed(utterance)
        if text and not self.held_out.part(where):  # of two twins, the one for training stays
            draft.said.add(text)
        self.add_utterance(draft, utterance, where)

    def add_wording(self, draft: Draft, reply: Reply, where: str) -> None:
        """Another tool's reply."""
        if not reply.text:
            self.leave(where, "The reply is empty.")
        elif identity(reply) in draft.replies:
            self.leave(where, "The intent has this reply already.")
        else:
            draft.is_foreign = True
            self.add_reply(draft, reply, where)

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
            self.held_out.note(draft, utterance, where)
            self._utterances += 1
            if self._utterances > limits.UTTERANCES:
                raise self._past_limit(limits.UTTERANCES, "utterances")

    def add_reply(self, draft: Draft, reply: Reply, where: str, *, merge: bool = True) -> None:
        if len(reply.text) > limits.REPLY_CHARACTERS:
            self.skip(where, _too_long("reply", reply.text, limits.REPLY_CHARACTERS))
            return
        self._replies += 1
        if self._replies > limits.REPLIES:
            raise self._past_limit(limits.REPLIES, "replies")
        key = identity(reply) if merge else object()
        if twin := draft.replies.get(key):
            draft.replies[key] = replace(twin, count=twin.count + reply.count)
        else:
            draft.replies[key] = reply
            self._declare(draft, (*placeholders.names(reply.text), *dict(reply.conditions)), where)

    def finish(self, format_name: str) -> tuple[Corpus, Receipt]:
        if self._skipped and self.is_empty:
            first = min(self._skipped, key=lambda problem: not problem.fault)
            raise FormatError(
                f"{self._name} has no usable record. The first fault is at {first.where}: {first.why}",
                code="nothing-usable",
            )
        if self.is_empty and format_name != "nlg_intents":
            raise FormatError(f"{self._name} has no intents. Choose a file with intents in it.", code="empty")
        self.held_out.settle(self)
        kept = [utterance for _, own in self.utterances() for utterance in own]
        for draft in self.drafts.values():
            if draft.is_fallback:
                self._dissolve(draft)
            elif draft.is_foreign and (unfilled := draft.unfilled()):
                what = f"Nothing fills {', '.join(unfilled)} in its replies. Mark or require that slot."
                self.todo(draft, f"intent {draft.settings.name!r}", what)
        types = {
            kind.name: kind
            for kind in (*self.settings.slot_types, *(t.finish() for t in self.types.values()))
        }
        known = None if format_name == "nlg_intents" else {*types, *BUILT_IN_TYPES}
        intents = tuple(draft.finish(known) for draft in self.drafts.values() if not draft.is_fallback)
        receipt = Receipt(
            format=format_name,
            intents=len(self.drafts),
            utterances=len(kept),
            replies=sum(len(intent.replies) for intent in intents),
            skipped=tuple(self._skipped),
            altered=tuple(self._altered),
            todos=tuple(self._todos),
            slot_types=len(types),
            language=self.language,
            tables=tuple(self.tables),
            test_only=sum(utterance.test_only for utterance in kept),
            unread=tuple(self.spare),
        )
        outside = tuple(self._out_of_scope)
        return replace(
            self.settings, intents=intents, slot_types=tuple(types.values()), out_of_scope=outside
        ), receipt

    def _dissolve(self, draft: Draft) -> None:
        where = f"intent {draft.settings.name!r}"
        self.alter(where, "It stands for what the bot does not handle, so its examples are out of scope.")
        self._out_of_scope += (replace(utterance, spans=()) for utterance in draft.utterances)
        self.add_fallbacks([reply.text for reply in draft.replies.values()], where)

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
            f"{self._name} has more than the limit of {limit:,} {things}. Split it into domains.",
            code="too-many",
        )


def _too_long(thing: str, text: str, limit: int) -> str:
    return f"The {thing} has {len(text):,} characters, more than the limit of {limit:,}. Shorten it."
