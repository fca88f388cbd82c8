"""What evaluations answered, and which of them the next one is measured against."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from intents.models import AnswerSheet, Domain
from intents.selectors import versions


def starting_point(domain: Domain) -> AnswerSheet | None:
    """It stays through many rounds of edits, so that small gains add up.

    The latest takes over once a version is published, or once the domain has doubled.
    """
    if not (sheets := list(domain.answer_sheets.defer("answers"))):
        return None
    start, latest, live = sheets[0], sheets[-1], versions.live(domain)
    published = live and live.published_at and live.published_at > latest.at
    return latest if published or latest.size >= 2 * start.size else start


def read(sheet: AnswerSheet | None, intents: Mapping[str, int]) -> list[tuple[str, str, str, int]]:
    """Under the names that `intents` have today. One that is gone gets a name that no intent can have."""
    names = {pk: name for name, pk in intents.items()}

    def named(pk: int) -> str:
        return names.get(pk, f"\0{pk}")

    rows = sheet.answers if sheet else []
    return [(key, named(own), named(guess), fold) for key, own, guess, fold in rows]


def made(domain: Domain, answers: Iterable[Sequence[Any]], intents: Mapping[str, int]) -> AnswerSheet:
    rows = [[key, intents.get(own), intents.get(guess), fold] for key, own, guess, fold in answers]
    return AnswerSheet(domain=domain, answers=rows, size=len(rows))


def keep(sheet: AnswerSheet, start: AnswerSheet | None) -> None:
    """Beside `start`, if that is still of use."""
    sheet.domain.answer_sheets.exclude(pk__in=[start.pk] if start else []).only("pk").delete()
    sheet.save()
