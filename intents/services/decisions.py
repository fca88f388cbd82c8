"""Takes messages out of the inbox, as part of a change, so that undoing the change brings them back."""

from collections.abc import Sequence

from intents import history
from intents.models import Decision, Domain
from intents.selectors import inbox


def settle(change: history.Recorder, domain: Domain, turns: Sequence[int]) -> int:
    """How many of the turns were still waiting. If none was, nothing is recorded."""
    batches = [inbox.waiting(domain).filter(pk__in=ids) for ids in history.batches(turns)]
    if not any(batch.exists() for batch in batches):
        return 0
    change.save(decision := Decision(domain=domain))
    return sum(batch.update(decision=decision) for batch in batches)
