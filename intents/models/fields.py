"""Fields that take any text. PostgreSQL refuses NUL, and no database takes a lone surrogate."""

import re
from typing import TYPE_CHECKING, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models.lookups import IExact, PatternLookup
from pydantic_core import from_json

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_ESCAPED_NUL = re.compile(r"(?<!\\)((?:\\\\)*)\\u0000")


def storable(text: str) -> str:
    """Replaces one character with one, so spans stay in place."""
    return _UNSTORABLE.sub("\ufffd", text)


class StorableEncoder(DjangoJSONEncoder):
    def encode(self, o: Any) -> str:
        self.ensure_ascii = False
        text = storable(super().encode(o))
        return _ESCAPED_NUL.sub("\\1\ufffd", text) if r"\u0000" in text else text


if TYPE_CHECKING:
    Text = models.TextField  # a subclass would lose the stubs' knowledge of `null=True`
else:

    class Text(models.TextField):
        def get_prep_value(self, value: Any) -> Any:
            return storable(value) if isinstance(value, str) else super().get_prep_value(value)

    # Searches skip `get_prep_value` unless told otherwise.
    for _lookup in Text.get_class_lookups().values():
        if issubclass(_lookup, PatternLookup | IExact):
            Text.register_lookup(type(_lookup.__name__, (_lookup,), {"prepare_rhs": True}))


class Json(models.JSONField):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{"blank": True, "encoder": StorableEncoder, **kwargs})

    def from_db_value(self, value: Any, expression: Any, connection: Any) -> Any:
        """Several times as quick as `json.loads`. What it refuses, such as one key's value, is Django's."""
        try:
            return value and from_json(value)
        except (TypeError, ValueError):
            return super().from_db_value(value, expression, connection)
