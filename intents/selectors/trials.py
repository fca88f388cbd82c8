"""How versions did on today's tests, and what one fixed and broke against another."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from engine.results import Json
from engine.testing import chance
from intents.models import Domain, Failure, ModelVersion, Trial

DOCUMENTS_ONLY = 0  # stands for a version's number while the domain has none


def number_of(version: ModelVersion | None) -> int:
    return version.number if version else DOCUMENTS_ONLY


def current(domain: Domain, fingerprint: str) -> dict[int, Trial]:
    """By version number. A trial on other tests, documents or settings says nothing about today."""
    found = domain.trials.filter(fingerprint=fingerprint).select_related("version")
    return {number_of(trial.version): trial for trial in found.defer("version__manifest")}


@dataclass(frozen=True)
class Comparison:
    trial: Trial
    against: Trial | None

    @property
    def broken_tests(self) -> QuerySet[Failure]:
        return _failed(self.trial, self.against, also=False)

    @property
    def fixed_tests(self) -> QuerySet[Failure]:
        """As the other version failed them."""
        return _failed(self.against, self.trial, also=False)

    @property
    def failing_tests(self) -> QuerySet[Failure]:
        """Those that failed before as well; with nothing to compare with, all that fail."""
        return _failed(self.trial, self.against, also=True) if self.against else self.trial.failures.all()

    @cached_property
    def broke(self) -> int:
        return self.broken_tests.count()

    @property
    def failing(self) -> int:
        return self.trial.failed - self.broke

    @property
    def fixed(self) -> int:
        return self.against.failed - self.failing if self.against else 0

    @property
    def same(self) -> int:
        return self.trial.tests - self.fixed - self.broke

    @property
    def verdict(self) -> chance.Verdict:
        return chance.verdict(self.fixed, self.broke)

    def to_json(self) -> Json:
        against = number_of(self.against.version) if self.against else None
        return {"against": against, "fixed": self.fixed, "broke": self.broke, "same": self.same}


def _failed(trial: Trial | None, other: Trial | None, *, also: bool) -> QuerySet[Failure]:
    if not (trial and other):
        return Failure.objects.none()
    twin = Exists(other.failures.filter(of_turn=OuterRef("of_turn"), row=OuterRef("row")))
    return trial.failures.filter(twin if also else ~twin)
