import secrets
import zoneinfo
from typing import Any, cast

from babel import Locale, UnknownLocaleError
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction
from django.utils import timezone
from django.utils.text import slugify

from engine.dialogue import phrases
from intents import history
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Domain, Membership, Role
from intents.services import encoders, sources, tuning
from intents.services.validation import require_valid


@transaction.atomic
def create(*, name: str, language: str = "en", by: Visitor) -> Domain:
    domain = Domain(name=name, language=language)
    clean(domain, "name", "language")
    domain.slug = _free_slug(domain.name)
    domain.save()
    Membership.objects.create(domain=domain, user=cast(User, by), role=Role.OWNER)
    domain.role = Role.OWNER
    return domain


def update(domain: Domain, *, by: Visitor, **fields: Any) -> Change | None:
    """The slug stays, since scripts and links hold it."""
    indexed_with = domain.language, domain.pretrained
    for name, value in fields.items():
        setattr(domain, name, value)
    clean(domain, *fields)
    with history.record(domain, by=by, summary="Changed the settings") as change:
        change.save(domain)
        if (domain.language, domain.pretrained) != indexed_with:
            sources.queue_reindex(domain, by=by)
    return change.entry


def tune(domain: Domain, *, by: Visitor, **options: Any) -> Change | None:
    """Changes training settings. None puts one back to its default."""
    if options.get("pretrained"):
        encoders.require_installed()
    return update(domain, by=by, training_options=domain.training_options | options)


def delete(domain: Domain, *, by: Visitor) -> Change | None:
    """Hides the domain and keeps all of it, for undo."""
    domain.deleted_at = timezone.now()
    return history.save(domain, domain, by=by, summary=f"Deleted {domain.name}", role=Role.OWNER)


def clean(domain: Domain, *fields: str) -> None:
    domain.name = domain.name.strip()
    require_valid(domain, *fields)
    if "language" in fields:
        try:
            Locale.parse(domain.language.replace("-", "_"))
        except (ValueError, UnknownLocaleError):
            message = f"“{domain.language}” is not a language code. Use one such as en, es or pt-BR."
            raise Refused(message, field="language") from None
    if "time_zone" in fields and domain.time_zone not in zoneinfo.available_timezones():
        message = f"“{domain.time_zone}” is not a time zone. Use one such as UTC or Asia/Kolkata."
        raise Refused(message, field="time_zone")
    if "training_options" in fields:
        domain.training_options = tuning.checked(domain.training_options)
    for key, phrase in domain.phrases if "phrases" in fields else ():
        if key not in phrases.defaults("en"):
            raise Refused(f"There is no built-in phrase “{key}”.", field="phrases")
        if problem := phrases.problem(key, phrase):
            raise Refused(problem, field="phrases")
    for address in domain.hand_over_emails if "hand_over_emails" in fields else ():
        try:
            validate_email(address)
        except ValidationError:
            raise Refused(f"“{address}” is not an e-mail address.", field="hand_over_emails") from None


def _free_slug(name: str) -> str:
    slug = slugify(name)[:60].strip("-") or "domain"
    # "new" is a page's address. A random ending tells nobody how many others chose the name.
    if slug == "new" or Domain.objects.filter(slug=slug).exists():
        return f"{slug}-{secrets.token_hex(3)}"
    return slug
