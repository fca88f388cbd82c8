"""A number as its spreadsheet shows it: 15%, $1,250.50 or 00123."""

import decimal
import re
from functools import lru_cache
from typing import NamedTuple

from engine.corpus import base_language

# The formats that a workbook uses by number, without spelling them out.
BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%"}
BUILT_IN |= {"37": "#,##0", "38": "#,##0", "39": "#,##0.00", "40": "#,##0.00"}

_PIECE = re.compile(
    r"""
    "(?P<quoted>[^"]*)" | \\(?P<escaped>.) | \[\$(?P<currency>[^\]-]*)[^\]]*\]
    | \[(?:[A-Za-z]{3,7}\ ?\d*)\] | [_*].  # a colour, or padding
    | (?P<digits>(?:[#0]+,)*[#0]+(?:\.[#0]+)?) | (?P<percent>%)
    | (?P<other>[A-Za-z?.,@/\[]) | (?P<plain>.)
    """,
    re.VERBOSE,
)
_LONGEST = 255  # as in Excel


class _Format(NamedTuple):
    before: str
    digits: str
    after: str
    scale: int


def shown(number: float, code: str, language: str) -> str | None:
    """None for a format of another kind, such as fractions, exponents or conditions."""
    from babel import Locale, localedata
    from babel.numbers import format_decimal

    if not (found := _parse(code)):
        return None
    exact = decimal.Decimal(f"{number:.15g}") * found.scale
    if not exact.is_finite() or abs(exact) >= 10**15:
        return None
    names = (language.replace("-", "_"), base_language(language), "en")
    with decimal.localcontext(rounding=decimal.ROUND_HALF_UP, prec=2 * _LONGEST):
        locale = Locale.parse(next(filter(localedata.exists, names)))
        digits = format_decimal(abs(exact), found.digits, locale=locale)
    return f"{'-' * (number < 0)}{found.before}{digits}{found.after}".strip()


@lru_cache(256)
def _parse(code: str) -> _Format | None:
    """Of the part for positive numbers. It must have just one run of digits."""
    texts, digits, scale = [""], "", 1
    for piece in _PIECE.finditer(code[:_LONGEST]):
        if piece["plain"] == ";":
            break
        if piece["other"] or (piece["digits"] and digits):
            return None
        if piece["digits"]:
            digits = piece["digits"]
            texts.append("")
        elif piece.lastgroup:
            texts[-1] += piece[piece.lastgroup]
            scale = 100 if piece["percent"] else scale
    return _Format(texts[0].lstrip(), digits, texts[1], scale) if digits else None
