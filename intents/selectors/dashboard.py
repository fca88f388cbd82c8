"""What customers asked over the last days. The authors' test chats are in none of it."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db.models import Count
from django.utils import timezone

from engine.triage.outcomes import Outcome
from intents.models import Domain

REQUESTS = (Outcome.UNDERSTOOD, Outcome.UNCERTAIN, Outcome.DECLINED)


@dataclass
class Figures:
    days: list[date]
    by_day: Counter[tuple[date, str]] = field(default_factory=Counter)  # and outcome
    outcomes: Counter[str] = field(default_factory=Counter)
    intents: Counter[str] = field(default_factory=Counter)  # of requests
    thumbs: Counter[int] = field(default_factory=Counter)

    @property
    def messages(self) -> int:
        return self.outcomes.total()

    @property
    def requests(self) -> int:
        return sum(self.outcomes[outcome] for outcome in REQUESTS)

    @property
    def share_understood(self) -> float | None:
        return self.outcomes[Outcome.UNDERSTOOD] / self.requests if self.requests else None


def figures(domain: Domain, days: int) -> Figures:
    today = timezone.localdate(timezone=ZoneInfo(domain.time_zone))
    found = Figures([today - timedelta(days=back) for back in reversed(range(days))])
    if not domain.keep_logs:
        return found
    turns = domain.turns.filter(counted_on__gte=found.days[0]).order_by()
    # Several small answers: by day and intent at once, there would be nearly a row for each turn.
    for day, outcome, count in turns.values_list("counted_on", "outcome").annotate(n=Count("*")):
        found.by_day[day, outcome] += count
        found.outcomes[outcome] += count
    requests = turns.filter(outcome__in=REQUESTS).exclude(intent="")
    found.intents.update(dict(requests.values_list("intent").annotate(n=Count("*"))))
    found.thumbs.update(dict(turns.exclude(thumb=0).values_list("thumb").annotate(n=Count("*"))))
    return found


def declined(domain: Domain, since: date) -> set[int]:
    """The ids of customers' turns."""
    turns = domain.turns.filter(outcome=Outcome.DECLINED, counted_on__gte=since).order_by()
    return set(turns.values_list("pk", flat=True))
