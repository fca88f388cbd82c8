"""What the checks find in a domain. They read the whole corpus, so a result is kept until the next change."""

from django.core.cache import cache

from engine import checks
from intents.models import Domain
from intents.selectors import corpus

# Above this, the checks run only when someone opens their page.
QUICK_UTTERANCES = 5_000


def of(domain: Domain) -> list[checks.Finding]:
    key, collections = _key(domain), corpus.collections(domain)
    kept = cache.get(key)
    if kept is None or kept[0] != collections:
        kept = (collections, checks.run(corpus.load(domain), collections=collections))
        cache.set(key, kept, timeout=3600)
    return kept[1]


def if_quick(domain: Domain) -> list[checks.Finding] | None:
    quick = _key(domain) in cache or not domain.utterances.order_by()[QUICK_UTTERANCES:].exists()
    return of(domain) if quick else None


def revision(domain: Domain) -> str:
    """Differs after every write, and after every chunk of an import."""
    change = domain.changes.first()
    return f"{change.at.timestamp()}-{change.pk}-{change.steps.count()}" if change else ""


def _key(domain: Domain) -> str:
    return f"findings:{domain.pk}:{revision(domain)}"
