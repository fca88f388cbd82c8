"""Find and replace, in utterances, replies and slots' questions. Preview and change share one plan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import regex
from django.db.models import QuerySet

from engine import limits
from engine.corpus import Span
from engine.text import placeholders, tokens
from intents import history, tables, transactions
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Change, Domain, Reply, Slot, Utterance
from intents.selectors import search
from intents.services import spans, wording
from intents.tables import Values

# Where to replace, with the table, the field and its limit.
PLACES: dict[str, tuple[Any, str, int]] = {
    "utterances": (Utterance, "text", limits.UTTERANCE_CHARACTERS),
    "replies": (Reply, "text", limits.REPLY_CHARACTERS),
    "questions": (Slot, "prompt", limits.REPLY_CHARACTERS),
}


class Edit(NamedTuple):
    place: str
    pk: int
    intent: int | None
    old: str
    new: str

    @property
    def fault(self) -> str:
        """Why it is skipped, if it is."""
        if not self.new:
            return "it would be empty"
        return "it would be too long" if len(self.new) > PLACES[self.place][2] else ""


@dataclass(frozen=True)
class Replacement:
    """The words are plain text, never a pattern."""

    filter: search.Filter
    new: str
    match_case: bool = False
    inside_words: bool = False
    place: str = ""  # one of PLACES, or all

    @cached_property
    def _pattern(self) -> "regex.Pattern[str]":
        words, letter = self.filter.words, tokens.WORD_CHARACTER
        pattern = regex.escape(words)
        if not self.inside_words:
            opens, closes = (regex.match(letter, edge, regex.V1) for edge in (words[0], words[-1]))
            pattern = f"(?<!{letter})" * bool(opens) + pattern + f"(?!{letter})" * bool(closes)
        if not self.new:
            # A word that is removed takes one of its spaces along.
            pattern = rf"(?<!\S){pattern} |{pattern}"
        return regex.compile(pattern, regex.V1 | (0 if self.match_case else regex.IGNORECASE))

    def in_text(self, text: str) -> str:
        new, found = self._pattern.subn(lambda _: self.new, text)
        return new.strip() if found else text

    def in_wording(self, text: str) -> str:
        """Placeholders are names, not words, so they stay. The new text may bring one."""
        parts = placeholders.parts(text)
        plain = [part.text if part.is_placeholder else placeholders.escape(part.text) for part in parts]
        written = [
            f"{{{old}}}" if part.is_placeholder else self._pattern.sub(lambda _: self.new, old)
            for part, old in zip(parts, plain, strict=True)
        ]
        same = all(part.is_placeholder or a == b for part, a, b in zip(parts, plain, written, strict=True))
        return text if same else "".join(written).strip()

    def moved(self, text: str, marked: list[Span]) -> list[Span]:
        """Exactly, unless a match crosses a span's edge. Then its words are followed, as in any rewording."""
        matches = [match.span() for match in self._pattern.finditer(text)]
        raw = self._pattern.sub(lambda _: self.new, text)
        edges = [edge for span in marked for edge in (span.start, span.end)]
        if any(start < edge < end for start, end in matches for edge in edges):
            return spans.follow(text, raw.strip(), marked)

        def shifted(edge: int) -> int:
            grown = sum(len(self.new) - (end - start) for start, end in matches if end <= edge)
            return edge + grown - (len(raw) - len(raw.lstrip()))

        places = [(shifted(span.start), shifted(span.end), span.slot) for span in marked]
        whole = [(spans.whole_words(raw.strip(), a, b), slot) for a, b, slot in places if a < b]
        return spans.laid_over([], [Span(*words, slot) for words, slot in whole if words])


def plan(domain: Domain, replacement: Replacement, utterances: Sequence[int] | None = None) -> list[Edit]:
    """`utterances` are the ids of those to look at, if they are known."""
    if not replacement.filter.words:
        return []
    if utterances is None:
        utterances = search.stored_utterances(domain, replacement.filter)
    edits = []
    for place, rows in _candidates(domain, replacement, utterances):
        rewrite = replacement.in_text if place == "utterances" else replacement.in_wording
        for pk, intent, old in rows.values_list("pk", "intent", PLACES[place][1]):
            if (new := rewrite(old)) != old:
                edits.append(Edit(place, pk, intent, old, new))
    return edits


def apply(domain: Domain, replacement: Replacement, *, previewed: int, by: Visitor) -> Change | None:
    """`previewed` is how many texts the author saw would change. Nothing is done to any other number."""
    old, new = wording.quoted(replacement.filter.words), wording.quoted(replacement.new)
    what = f"Replaced {old} with {new}" if replacement.new else f"Removed {old}"
    summary = f"{what} in {previewed:,} text{'s' * (previewed != 1)}"
    edits = [edit for edit in plan(domain, replacement) if not edit.fault]
    if not edits:
        raise Refused("There is nothing to replace.", "no-match")
    if len(edits) != previewed:
        raise Conflict("The matches have changed. Reload the page and look again.", "selection-changed")
    with history.record(domain, by=by, summary=summary) as change:
        for place, (model, _, _) in PLACES.items():
            planned = {edit.pk: edit for edit in edits if edit.place == place}
            for rows in change.read_ids(model, list(planned)):
                change.update(model, rows, partial(_rewritten, replacement, planned))
    return change.entry


def _rewritten(replacement: Replacement, planned: dict[int, Edit], row: Values) -> Values | None:
    """A text that was edited since the plan was made keeps that edit."""
    edit = planned[row["id"]]
    field = PLACES[edit.place][1]
    if row[field] != edit.old:
        return None
    if marked := row.get("spans"):
        return {field: edit.new, "spans": spans.stored(replacement.moved(edit.old, spans.read(marked)))}
    return {field: edit.new}


def _candidates(
    domain: Domain, replacement: Replacement, utterances: Sequence[int]
) -> Iterator[tuple[str, QuerySet[Any]]]:
    wanted = replacement.filter
    found: list[tuple[str, QuerySet[Any]]] = [
        ("utterances", tables.having(Utterance, ids)) for ids in transactions.batches(sorted(utterances))
    ]
    if not wanted.only_utterances:
        found += [("replies", search.replies(domain, wanted)), ("questions", search.slots(domain, wanted))]
    return ((place, rows) for place, rows in found if replacement.place in ("", place))
