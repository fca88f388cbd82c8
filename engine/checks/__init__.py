"""What is wrong or missing in a corpus. Only what would make its file invalid is an error."""

from collections.abc import Collection

from engine.checks import likeness, names, references, replies, sizes, slots, tags, utterances
from engine.checks.finding import Check, Finding
from engine.corpus import Corpus

__all__ = ["CHECKS", "Finding", "run"]

CHECKS: tuple[Check, ...] = tuple(
    member
    for family in (names, sizes, utterances, likeness, slots, tags, replies, references)
    for member in vars(family).values()
    if isinstance(member, Check)
)


def run(
    corpus: Corpus, *, collections: Collection[str] | None = None, actions: Collection[str] | None = None
) -> list[Finding]:
    """Errors come first. `collections` and `actions` name the host's own; None if they are unknown."""
    findings = [finding for check in CHECKS for finding in check(corpus)]
    if collections is not None:
        findings += references.missing_collections(corpus, collections)
    if actions is not None:
        findings += references.missing_actions(corpus, actions)
    return sorted(findings, key=lambda finding: finding.severity != "error")
