"""What a domain's sources need someone to look at."""

from collections.abc import Iterator, Sequence

from django.db.models import Q

from engine.checks import Finding
from engine.checks.finding import quote
from engine.documents import figures
from intents.models import Domain, Reply, Source


def of(domain: Domain) -> list[Finding]:
    troubled = domain.sources.filter(Q(state=Source.State.FAILED) | ~Q(retired=[]) | ~Q(set_aside=[]))
    sources = list(troubled.defer("previous", "uncorrected"))
    replies = _with_figures(domain) if any(source.retired for source in sources) else []
    return [finding for source in sources for finding in _findings(source, replies)]


def outdated_replies(source: Source) -> list[tuple[Reply, figures.Retired]]:
    """The replies that still quote a figure which the source has stopped saying."""
    return _outdated(source, _with_figures(source.domain) if source.retired else [])


def _with_figures(domain: Domain) -> list[Reply]:
    replies = Reply.objects.filter(intent__domain=domain, text__regex=r"\d")
    return list(replies.select_related("intent").only("text", "intent__name"))


def _outdated(source: Source, replies: Sequence[Reply]) -> list[tuple[Reply, figures.Retired]]:
    if not (source.retired and replies):
        return []
    gone = [figures.Retired(*entry) for entry in source.retired]
    wordings = [reply.text for reply in replies]
    found = figures.quoting(wordings, gone, text=source.markdown, language=source.domain.language)
    return [(replies[place], entry) for place, entry in found]


def _findings(source: Source, replies: Sequence[Reply]) -> Iterator[Finding]:
    name = quote(source.name)

    def about_source(check: str, message: str, fix: str, about: str) -> Finding:
        return Finding(check, "warning", None, "sources", message, fix, about, (("source", str(source.pk)),))

    if source.state == Source.State.FAILED:
        effect = "still answers from its last good text" if source.markdown else "cannot answer from it"
        yield about_source(
            "failing-source", f"{name} could not be read, so the bot {effect}.", source.error, ""
        )
    if source.set_aside:
        message = f"{name} changed where you had corrected it, and the bot now uses its new words."
        fix = "Open it to see the corrections, and make again those that still hold."
        yield about_source("correction-set-aside", message, fix, source.set_aside[-1])
    for reply, entry in _outdated(source, replies):
        says = f"now says {quote(entry.now)}" if entry.now else f"no longer says {quote(entry.was)}"
        message = f"The reply {quote(reply.text)} still quotes {entry.figure}, but {name} {says}."
        fix = "Bring the reply up to date, and train again."
        yield Finding("outdated-figure", "warning", reply.intent.name, "replies", message, fix, reply.text)
