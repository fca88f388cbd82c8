from intents.models import Domain, ModelVersion


def newest(domain: Domain) -> ModelVersion | None:
    return domain.versions.first()


def live(domain: Domain) -> ModelVersion | None:
    return domain.versions.filter(live=True).first()


def numbered(domain: Domain, number: int) -> ModelVersion | None:
    return domain.versions.filter(number=number).first()


def changes_since(domain: Domain, version: ModelVersion | None) -> int:
    """How many corpus changes the version lacks. A change and its undo cancel out."""
    later = domain.changes.filter(needs_training=True, pk__gt=version.last_change if version else 0)
    standing: set[int] = set()
    for change, undoes in later.order_by("pk").values_list("pk", "undoes"):
        if undoes in standing:
            standing.remove(undoes)
        else:
            standing.add(change)
    return len(standing)
