from intents.models import Domain, ModelVersion


def newest(domain: Domain) -> ModelVersion | None:
    return domain.versions.first()


def live(domain: Domain) -> ModelVersion | None:
    return domain.versions.filter(live=True).first()


def numbered(domain: Domain, number: int) -> ModelVersion | None:
    return domain.versions.filter(number=number).first()


def before_live(domain: Domain) -> ModelVersion | None:
    """The one to roll back to."""
    return domain.versions.filter(live=False).exclude(published_at=None).order_by("-published_at").first()


def yardstick(version: ModelVersion) -> ModelVersion | None:
    """What a version is measured against: the live one, and for that the one that it replaced."""
    return before_live(version.domain) if version.live else live(version.domain)


def changes_since(domain: Domain, version: ModelVersion | None) -> int:
    """How many corpus changes the version lacks."""
    return changes_after(domain, version.last_change if version else 0)


def changes_after(domain: Domain, last_change: int) -> int:
    """Those that need training. A change and its undo cancel out."""
    later = domain.changes.filter(needs_training=True, pk__gt=last_change)
    standing: set[int] = set()
    for change, undoes in later.order_by("pk").values_list("pk", "undoes"):
        if undoes in standing:
            standing.remove(undoes)
        else:
            standing.add(change)
    return len(standing)
