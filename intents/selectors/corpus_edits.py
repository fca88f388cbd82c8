"""The differences between two corpora, in the words that the history uses."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict, is_dataclass
from typing import Any

from django.utils.text import capfirst

from engine import corpus
from engine.differences import Edit
from intents.selectors import diffs

OUT_OF_SCOPE = "Out of scope"

_NOUNS: dict[type | str, tuple[str, str]] = {
    corpus.Intent: ("intent", "intents"),
    corpus.Slot: ("slot", "slots"),
    corpus.Utterance: ("utterance", "utterances"),
    "test": ("test-only utterance", "test-only utterances"),
    corpus.Reply: ("reply", "replies"),
    corpus.SlotType: ("slot type", "slot types"),
    corpus.Corpus: ("set of settings", "sets of settings"),
}


def totals(edits: Iterable[Edit]) -> list[str]:
    """Such as "12 utterances added"."""
    counts = Counter((_kind(edit), _verb(edit)) for edit in edits)
    ordered = sorted(counts.items(), key=lambda entry: (list(_NOUNS).index(entry[0][0]), entry[0][1]))
    return [f"{count:,} {_NOUNS[kind][count != 1]} {verb.lower()}" for (kind, verb), count in ordered]


def row(edit: Edit) -> diffs.RowDiff:
    latest = edit.new or edit.old
    fields = []
    if edit.old and edit.new:
        old, new = _fields(edit.old), _fields(edit.new)
        fields = [
            (capfirst(name.replace("_", " ")), diffs.between(old[name], new[name]))
            for name in new
            if old[name] != new[name]
        ]
    is_general = isinstance(latest, corpus.Corpus)
    return diffs.RowDiff(
        verb=_verb(edit),
        noun="settings" if is_general else _NOUNS[_kind(edit)][0],
        title="" if is_general else getattr(latest, "name", None) or _fields(latest)["text"],
        place="" if edit.moved_from is None else f"from {edit.moved_from or OUT_OF_SCOPE.lower()}",
        fields=fields,
    )


def _kind(edit: Edit) -> type | str:
    """A test is set apart, since it cannot be why a version answers differently."""
    sides = [side for side in (edit.old, edit.new) if side]
    return "test" if all(getattr(side, "test_only", False) for side in sides) else type(sides[0])


def _verb(edit: Edit) -> str:
    if edit.moved_from is not None:
        return "Moved"
    return "Changed" if edit.old and edit.new else "Added" if edit.new else "Deleted"


def _fields(thing: Any) -> dict[str, str]:
    values = asdict(thing)
    if isinstance(thing, corpus.Utterance):
        spans = [tuple(span.values()) for span in values.pop("spans")]
        values["text"] = diffs.tagged({"text": thing.text, "spans": spans})
    elif isinstance(thing, corpus.SlotType):
        values["values"] = [[value.name, list(value.synonyms)] for value in thing.values]
    for name in [name for name in values if is_dataclass(getattr(thing, name))]:
        prefix = "" if name == "behaviour" else f"{name}_"
        values |= {prefix + inner: value for inner, value in values.pop(name).items()}
    return {name: diffs.readable(_listed(value)) for name, value in values.items()}


def _listed(value: Any) -> Any:
    return [_listed(one) for one in value] if isinstance(value, tuple | list) else value
