"""How long messages are kept, and how they are erased."""

import shutil
import time
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import UUID

from django.conf import settings
from django.db import connection
from django.db.models import Count, QuerySet
from django.template.defaultfilters import pluralize
from django.utils import timezone

from intents import history, transactions
from intents.access import Visitor
from intents.models import Change, Conversation, Domain, KeyedRequest, Role, Step, Turn
from intents.services.validation import require_valid

IDLE = timedelta(minutes=30)  # of silence, after which a conversation that is not logged is over
# Erasing cannot be undone, so a slip in the settings has this long to be.
GRACE = timedelta(minutes=10)
_LOST_ANSWERS = timedelta(days=1)
_BATCH = 500  # conversations a call: the sweep comes round often, and no writer may wait long


def configure(domain: Domain, *, by: Visitor, **fields: Any) -> Change | None:
    """Sets `keep_logs` or `log_days`."""
    for name, value in fields.items():
        setattr(domain, name, value)
    require_valid(domain, *fields)
    kept = f"Set the logs to expire after {domain.log_days:,} day{pluralize(domain.log_days)}"
    summary = kept if "keep_logs" not in fields else f"Turned the logs {'on' if domain.keep_logs else 'off'}"
    return history.save(domain, domain, by=by, summary=summary, role=Role.OWNER)


def workspace(conversation: UUID) -> Path:
    """Holds all that the conversation's file actions wrote."""
    return _workspaces() / str(conversation)


def erase(conversations: QuerySet[Conversation]) -> None:
    """The files go first, so an erasure that is cut short leaves something to erase again."""
    ids = list(conversations.values_list("pk", flat=True)[:_BATCH])
    for id in ids:
        _remove(workspace(id))
    if ids:
        transactions.erase(Conversation.objects.filter(pk__in=ids))


def empty_journal() -> None:
    """SQLite zeroes what it deletes, but its write-ahead log holds earlier copies until it is reused."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
            # No chat is stored while this waits for readers, so it gives up on a long one.
            cursor.execute("PRAGMA busy_timeout = 1000")
            try:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                cursor.execute(f"PRAGMA busy_timeout = {usual}")


def expire() -> None:
    now = timezone.now()
    erase(Conversation.objects.filter(logged=False, last_at__lt=now - IDLE))
    for domain in Domain.objects.only("keep_logs", "log_days"):
        oldest = now - (timedelta(days=domain.log_days) if domain.keep_logs else IDLE)
        old = domain.turns.filter(at__lt=oldest)
        if not old.exists() or _was_just_set(domain, now):
            continue
        erase(domain.conversations.filter(last_at__lt=oldest))
        if domain.keep_logs:
            _shorten(old.filter(conversation__last_at__gte=oldest))
    KeyedRequest.objects.filter(turn=None, busy_until__lt=now - _LOST_ANSWERS).delete()
    _remove_stray_workspaces()


def _was_just_set(domain: Domain, now: datetime) -> bool:
    steps = Step.objects.filter(change__domain=domain, change__at__gt=now - GRACE, table="Domain")
    return any(
        before[0][name] != after[0][name]
        for before, after in steps.values_list("before", "after")
        for name in ("keep_logs", "log_days")
    )


def _shorten(old: QuerySet[Turn]) -> None:
    """A conversation that goes on for months loses its old turns, from the bot's transcript too."""
    ids = set(old.order_by().values_list("conversation", flat=True)[:_BATCH])
    going = dict(
        old.filter(conversation__in=ids).order_by().values_list("conversation").annotate(Count("pk"))
    )
    for conversation in Conversation.objects.filter(pk__in=ids).annotate(stored=Count("turns")):
        lines = 2 * (conversation.stored - going.get(conversation.pk, 0))
        if state := conversation.state:  # there is none after a restart
            state["transcript"] = state["transcript"][-lines:]
        idle = Conversation.objects.filter(pk=conversation.pk, length=conversation.length)
        if idle.update(state=state):
            transactions.erase(old.filter(conversation=conversation))


def _remove_stray_workspaces() -> None:
    """Those of a purged domain, or of a turn that was never stored."""
    settled = time.time() - IDLE.total_seconds()
    folders = [folder for folder in _workspaces().glob("*-*-*-*-*") if _changed_at(folder) < settled]
    for start in range(0, len(folders), _BATCH):
        batch = {UUID(folder.name): folder for folder in folders[start : start + _BATCH]}
        for id in batch.keys() - Conversation.objects.filter(pk__in=batch).values_list("pk", flat=True):
            _remove(batch[id])


def _changed_at(folder: Path) -> float:
    try:
        return folder.stat().st_mtime
    except FileNotFoundError:  # erased just now
        return time.time()


def _remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)


def _workspaces() -> Path:
    return settings.DATA / "workspaces"
