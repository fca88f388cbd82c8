"""The log, as authors may read it. What is not logged is in none of these."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Min, Q, QuerySet

from intents.models import Conversation, Domain, Turn
from intents.selectors.search import containing

# What `only` may be, with its label.
KINDS = {"person": "Asked for a person", "disliked": "With a thumb down", "missed": "With a missed message"}


class Listed(NamedTuple):
    conversation: Conversation
    turn: int  # the first that matches the search, or else its first
    text: str
    dislikes: int


def logged(domain: Domain) -> QuerySet[Conversation]:
    return domain.conversations.filter(logged=True) if domain.keep_logs else Conversation.objects.none()


def wanting_a_person(domain: Domain) -> int:
    # As a comparison, for SQLite to use the index.
    return logged(domain).filter(wants_person__in=[True]).count()


def found(domain: Domain, *, words: str = "", channel: str = "", only: str = "") -> QuerySet[Conversation]:
    """Those that wait for a person first, and then the latest."""
    rows = logged(domain).order_by("-wants_person", "-last_at")
    if channel in Conversation.Channel.values:
        rows = rows.filter(channel=channel)
    if only == "person":
        rows = rows.filter(Q(wants_person=True) | Q(handed_over_at__isnull=False))
    elif only in KINDS:
        flagged = domain.turns.filter(flagged=True)
        turns = flagged.filter(disliked=True) if only == "disliked" else flagged.exclude(outcome="understood")
        rows = rows.filter(pk__in=turns.values("conversation"))
    with suppress(ValueError):
        return rows.filter(pk=UUID(words))
    return rows.filter(pk__in=domain.turns.filter(_matching(words)).values("conversation")) if words else rows


def listed(conversations: Sequence[Conversation], words: str) -> list[Listed]:
    """One without a turn yet is left out."""
    summaries = (
        Turn.objects.filter(conversation__in=conversations)
        .order_by()
        .values_list("conversation")
        .annotate(
            first=Min("pk"), match=Min("pk", filter=_matching(words)), down=Count("pk", filter=Q(thumb=-1))
        )
    )
    known = {id: (match or first, down) for id, first, match, down in summaries}
    texts = dict(Turn.objects.filter(pk__in=[turn for turn, _ in known.values()]).values_list("pk", "text"))
    return [
        Listed(one, known[one.pk][0], texts.get(known[one.pk][0], ""), known[one.pk][1])
        for one in conversations
        if one.pk in known
    ]


def _matching(words: str) -> Q:
    return containing("text", words) | Q(intent=words)
