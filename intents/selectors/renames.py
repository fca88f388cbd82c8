"""What was renamed since a version was trained, as the history tells it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.testing.names import Names
from intents.models import ModelVersion, Slot, Step


class Renames(NamedTuple):
    intents: list[tuple[str, str]]  # (now, then)
    slots: list[tuple[str, str, str]]  # (its intent's name now, now, then)

    @property
    def names(self) -> Names:
        return Names(
            {then: now for now, then in self.intents},
            {(intent, then): now for intent, now, then in self.slots},
        )


class _First(NamedTuple):
    """A row as the history first shows it after the training."""

    name: str
    made_later: bool


def since(version: ModelVersion | None) -> Renames:
    if version is None:
        return Renames([], [])
    domain = version.domain
    steps = Step.objects.filter(
        change__domain=domain, change__gt=version.last_change, table__in=["Intent", "Slot"]
    )
    first: dict[str, dict[int, _First]] = {"Intent": {}, "Slot": {}}
    for table, before, after in steps.order_by("pk").values_list("table", "before", "after").iterator(20):
        for rows, made_later in ((before, False), (after, True)):
            for values in rows:
                first[table].setdefault(values["id"], _First(values["name"], made_later))
    slots = Slot.objects.filter(intent__domain=domain).values_list("pk", "intent__name", "name")
    return Renames(
        _changed(first["Intent"], domain.intents.values_list("pk", "name")), _changed(first["Slot"], slots)
    )


def _changed(first: dict[int, _First], rows: Iterable[tuple[Any, ...]]) -> list[Any]:
    """A row that was made later, as by a restore, stands for its first name unless an older row does."""
    found: dict[tuple[str, ...], list[str]] = {}
    named = [(first.get(pk, _First(now[-1], False)), now) for pk, *now in rows]
    for then, now in sorted(named, key=lambda pair: pair[0].made_later):
        found.setdefault((*now[:-1], then.name), now)
    return [(*now, then[-1]) for then, now in found.items() if then[-1] != now[-1]]
