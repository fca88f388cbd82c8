"""Volume, the share understood, and what customers ask most."""

from datetime import date
from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.text import Truncator

from engine.triage.outcomes import Outcome
from intents import access, charts
from intents.models import Domain
from intents.selectors import dashboard, inbox
from intents.services import sorting
from intents.web.inbox import inbox_page
from intents.web.pages import searched

_PERIODS = {"7": 7, "30": 30, "90": 90}
_TOP = 10
_SERIES = {
    Outcome.UNDERSTOOD: ("Understood", "good"),
    Outcome.UNCERTAIN: ("Uncertain", "warn"),
    Outcome.DECLINED: ("Declined", "bad"),
    Outcome.FOLLOW_UP: ("Follow-ups", "muted"),
}


@login_required
def show(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    days = _PERIODS.get(searched(request, "days"), 30)
    figures = dashboard.figures(domain, days)
    why = inbox.reasons(domain)
    current = sorting.refresh(domain, why)
    return inbox_page(
        request,
        domain,
        "inbox/dashboard.html",
        days=days,
        periods=_PERIODS.values(),
        figures=figures,
        ups=figures.thumbs[1],
        downs=figures.thumbs[-1],
        current=current,
        volume=_volume(figures),
        top_intents=_top_intents(domain, figures),
        top_unanswered=_top_unanswered(domain, current, why, figures.days[0]),
    )


def _volume(figures: dashboard.Figures) -> charts.Chart:
    return charts.columns(
        "Messages by day",
        [f"{day.day} {day:%b}" for day in figures.days],
        {
            name: [figures.by_day[day, outcome] for day in figures.days]
            for outcome, (name, _) in _SERIES.items()
        },
        axis="Day",
        tones=[tone for _, tone in _SERIES.values()],
    )


def _top_intents(domain: Domain, figures: dashboard.Figures) -> charts.Chart:
    top, search = dict(figures.intents.most_common(_TOP)), reverse("conversations", args=[domain.slug])
    links = [f"{search}?{urlencode({'q': name})}" for name in top]
    return charts.bars(
        "Top intents", list(top), list(top.values()), axis="Intent", measure="Requests", links=links
    )


def _top_unanswered(
    domain: Domain, current: sorting.Current, why: dict[int, str], since: date
) -> charts.Chart:
    wanted = {id: why[id] for id in dashboard.declined(domain, since) & why.keys()}
    piles = inbox.piles(current.sorting.groups, wanted)
    top = inbox.shown(domain, inbox.largest_first(piles)[:_TOP], wanted, most_wordings=1)
    review = f"{reverse('inbox', args=[domain.slug])}?reason={Outcome.DECLINED}"
    return charts.bars(
        "Top unanswered questions",
        [Truncator(one.wordings[0].utterance.text).chars(80) for one in top],
        [one.pile.size for one in top],
        axis="Still in the inbox",
        measure="Times asked",
        links=[f"{review}#pile-{one.id}" for one in top],
    )
