"""How one corpus differs from another. Nothing in a corpus has an id, so things are matched by words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from engine.corpus import Corpus, Intent, Utterance

_NAME, _TEXT = attrgetter("name"), attrgetter("text")


class Edit(NamedTuple):
    """Of an intent's own settings, a slot, an utterance, a reply, a slot type, or the corpus's settings."""

    old: Any  # None: it was added
    new: Any  # None: it was deleted
    moved_from: "str | None" = None  # an utterance's earlier intent; "" for out of scope


class Differences(NamedTuple):
    intents: dict[str, list[Edit]]  # by the later name; "" holds the out-of-scope examples
    general: list[Edit]


def between(old: Corpus, new: Corpus) -> Differences:
    before, after = (_intents(corpus) for corpus in (old, new))
    for earlier, later in _renamed(before, after):
        before[later] = before.pop(earlier)
    edits = {name: list(_of_intent(before.get(name), after.get(name))) for name in after | before}
    general = list(_matched(old.slot_types, new.slot_types, _NAME))
    settings = [Corpus("", language=corpus.language, behaviour=corpus.behaviour) for corpus in (old, new)]
    if settings[0] != settings[1]:
        general.insert(0, Edit(settings[0], settings[1]))
    return Differences({name: found for name, found in sorted(_with_moves(edits).items()) if found}, general)


def _intents(corpus: Corpus) -> dict[str, Intent]:
    return {intent.name: intent for intent in (*corpus.intents, Intent("", utterances=corpus.out_of_scope))}


def _renamed(before: dict[str, Intent], after: dict[str, Intent]) -> list[tuple[str, str]]:
    """An intent that is gone and a new one are the same if each has mostly the other's utterances."""
    gone = {
        one.text: name for name in sorted(before.keys() - after.keys()) for one in before[name].utterances
    }
    found = {}
    for name in sorted(after.keys() - before.keys()):
        origins = Counter(gone[one.text] for one in after[name].utterances if one.text in gone)
        for origin, shared in origins.most_common(1):
            if 2 * shared > max(len(before[origin].utterances), len(after[name].utterances)):
                found[origin] = name
    return list(found.items())


def _of_intent(old: Intent | None, new: Intent | None) -> Iterator[Edit]:
    own = [intent and replace(intent, slots=(), utterances=(), replies=()) for intent in (old, new)]
    if own[0] != own[1]:
        yield Edit(own[0], own[1])
    old, new = old or Intent(""), new or Intent("")
    yield from _matched(old.slots, new.slots, _NAME)
    yield from _matched(old.replies, new.replies, _TEXT)
    yield from _matched(old.utterances, new.utterances, _TEXT)


def _matched(old: Sequence[Any], new: Sequence[Any], key: Callable[[Any], str]) -> Iterable[Edit]:
    """Equal things cancel out, whatever their order. Of the rest, two with one key are one that changed."""
    if old == new:
        return []
    balance = Counter(new)
    balance.subtract(Counter(old))
    gone = defaultdict(list)
    for one in (-balance).elements():
        gone[key(one)].append(one)
    edits = [Edit(gone[key(one)].pop() if gone.get(key(one)) else None, one) for one in balance.elements()]
    return [*edits, *(Edit(one, None) for left in gone.values() for one in left)]


def _with_moves(edits: dict[str, list[Edit]]) -> dict[str, list[Edit]]:
    """An utterance that left one intent and came to another is listed once, where it came."""
    left = {
        edit.old.text: (name, place)
        for name, found in edits.items()
        for place, edit in enumerate(found)
        if edit.new is None and isinstance(edit.old, Utterance)
    }
    taken = set()
    for found in edits.values():
        for place, edit in enumerate(found):
            if (
                edit.old is None
                and isinstance(edit.new, Utterance)
                and (origin := left.pop(edit.new.text, None))
            ):
                taken.add(origin)
                found[place] = Edit(edits[origin[0]][origin[1]].old, edit.new, origin[0])
    return {
        name: [edit for place, edit in enumerate(found) if (name, place) not in taken]
        for name, found in edits.items()
    }
