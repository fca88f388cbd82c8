"""Messages into piles that one decision settles, each with a suggested intent and spans."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from engine.results import Guess, Parse
from engine.triage import grouping, likeness, teaching

if TYPE_CHECKING:
    from engine.bot import Bot

MOST_WORDINGS = 10_000  # every pair is compared
MOST_LESSONS = 1_000
SHOWN_WORDINGS = 20  # of a pile; only these get spans
_LEAST_SUGGESTED = 0.1  # of confidence; below it, the best guess is no better than the others


class Message(NamedTuple):
    id: int
    text: str
    wrong: str = ""  # the intent of an answer that got a thumb down


class Wording(NamedTuple):
    ids: list[int]  # of the messages that are worded so, lowest first
    spans: list[tuple[int, int, str]]  # in the first of them, without the spaces around it


class Pile(NamedTuple):
    intent: str | None
    confidence: float
    wordings: list[Wording]


class Sorted(NamedTuple):
    groups: list[Pile]  # largest first
    lessons: list[Pile]  # of one wording each, those that teach most first


@dataclass(slots=True)
class _Said:
    messages: list[Message] = field(default_factory=list)
    parse: Parse | None = None

    @property
    def text(self) -> str:
        return self.messages[0].text.strip()

    @property
    def ranking(self) -> Sequence[Guess]:
        return self.parse.ranking if self.parse else ()

    @property
    def wrong(self) -> set[str]:
        return {message.wrong for message in self.messages if message.wrong}


def sort(messages: Iterable[Message], bot: "Bot | None") -> Sorted:
    """Messages are left out once `MOST_WORDINGS` other wordings have come, so give the newest first."""
    said = _by_wording(messages)
    if not said:
        return Sorted([], [])
    if bot and bot.has_parser:
        for one, parse in zip(said, bot.bundle.parser.parse_many([one.text for one in said]), strict=True):
            one.parse = parse
    vectors = likeness.vectors([one.text for one in said], [one.ranking for one in said])
    neighbours = grouping.Neighbours(vectors, [len(one.messages) for one in said])
    doubts = [1.0 if one.wrong else teaching.doubt(one.ranking) for one in said]
    return Sorted(
        [_pile([said[row] for row in group], bot) for group in neighbours.groups()],
        [
            _pile([said[row]], bot)
            for row in teaching.order(vectors, doubts, neighbours.typicality, MOST_LESSONS)
        ],
    )


def _by_wording(messages: Iterable[Message]) -> list[_Said]:
    said: dict[str, _Said] = {}
    for message in messages:
        key = likeness.wording(message.text)
        if key in said or len(said) < MOST_WORDINGS:
            said.setdefault(key, _Said()).messages.append(message)
    for one in said.values():
        one.messages.sort()
    return list(said.values())


def _pile(members: Sequence[_Said], bot: "Bot | None") -> Pile:
    """Every message votes with its confidences, but not for an intent that got its wording a thumb down."""
    votes: Counter[str] = Counter()
    total = sum(len(one.messages) for one in members)
    for one in members:
        wrong = one.wrong
        shares = {
            g.intent: g.confidence * len(one.messages) / total for g in one.ranking if g.intent not in wrong
        }
        votes.update(shares)
    likely = (vote for vote in votes.most_common(1) if vote[1] >= _LEAST_SUGGESTED)
    intent, confidence = next(likely, (None, 0.0))
    wordings = [
        Wording(
            [message.id for message in one.messages], _spans(one, intent, bot) if at < SHOWN_WORDINGS else []
        )
        for at, one in enumerate(members)
    ]
    return Pile(intent, round(confidence, 3), wordings)


def _spans(said: _Said, intent: str | None, bot: "Bot | None") -> list[tuple[int, int, str]]:
    if not (bot and intent and said.parse and bot.knowledge.intents[intent].slots):
        return []
    parse = said.parse if said.parse.intent == intent else bot.bundle.parser.parse(said.text, intent=intent)
    return sorted((slot.start, slot.end, slot.name) for slot in parse.slots)
