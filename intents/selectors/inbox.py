"""The messages that wait for an author's decision, in the piles into which they were last sorted."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import QuerySet

from engine.corpus import Span, Utterance
from engine.triage.outcomes import Outcome
from intents.models import Domain, Sorting, Turn

DISLIKED = "disliked"
REASONS = {Outcome.DECLINED.value: "Declined", Outcome.UNCERTAIN.value: "Uncertain", DISLIKED: "Thumbed down"}
MOST_COUNTED = 999


class Pile(NamedTuple):
    """An `engine.triage.sorting.Pile`, as it is stored."""

    size: int  # of what is left of it
    intent: str | None
    confidence: float
    wordings: list[tuple[list[int], list[Any]]]


@dataclass(frozen=True)
class Wording:
    ids: list[int]
    utterance: Utterance
    conversation: object

    @property
    def listed(self) -> str:
        return _listed(self.ids)


@dataclass(frozen=True)
class Shown:
    pile: Pile
    wordings: list[Wording]  # never empty
    rest: list[int]  # the turns of the wordings that are not shown
    reasons: list[tuple[str, str]]  # key and label, commonest first
    suggestion: str | None
    reply: str  # what the bot answered to the first wording, unless it declined

    @property
    def id(self) -> int:
        return self.wordings[0].ids[0]

    @property
    def rest_listed(self) -> str:
        return _listed(self.rest)


def waiting(domain: Domain) -> QuerySet[Turn]:
    if not domain.keep_logs:
        return Turn.objects.none()
    return domain.turns.filter(flagged=True).exclude(decision__in=domain.decisions.all()).order_by()


def count(domain: Domain) -> int:
    """It stops at one more than `MOST_COUNTED`."""
    return waiting(domain).values("pk")[: MOST_COUNTED + 1].count()


def reasons(domain: Domain) -> dict[int, str]:
    """Why each waiting turn waits."""
    turns = waiting(domain)
    found = dict(turns.values_list("pk", "outcome"))
    return found | dict.fromkeys(turns.filter(disliked=True).values_list("pk", flat=True), DISLIKED)


def last_sorting(domain: Domain) -> Sorting | None:
    """Shared between requests, so it must not be changed."""
    at = Sorting.objects.filter(domain=domain).values_list("at", flat=True).first()
    return _sorting(domain.pk, at) if at else None


@lru_cache(maxsize=4)
def _sorting(domain: int, at: datetime) -> Sorting | None:
    """Read for each page, its many small lists would keep Python's cycle collector busy."""
    return Sorting.objects.filter(domain=domain).first()


def piles(stored: Sequence[Any], wanted: Container[int]) -> list[Pile]:
    """The stored piles that have wanted turns, in their order."""
    return [
        Pile(size, intent, confidence, wordings)
        for intent, confidence, wordings in stored
        if (size := sum([id in wanted for ids, _ in wordings for id in ids]))
    ]


def largest_first(piles: Sequence[Pile]) -> list[Pile]:
    return sorted(piles, key=lambda pile: -pile.size)


def shown(
    domain: Domain, piles: Sequence[Pile], why: Mapping[int, str], *, most_wordings: int
) -> list[Shown]:
    """With their words, in two queries. `why` has the wanted turns."""
    piles = [pile._replace(wordings=list(_left(pile, why))) for pile in piles]
    firsts = [ids[0] for pile in piles for ids, _ in pile.wordings[:most_wordings]]
    rows = Turn.objects.filter(pk__in=firsts).values_list("pk", "text", "conversation")
    turns = {pk: (text.strip(), conversation) for pk, text, conversation in rows}
    leaders = Turn.objects.in_bulk([pile.wordings[0][0][0] for pile in piles])
    found = []
    for pile in piles:
        wordings = [
            Wording(ids, Utterance(turn[0], tuple(Span(*span) for span in spans)), turn[1])
            for ids, spans in pile.wordings[:most_wordings]
            if (turn := turns.get(ids[0]))
        ]
        if not (wordings and (leader := leaders.get(wordings[0].ids[0]))):
            continue  # erased just now
        counts = Counter(why[id] for ids, _ in pile.wordings for id in ids)
        found.append(
            Shown(
                pile,
                wordings,
                rest=[id for ids, _ in pile.wordings[most_wordings:] for id in ids],
                reasons=[(key, REASONS[key]) for key, _ in counts.most_common()],
                # The thumb may have gone down since the sorting.
                suggestion=None if leader.disliked and leader.intent == pile.intent else pile.intent,
                reply="" if leader.outcome == Outcome.DECLINED else leader.answer["reply"],
            )
        )
    return found


def _left(pile: Pile, wanted: Container[int]) -> Iterator[tuple[list[int], list[Any]]]:
    for ids, spans in pile.wordings:
        if kept := [id for id in ids if id in wanted]:
            yield kept, spans if kept[0] == ids[0] else []  # they fit only the first one's text


def _listed(ids: Sequence[int]) -> str:
    """For a form. A template's `join` would escape each of thousands of numbers."""
    return ",".join(map(str, ids))
