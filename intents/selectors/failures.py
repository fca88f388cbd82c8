"""Failed tests in words: what was expected, what came, and where to put it right."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pydantic import TypeAdapter

from engine.corpus import Pairs
from engine.testing.judging import Expected, Outcome, expected_of, holds
from intents.models import Domain, Failure, SavedTurn, Utterance
from intents.selectors import tests

_OUTCOME = TypeAdapter(Outcome)


@dataclass(frozen=True)
class Failed:
    key: str  # unique on a page
    turn: SavedTurn | None
    utterance: Utterance | None
    expected: str
    got: str
    details: list[str]
    intent: tuple[int, str] | None  # the expected one's id and name
    mistaken_for: tuple[int, str] | None
    must_decline: bool
    source: int | None


def described(domain: Domain, failures: Iterable[Failure]) -> list[Failed]:
    """In a constant number of queries. A test that is gone meanwhile is left out."""
    if not (failures := list(failures)):
        return []
    turns = domain.saved_turns.select_related("conversation").in_bulk([f.row for f in failures if f.of_turn])
    utterances = tests.utterances(domain).in_bulk([f.row for f in failures if not f.of_turn])
    intents = {name: (pk, name) for pk, name in domain.intents.values_list("pk", "name")}
    sources = tests.source_names(domain)
    found = []
    for failure in failures:
        turn, utterance = (
            (turns.get(failure.row), None) if failure.of_turn else (None, utterances.get(failure.row))
        )
        expected = turn.expected if turn else utterance and expected_of(*tests.labelled(utterance))
        if not expected:
            continue
        outcome = _OUTCOME.validate_python(failure.outcome)
        details = list(_details(expected, outcome, sources))
        if expected.intent and expected.intent not in intents:
            details.insert(0, f"There is no intent named {expected.intent} any more.")
        found.append(
            Failed(
                f"{'turn' if turn else 'utterance'}-{failure.row}",
                turn,
                utterance,
                expected=_wanted(expected, sources),
                got=_got(outcome, sources),
                details=details,
                intent=intents.get(expected.intent),
                mistaken_for=intents.get(outcome.intent) if outcome.intent != expected.intent else None,
                must_decline=expected.kind == SavedTurn.Kind.FALLBACK,
                source=int(expected.source) if expected.source in sources else None,
            )
        )
    return found


def _wanted(expected: Expected, sources: Mapping[str, str]) -> str:
    if expected.intent:
        return expected.intent
    if expected.source:
        return _passage(expected.source, sources)
    return _kind(expected.kind) if expected.kind else "as expected"


def _got(outcome: Outcome, sources: Mapping[str, str]) -> str:
    guess = f"{outcome.guess} {outcome.confidence:.0%}"
    if outcome.intent:
        return guess if outcome.intent == outcome.guess else outcome.intent
    if outcome.kind == "document":
        return _passage(outcome.sources[0], sources)
    has_guess = round(outcome.confidence, 2) > 0
    return f"{_kind(outcome.kind)} (best guess {guess})" if has_guess else _kind(outcome.kind)


def _details(expected: Expected, outcome: Outcome, sources: Mapping[str, str]) -> Iterator[str]:
    """Only what the two short forms do not tell. A wrong intent explains all the rest."""
    if "intent" in outcome.faults or ("kind" in outcome.faults and not expected.intent):
        return
    if "kind" in outcome.faults:
        yield f"It answered with {_kind(outcome.kind)}, not {_kind(expected.kind)}."
    if "slots" in outcome.faults:
        yield f"It found {_slots(outcome.slots)}. Expected: {_slots(expected.slots)}."
    if "source" in outcome.faults and expected.intent:
        yield f"It did not show {_passage(expected.source, sources)}."
    if "words" in outcome.faults:
        lacking = ", ".join(f"“{words}”" for words in expected.words if not holds(outcome.reply, words))
        yield f"The reply lacks {lacking}. It reads: “{outcome.reply}”"


def _kind(kind: str) -> str:
    return SavedTurn.Kind(kind).label.lower()


def _passage(source: str, sources: Mapping[str, str]) -> str:
    return f"a passage of {sources.get(source, 'a deleted document')}"


def _slots(slots: Pairs) -> str:
    return ", ".join(f"{name} = {value}" for name, value in slots) or "no slots"
