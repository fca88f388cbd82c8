"""Everything that is referred to by name needs a usable name of its own."""

from collections import Counter
from collections.abc import Iterator

from engine.checks.finding import Flaw, check, quote
from engine.corpus import Corpus
from engine.formats.draft import name_fault


def _groups(corpus: Corpus) -> Iterator[tuple[str | None, str, str, list[str]]]:
    """Names that must differ from each other, with their intent, their field and what they name."""
    yield None, "name", "domain", [corpus.name]
    yield None, "intents", "intent", [intent.name for intent in corpus.intents]
    yield None, "slot_types", "slot type", [slot_type.name for slot_type in corpus.slot_types]
    for intent in corpus.intents:
        yield intent.name, "slots", "slot", [slot.name for slot in intent.slots]


def _flaw(intent: str | None, field: str, name: str, message: str, fix: str) -> Flaw:
    if field == "intents":
        intent, field = name, "name"
    return Flaw(intent, field, message, fix, name)


@check("invalid-name", "error")
def invalid_name(corpus: Corpus) -> Iterator[Flaw]:
    for intent, field, thing, names in _groups(corpus):
        for name in names:
            if fault := name_fault(name, is_slot=thing == "slot"):
                message = f"The {thing} {quote(name)} cannot be exported. {fault}"
                yield _flaw(intent, field, name, message, f"Give the {thing} a short, plain name.")


@check("duplicate-name", "error")
def duplicate_name(corpus: Corpus) -> Iterator[Flaw]:
    for intent, field, thing, names in _groups(corpus):
        for name, count in Counter(names).items():
            if count > 1:
                message = f"{count} {thing}s are named {quote(name)}."
                yield _flaw(intent, field, name, message, "Give each a name of its own, or merge them.")
