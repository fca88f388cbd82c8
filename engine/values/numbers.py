"""Numbers in digits or words, with the separators and scale words of a language."""

import re
import unicodedata
from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import regex
from babel import Locale
from babel.numbers import get_decimal_symbol
from text_to_num import find_numbers, text2num

from engine.text import tokens
from engine.values.base import Found, ValueType, overlap

_DIGITS = regex.compile(
    rf"""
    (?:(?<![{tokens.WORD_CHARACTER}\#]|\w[-.,:/])|(?<=\b(?i:rs\.?|inr|usd|eur)))  # not B2, ORD-12 or 10:30
    (?P<sign>(?<!\S)[-−])? (?:\p{{Sc}}\ ?)?
    (?P<digits>\d{{1,3}}(?:[\ \u00a0\u202f'’]\d{{3}}(?!\d))+(?:[.,]\d+)? | \d++(?:[.,]\d+)*+ | (?<!\w)\.\d++)
    (?![-:/]\d|@)
    (?P<gap>\ ?)(?P<word>[万萬亿億千百]|[[\p{{L}}\p{{M}}]--{tokens.UNSPACED}]++(?!\d))?
    """,
    regex.VERBOSE | regex.V1,
)
# What text2num lacks.
_SCALES = {
    "dozen": 12,
    "k": 10**3,
    "mn": 10**6,
    "mio": 10**6,
    "bn": 10**9,
    "सौ": 100,
    "हज़ार": 1000,
    "हजार": 1000,
}
_SCALES |= dict.fromkeys(("lakh", "lakhs", "लाख"), 10**5) | dict.fromkeys(("crore", "crores", "करोड़"), 10**7)
_SCALES |= {character: int(unicodedata.numeric(character)) for character in "万萬亿億千百"}
_UNITS = frozenset(
    {"kg", "kgs", "g", "lb", "lbs", "km", "cm", "mm", "ml", "l", "x", "usd", "eur", "inr", "rs"}
)
_HINDI = "शून्य एक दो तीन चार पांच छह सात आठ नौ दस ग्यारह बारह तेरह चौदह पंद्रह सोलह सत्रह अठारह उन्नीस बीस"
_HINDI_VALUES = {word: value for value, word in enumerate(_HINDI.split())} | {"पाँच": 5, "छः": 6}
_HAN_DIGITS = "零〇一二两三四五六七八九十"
_HAN = re.compile(f"[{_HAN_DIGITS}][{_HAN_DIGITS}百千万亿]*")
_SPELLED_LANGUAGES = frozenset({"da", "de", "en", "es", "fr", "it", "nl", "pt"})
_LONGEST = 24  # characters: anything longer is a code, and no JSON reader keeps it whole


class _Word(NamedTuple):
    """A token as text2num reads it."""

    word: str

    def text(self) -> str:
        return self.word

    def nt_separated(self, previous: object) -> bool:
        return False

    def not_a_number_part(self) -> bool:
        return False


class Numbers(ValueType):
    distinct = False

    def __init__(self, locale: Locale) -> None:
        self._language = locale.language
        self._point = get_decimal_symbol(locale)

    def find(self, text: str, today: date) -> list[Found]:
        found = [number for match in _DIGITS.finditer(text) if (number := self._in_digits(match))]
        for word in spelled(text, self._language):
            if any(overlap(word, other) for other in found):
                continue
            match = _DIGITS.match(f"{word.resolved}{text[word.end : word.end + _LONGEST]}")
            if match and (scale := self._scale(match["word"] or "")):
                end = word.end + match.end() - match.end("digits")
                word = Found(word.start, end, _plain(Decimal(str(word.resolved)) * scale))
            found.append(word)
        return sorted(found)

    def example(self, today: date) -> str:
        return "2"

    def _in_digits(self, match: regex.Match[str]) -> Found | None:
        value, word = self._decimal(match["digits"]), match["word"] or ""
        scale = self._scale(word)
        following = match.string[match.end("digits") : match.end("digits") + 1]
        is_code = following.isascii() and following.isalpha() and not scale and word.lower() not in _UNITS
        if value is None or is_code:
            return None
        value *= (scale or 1) * (-1 if match["sign"] else 1)
        return Found(match.start(), match.end() if scale else match.end("digits"), _plain(value))

    def _decimal(self, digits: str) -> Decimal | None:
        """A last mark is the decimal one, unless it sets off three digits as the language groups them."""
        if len(digits) > _LONGEST:
            return None
        marks = re.findall("[.,]", digits)
        groups = re.split("[.,]", re.sub(r"[^\d.,]", "", digits))
        fraction = ""
        if marks and marks.count(marks[-1]) == 1:
            groups_thousands = len(groups[-1]) == 3 and marks[-1] != self._point and groups[0].strip("0")
            if len(marks) > 1 or not groups_thousands:
                fraction = groups.pop()
        if len(groups) > 1 and (len(groups[-1]) != 3 or any(len(group) > 3 for group in groups)):
            return None  # 12.3.2027, 1,2,3
        return Decimal(f"0{''.join(groups)}.{fraction}")

    def _scale(self, word: str) -> int:
        if word and self._language in _SPELLED_LANGUAGES:
            with suppress(ValueError):
                value = text2num(word, self._language)
                return value if value in (100, 10**3, 10**6, 10**9, 10**12) else 0
        return _SCALES.get(word.lower(), 0)


def spelled(text: str, language: str, *, ordinals: bool = False) -> list[Found]:
    """Numbers written in words."""
    if language in ("zh", "ja"):
        return [Found(*match.span(), _han(match[0])) for match in _HAN.finditer(text)]
    places = tokens.offsets(text)
    words = [text[start:end] for start, end in places]
    if language == "hi":
        return [
            Found(*places[at], _HINDI_VALUES[word]) for at, word in enumerate(words) if word in _HINDI_VALUES
        ]
    if language not in _SPELLED_LANGUAGES:
        return []
    return [
        Found(places[number.start][0], places[number.end - 1][1], _plain(Decimal(str(number.value))))
        for number in find_numbers([_Word(word) for word in words], language, 0)
        if ordinals or not number.is_ordinal
    ]


def _han(numeral: str) -> int:
    total = section = digit = 0
    for character in numeral[:_LONGEST]:
        value = 2 if character == "两" else int(unicodedata.numeric(character))
        if value < 10:
            digit = digit * 10 + value
        elif value < 10_000:
            section, digit = section + (digit or 1) * value, 0
        else:
            total, section, digit = total + (section + digit) * value, 0, 0
    return total + section + digit


def _plain(value: Decimal) -> int | float:
    return int(value) if value == value.to_integral_value() else float(value)


def in_digits(text: str, language: str) -> str:
    """The text with digits for its spelled numbers, ordinals included."""
    for number in reversed(spelled(text, language, ordinals=True)):
        text = f"{text[: number.start]}{number.resolved}{text[number.end :]}"
    return text
