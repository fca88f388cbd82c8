"""A domain's tests: its saved conversations and its test-only utterances."""

import hashlib
from typing import NamedTuple

from django.db.models import Count, QuerySet

from engine import corpus
from intents.models import Domain, SavedConversation, SavedTurn, Slot, SourceIndex, Utterance, Webhook


class Question(NamedTuple):
    text: str
    source: str | None  # as a passage names it; None: any document will do
    words: tuple[str, ...]


def questions(domain: Domain) -> list[Question]:
    """The saved turns that a document must answer."""
    rows = domain.saved_turns.filter(kind=SavedTurn.Kind.DOCUMENT).values_list("text", "source", "words")
    return [Question(text, str(source) if source else None, tuple(words)) for text, source, words in rows]


def utterances(domain: Domain) -> QuerySet[Utterance]:
    return domain.utterances.filter(test_only=True).select_related("intent")


def labelled(row: Utterance) -> tuple[str | None, corpus.Utterance]:
    spans = tuple(corpus.Span(*span) for span in row.spans)
    return row.intent.name if row.intent else None, corpus.Utterance(row.text, spans, row.previous_intent)


def conversations(domain: Domain) -> QuerySet[SavedConversation]:
    """The newest first, each with its `length`."""
    return domain.saved_conversations.annotate(length=Count("turns")).order_by("-pk")


def source_names(domain: Domain) -> dict[str, str]:
    """By id, as a passage gives it."""
    return {
        str(row.pk): row.name
        for row in domain.sources.only("domain", "title", "found_title", "filename", "url")
    }


def fingerprint(domain: Domain) -> str:
    """Of all that a version's results depend on, besides the version. Empty while there are no tests."""
    tests = [list(rows.values_list("pk", "version")) for rows in (utterances(domain), domain.saved_turns)]
    if not any(tests):
        return ""
    named = (
        domain.intents.all(),
        Slot.objects.filter(intent__domain=domain),
        Webhook.objects.filter(domain=domain),
    )
    names = [list(rows.order_by("pk").values_list("pk", "name")) for rows in named]
    index = SourceIndex.objects.filter(domain=domain).values_list("archive", flat=True).first()
    return hashlib.sha256(ascii((tests, names, index, domain.behaviour)).encode()).hexdigest()
