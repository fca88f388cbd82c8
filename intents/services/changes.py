from intents import history
from intents.access import Visitor
from intents.errors import Conflict
from intents.models import Change, Job
from intents.selectors import jobs
from intents.services import sources


def undo(change: Change, *, by: Visitor) -> Change:
    """`history.undo`, and the jobs that must follow it."""
    with change.domain.locked():
        if jobs.active(change.domain, Job.Kind.IMPORT).filter(change=change).exists():
            raise Conflict("This import is still running. Undo it once it is done.", "import-running")
        entry = history.undo(change, by=by)
        if entry.steps.filter(table__in=["Source", "Domain", "Correction"]).exists():
            sources.queue_reindex(change.domain, by=by)
    return entry
