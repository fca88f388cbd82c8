from intents import history
from intents.access import Visitor
from intents.models import Change
from intents.services import sources


def undo(change: Change, *, by: Visitor) -> Change:
    """`history.undo`, and the jobs that must follow it."""

    def follow(entry: Change) -> None:
        if entry.steps.filter(table__in=["Source", "Domain", "Correction"]).exists():
            sources.queue_reindex(change.domain, by=by)

    return history.undo(change, by=by, then=follow)
