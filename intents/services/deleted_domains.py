"""A deleted domain is only hidden, until its time is up."""

from contextlib import suppress

from django.core.files.storage import default_storage
from django.utils import timezone

from intents import access, history, transactions
from intents.access import Visitor
from intents.models import Domain, Role, Step
from intents.models.actions import Endpoint
from intents.services import sources


def restore(domain: Domain, *, by: Visitor) -> None:
    domain.deleted_at = None
    with history.record(domain, by=by, summary=f"Restored {domain.name}", role=Role.OWNER) as change:
        change.save(domain)
        sources.queue_reindex(domain, by=by)


def purge() -> None:
    """The files go first, so a purge that is cut short is taken up again."""
    for domain in Domain.objects.filter(deleted_at__lte=timezone.now() - access.RESTORABLE):
        _remove_folder(f"domains/{domain.pk}")
        # An endpoint outlives its webhook, for undo, so only the history knows them all.
        written = Step.objects.filter(change__domain=domain, table="Webhook").values_list("after", flat=True)
        Endpoint.objects.filter(pk__in={values["id"] for rows in written for values in rows}).delete()
        transactions.erase(Domain.objects.filter(pk=domain.pk))


def _remove_folder(name: str) -> None:
    with suppress(FileNotFoundError):
        folders, files = default_storage.listdir(name)
        for folder in folders:
            _remove_folder(f"{name}/{folder}")
        for file in files:
            default_storage.delete(f"{name}/{file}")
        default_storage.delete(name)
