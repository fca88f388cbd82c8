"""An author's own slot types. Slots refer to them by name."""

from collections.abc import Iterable
from typing import Any

import regex

from engine import corpus
from engine.text import tokens
from engine.values import patterns
from intents import history
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Change, Domain, Slot, SlotType
from intents.services import wording

PATTERN_CHARACTERS = 1_000
MOST_VALUES = 100_000

_CELL = regex.compile(r'\s*(?:"(?P<cell>[^"]*)"\s*(?=[,，]|$)|(?P<cell>[^,，]+))')


def add(domain: Domain, *, name: str, by: Visitor) -> SlotType:
    slot_type = SlotType(domain=domain, name=_name(name))
    history.save(domain, slot_type, by=by, summary=f"Added the slot type {slot_type}")
    return slot_type


def update(slot_type: SlotType, *, by: Visitor, **fields: Any) -> Change | None:
    """Slots follow a new name."""
    old = slot_type.name
    clean = {"name": _name, "pattern": _pattern, "closed": bool}
    for field, value in fields.items():
        setattr(slot_type, field, clean[field](value))
    new = slot_type.name
    summary = f"Renamed the slot type {old} to {new}" if new != old else f"Changed the slot type {new}"
    with history.record(slot_type.domain, by=by, summary=summary) as change:
        change.save(slot_type)
        _retype(change, slot_type.domain, old, new)
    return change.entry


def delete(slot_type: SlotType, *, by: Visitor) -> Change | None:
    """Its slots become plain text."""
    with history.record(slot_type.domain, by=by, summary=f"Deleted the slot type {slot_type}") as change:
        _retype(change, slot_type.domain, slot_type.name, corpus.TEXT)
        change.delete(slot_type)
    return change.entry


def add_values(slot_type: SlotType, *, lines: str, by: Visitor) -> Change | None:
    """One a line, followed by its synonyms. A value that the list has gains the synonyms that it lacks."""
    rows = [row for line in lines.splitlines() if (row := cells(line))]
    if not rows:
        raise Refused("Type a value, then press Enter.", "empty")
    values = {tokens.fold(name): (name, synonyms) for name, synonyms in slot_type.values}
    for typed, *more in rows:
        name, synonyms = values.get(tokens.fold(typed), (typed, []))
        values[tokens.fold(typed)] = (name, [*synonyms, *more])
    what = wording.quoted(rows[0][0]) if len(rows) == 1 else f"{len(rows):,} values"
    touched = {tokens.fold(row[0]) for row in rows}
    return _write(slot_type, values.values(), touched, by=by, summary=f"Added {what} to {slot_type}")


def edit_value(
    slot_type: SlotType, value: str, *, name: str, synonyms: list[str], by: Visitor
) -> Change | None:
    name = wording.name(name)
    values = [(name, synonyms) if other == value else (other, said) for other, said in slot_type.values]
    summary = f"Changed {wording.quoted(value)} in {slot_type}"
    return _write(slot_type, values, {tokens.fold(name)}, by=by, summary=summary)


def delete_value(slot_type: SlotType, value: str, *, by: Visitor) -> Change | None:
    values = [(name, synonyms) for name, synonyms in slot_type.values if name != value]
    return _write(
        slot_type, values, set(), by=by, summary=f"Deleted {wording.quoted(value)} from {slot_type}"
    )


def cells(line: str) -> list[str]:
    """Split at tabs, as a spreadsheet copies them, or else at commas outside double quotes."""
    found = line.split("\t") if "\t" in line else [match["cell"] for match in _CELL.finditer(line)]
    return [wording.name(cell) for cell in found if cell.strip()]


def as_line(words: Iterable[str]) -> str:
    """What `cells` reads back."""
    return ", ".join(f'"{word}"' if regex.search("[,，]", word) else word for word in words)


def _write(
    slot_type: SlotType,
    values: Iterable[tuple[str, list[str]]],
    touched: set[str],
    *,
    by: Visitor,
    summary: str,
) -> Change | None:
    """No word of a `touched` value may mean another too. A clash from an import blocks nothing else."""
    meanings: dict[str, tuple[int, str]] = {}
    slot_type.values = []
    for number, (name, synonyms) in enumerate(values):
        words: dict[str, str] = {}
        for word in (name, *synonyms):
            words.setdefault(tokens.fold(word), word)
        for folded, word in words.items():
            owner, other = meanings.setdefault(folded, (number, name))
            if owner != number and {tokens.fold(name), tokens.fold(other)} & touched:
                both = f"{wording.quoted(other)} and {wording.quoted(name)}"
                raise Conflict(
                    f"{wording.quoted(word)} would mean both {both}. Keep it for one.", "ambiguous"
                )
        slot_type.values.append([name, list(words.values())[1:]])
    if len(slot_type.values) > MOST_VALUES:
        raise Refused(f"A list can have at most {MOST_VALUES:,} values.", "too-many")
    return history.save(slot_type.domain, slot_type, by=by, summary=summary)


def _retype(change: history.Recorder, domain: Domain, old: str, new: str) -> None:
    slots = list(Slot.objects.filter(intent__domain=domain, type=old)) if old != new else []
    for slot in slots:
        slot.type = new
    change.save_all(slots)


def _name(typed: str) -> str:
    name = wording.name(typed)
    if name.lower() in (*corpus.BUILT_IN_TYPES, "text"):
        raise Conflict(f"{wording.quoted(name)} is a built-in type. Choose another name.", "name-taken")
    return name


def _pattern(typed: str) -> str:
    if not typed.strip():
        return ""
    pattern = wording.checked(typed, what="A pattern", limit=PATTERN_CHARACTERS)
    if fault := patterns.fault(pattern):
        raise Refused("The pattern {}. {}".format(*fault), "invalid-pattern")
    if (compiled := patterns.compiled(pattern)) and patterns.is_slow(compiled, pattern):
        cause = "The pattern takes too long on some messages."
        raise Refused(f"{cause} Avoid a repeat inside a repeat, as in (a+)+.", "slow-pattern")
    return pattern
