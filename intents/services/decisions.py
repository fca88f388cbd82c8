"""Takes messages out of the inbox, as part of a change, so that undoing the change brings them back."""

from collections.abc import Sequence

from intents import history, transactions
from intents.models import Decision, Domain
from intents.selectors import inbox


def settle(change: history.Recorder, domain: Domain, turns: Sequence[int]) -> int:
    """How many of the turns were still waiting. If none was, nothing is recorded."""
    waiting = inbox.waiting(domain)
    if not any(waiting.filter(pk__in=ids).exists() for ids in transactions.batches(turns)):
        return 0
    change.save(decision := Decision(domain=domain))
    return sum(waiting.filter(pk__in=ids).update(decision=decision) for ids in change.batches(turns))
