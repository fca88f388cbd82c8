"""Every write to a `Row` goes through `record()`, which keeps the rows before and after, for `undo()`.

A change of many rows commits in chunks, between which others may write. Until its last chunk it is busy:
Train and Export wait for it, and if it fails, or its process dies, it is taken back.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from django.db import InterfaceError, OperationalError

from intents import reverting
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Domain, Role, Row
from intents.recorder import Recorder as Recorder
from intents.recorder import TakenOver
from intents.selectors import jobs


@contextmanager
def record(
    domain: Domain, *, by: Visitor | None, summary: str, role: Role = Role.EDITOR
) -> Iterator[Recorder]:
    """One change, which is made whole or not at all. `role` is what it takes to undo it."""
    with resume(Change(domain=domain, by_id=by.pk if by else None, summary=summary, role=role)) as recorder:
        yield recorder


def save(domain: Domain, row: Row, *, by: Visitor, summary: str, role: Role = Role.EDITOR) -> Change | None:
    """A change of that one row. None if the row is as it was."""
    with record(domain, by=by, summary=summary, role=role) as recorder:
        recorder.save(row)
    return recorder.entry


def delete(domain: Domain, row: Row, *, by: Visitor, summary: str) -> Change | None:
    """A change that deletes that one row, with all that it owns."""
    with record(domain, by=by, summary=summary) as recorder:
        recorder.delete(row)
    return recorder.entry


@contextmanager
def resume(change: Change) -> Iterator[Recorder]:
    """As `record`, under a change that is given."""
    try:
        with Recorder(change).chunk(last=True) as recorder:
            yield recorder
    except Exception as error:
        with suppress(OperationalError, InterfaceError):  # the sweep tries again
            if change.busy_at and not take_back(change):
                message = "This stopped part-way, because its rows were edited meanwhile. See the History."
                raise Conflict(message, "later-work") from error
        raise


def undo(change: Change, *, by: Visitor | None, then: Callable[[Change], None] = lambda _: None) -> Change:
    """Puts the rows back, as a change of its own. Conflict, and no effect, if later work depends on them.

    `then` is given that change, and commits with its last rows.
    """
    entry = Change(
        domain=change.domain,
        by_id=by.pk if by else None,
        summary=f"Undid: {change.summary}",
        role=change.role,
        undoes=change,
    )
    with resume(entry) as recorder:
        if jobs.busy_changes(change.domain).filter(pk=change.pk).exists():
            raise Conflict("This is still being saved. Undo it once it is done.", "still-saving")
        if Change.objects.filter(undoes=change).exists():
            raise Conflict("This was already undone.", "already-undone")
        reverting.revert(change, recorder)
        if not entry.pk:  # all of its rows were back already
            entry.save()
        then(entry)
    return entry


def take_back(change: Change, before_commit: Callable[[], None] = lambda: None) -> bool:
    """Ends a change that cannot go on, by putting its rows back. False if later work keeps some of them."""
    recorder = Recorder(change, before_commit, taking_back=True)
    stored = Change.objects.filter(pk=change.pk)
    try:
        with recorder.chunk(last=True):
            reverting.revert(change, recorder)
            stored.update(
                summary=f"Stopped, with no effect: {change.summary}", needs_training=False, undoes=None
            )
    except TakenOver:
        pass
    except Conflict:
        with suppress(TakenOver), recorder.chunk(last=True):
            stored.update(summary=f"Stopped part-way: {change.summary}", undoes=None)
        return False
    return True
