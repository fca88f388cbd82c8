"""From a filled `reference_text` back to a wording with placeholders. The writer checks itself with this."""

from collections.abc import Container, Iterator

import regex

from engine.corpus import Pairs, Span
from engine.text import placeholders

STUDIO = "x_studio"  # the key of all that the format has no place for
STUDIO_FORMAT = 1

_BRACED = regex.compile(r"\{([^{}\n]+)\}")


def unfill(text: str, spans: tuple[Span, ...], declared: Container[str]) -> tuple[str, Pairs]:
    """The wording, and the sample that each placeholder had."""
    pieces: list[str] = []
    samples: dict[str, str] = {}
    position = 0
    for span in spans:
        pieces += _literal(text[position : span.start], declared), f"{{{span.slot}}}"
        samples.setdefault(span.slot, text[span.start : span.end])
        position = span.end
    pieces.append(_literal(text[position:], declared))
    return "".join(pieces), tuple(samples.items())


def _literal(text: str, declared: Container[str]) -> str:
    return "".join(_escaped(text, declared)) if "{" in text or "}" in text else text


def _escaped(text: str, declared: Container[str]) -> Iterator[str]:
    """Whoever types a declared slot's name in braces means its placeholder."""
    for index, piece in enumerate(_BRACED.split(text)):
        if index % 2 == 0:
            yield placeholders.escape(piece)
        else:
            yield f"{{{piece}}}" if piece in declared else f"{{{{{piece}}}}}"
