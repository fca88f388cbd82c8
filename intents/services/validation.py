from django.core.exceptions import ValidationError
from django.db.models import Model

from intents.errors import Refused


def require_valid(row: Model, *names: str) -> None:
    """Refuses the first of the named fields that breaks the model's own rules."""
    for field in row._meta.concrete_fields:
        if field.name not in names:
            continue
        label = str(field.verbose_name).capitalize()
        value = getattr(row, field.attname)
        if field.blank and value in field.empty_values:
            continue
        try:
            setattr(row, field.attname, field.clean(value, row))
        except ValidationError as error:
            raise Refused(f"{label}: {error.messages[0]}", field=field.name) from error
        if field.max_length and len(value) > field.max_length:
            message = (
                f"{label} has {len(value):,} characters, over the limit of {field.max_length:,}. Shorten it."
            )
            raise Refused(message, "too-long", field=field.name)
