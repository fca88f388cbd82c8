"""What was renamed since a version was trained, as the history tells it."""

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


def since(version: ModelVersion | None) -> Renames:
    if version is None:
        return Renames([], [])
    domain = version.domain
    steps = Step.objects.filter(
        change__domain=domain, change__gt=version.last_change, table__in=["Intent", "Slot"]
    )
    then: dict[str, dict[int, str | None]] = {"Intent": {}, "Slot": {}}  # None: it was made later
    for table, before, after in steps.order_by("pk").values_list("table", "before", "after").iterator(20):
        for values in before:
            then[table].setdefault(values["id"], values["name"])
        for values in after:
            then[table].setdefault(values["id"], None)

    def changed(table: str, rows: Any) -> list[Any]:
        return [(*now, old) for pk, *now in rows if (old := then[table].get(pk)) and old != now[-1]]

    slots = Slot.objects.filter(intent__domain=domain).values_list("pk", "intent__name", "name")
    return Renames(changed("Intent", domain.intents.values_list("pk", "name")), changed("Slot", slots))
