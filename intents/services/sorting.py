"""Keeps the inbox's piles up to date. A page sorts a few messages itself, and a worker sorts many."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from engine.errors import BundleError
from intents.models import Domain, Job, Sorting
from intents.selectors import inbox, versions
from intents.services import chat, jobs

QUICK_MESSAGES = 300
MOST_MESSAGES = 100_000
REST = timedelta(minutes=1)  # before a worker sorts again, so that the list holds still
LONG_REST = timedelta(minutes=10)  # when some will be left out again anyway


class Current(NamedTuple):
    sorting: Sorting
    unsorted: int = 0  # waiting messages that it lacks
    job: Job | None = None  # that is to replace it, or that failed to


def run(domain: Domain) -> Sorting:
    from engine.triage import sorting

    version, bot = versions.newest(domain), None
    with suppress(BundleError):  # the words alone still group them
        bot = chat.bot(domain, version) if version else None
    rows = inbox.waiting(domain).order_by("-pk").values_list("pk", "text", "disliked", "intent")
    messages = [
        sorting.Message(pk, text, intent if disliked else "")
        for pk, text, disliked, intent in rows[:MOST_MESSAGES]
    ]
    groups, lessons = sorting.sort(messages, bot)
    taken = sum(len(wording.ids) for group in groups for wording in group.wordings)
    stored = Sorting(
        domain=domain,
        version_number=version.number if version else None,
        groups=groups,
        lessons=lessons,
        is_partial=taken < len(messages) or taken == MOST_MESSAGES,
    )
    with domain.locked():
        stored.save()
    return stored


def refresh(domain: Domain, waiting: Collection[int]) -> Current:
    """`waiting` holds the ids of the turns that wait now."""
    sorting, version = inbox.last_sorting(domain) or Sorting(domain=domain), versions.newest(domain)
    known = {id for _, _, wordings in sorting.groups for ids, _ in wordings for id in ids}
    unsorted = sum(id not in known for id in waiting)
    is_spent = not any(id in waiting for _, _, wordings in sorting.lessons for id in wordings[0][0])
    is_outdated = sorting.version_number != (version.number if version else None)
    if not waiting or not (unsorted or is_spent or is_outdated):
        return Current(sorting)
    if len(waiting) <= QUICK_MESSAGES:
        return Current(run(domain))
    rested = timezone.now() - (LONG_REST if sorting.is_partial else REST)
    if not (is_spent or is_outdated) and sorting.at > rested:
        return Current(sorting, unsorted)
    return Current(sorting, unsorted, jobs.renew(domain, Job.Kind.SORT, rest=REST))
