"""Rasa's spelling of what a button means: `/book{"city": "Oslo"}`."""

import re
from typing import NamedTuple

import orjson

_PAYLOAD = re.compile(r"/([^{]+?)(?:@[0-9.]+)?(\{.*)?", re.DOTALL)


class Payload(NamedTuple):
    intent: str
    entities: dict[str, str | int | float]  # of a list, the first


def read(text: str) -> Payload | None:
    """As in Rasa, the intent stands even if its entities are broken."""
    if not (match := _PAYLOAD.fullmatch(text.strip())):
        return None
    braces = match[2] or ""
    try:
        stated = orjson.loads(braces[: braces.rfind("}") + 1])
    except orjson.JSONDecodeError:
        stated = {}
    firsts = {name: one[0] if isinstance(one, list) and one else one for name, one in stated.items()}
    return Payload(
        match[1].strip(),
        {
            name: str(value).lower() if isinstance(value, bool) else value
            for name, value in firsts.items()
            if isinstance(value, str | int | float) and str(value).strip()
        },
    )
