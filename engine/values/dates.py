"""Dates. One pattern finds them, since dateparser's own search is slow and takes "may" or "on" for one."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from functools import lru_cache

import regex
from babel import Locale
from babel.dates import format_date
from dateparser.date import DateDataParser
from dateparser.languages.loader import default_loader

from engine.results import Resolved
from engine.text import tokens
from engine.values import numbers
from engine.values.base import END, START, Found, ValueType, any_of, search_folded
from engine.values.calendar_words import CalendarWords

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = "january february march april may june july august september october november december"
_SATURDAY = 5
_NUMERIC = r"(?<![-./])(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-./]\d\d?[-./](?:\d\d){1,2}|\d\d?/\d\d?)(?![-./]\d)"
_ORDINAL = r"(?:st|nd|rd|th|er|o)"
_A_DAY_OR_MORE = regex.compile(r"\b(?:day|week|fortnight)\b|in (?:1|\\1) month")


class Dates(ValueType):
    def __init__(self, locale: Locale) -> None:
        self._locale = locale
        try:
            known = default_loader.get_locale(str(locale).replace("_", "-")).info
        except ValueError:
            known = default_loader.get_locale(locale.language if _is_known(locale.language) else "en").info
        self._name = known["name"]
        words = CalendarWords(locale.language)
        self._days = words.amounts("days")
        self._weekdays = {tokens.fold(name): at for at, day in enumerate(_WEEKDAYS) for name in known[day]}
        self._weekdays |= {tokens.fold(name): _SATURDAY for name in words.phrases("weekend")}
        months = [name for month in _MONTHS.split() for name in known[month]]
        phrases = [
            phrase
            for meaning, said in known["relative-type"].items()
            for phrase in said
            if _A_DAY_OR_MORE.search(meaning)
        ]

        count = rf"(?:\d\d?|{words.pattern('counts')}(?:[- ]?{words.pattern('counts')}){{0,2}})"
        counted = [
            tokens.fold(pattern).replace(r"(\d++[.,]?\d*+)", count)
            for meaning, patterns in known.get("relative-type-regex", {}).items()
            for pattern in patterns
            if _A_DAY_OR_MORE.search(meaning)
        ]
        of = rf"(?: {words.pattern('of')})? ?"
        day, month, year = rf"(?:the )?{count}(?:{_ORDINAL}|\.)?", any_of(months), rf"(?:,?{of}\d{{4}})?"
        qualifier = "|".join(
            f"(?P<{key}>{words.pattern(key)})" for key in ("next_week", "coming", "this", "past")
        )
        weekday = any_of(self._weekdays)
        self._pattern = regex.compile(
            rf"{START}(?:{words.pattern('not_days')}(*SKIP)(*FAIL)"
            rf"|(?:(?P<year>\d{{4}})年)?(?P<month>{count})月(?P<day>{count})[日号]?"
            rf"|(?:{weekday},?{of})?(?P<written>{day}{of}{month}{year}|{month}\.?{of}{count}{_ORDINAL}?{year}"
            rf"|{_NUMERIC}|\d\d?\.\d\d?\.(?!\d))"
            rf"|(?:(?:{qualifier}) ?)?(?P<weekday>{weekday})(?: (?:{qualifier}))?"
            rf"|(?P<written>{'|'.join([any_of([*self._days, *phrases]), *counted])})"
            rf"|the (?P<day>\d\d?){_ORDINAL}(?! \p{{L}})|(?P<day>{count})号){END}",
            regex.V1,
        )
        self._bare_day = regex.compile(rf"(?:\p{{L}}{{2,3}} ){{0,2}}(\d\d?)(?:{_ORDINAL}|\.)?")
        self._read = lru_cache(maxsize=4096)(self._read_written)

    def find(self, text: str, today: date) -> list[Found]:
        return [
            Found(start, end, day.isoformat())
            for start, end, match in search_folded(self._pattern, text)
            if not _is_also_a_word(match) and (day := self._day(match, text[start:end], today))
        ]

    def resolve(self, text: str, today: date) -> Resolved | None:
        matches = list(search_folded(self._pattern, text))
        if len(matches) == 1:
            start, end, match = matches[0]
            day = self._day(match, text[start:end], today)
        elif bare := self._bare_day.fullmatch(numbers.in_digits(text.lower(), self._locale.language)):
            day = _next(today, day=int(bare[1]))
        else:
            day = None
        return day.isoformat() if day else None

    def example(self, today: date) -> str:
        return format_date(today + timedelta(days=7), "long", self._locale)

    def _day(self, match: regex.Match[str], typed: str, today: date) -> date | None:
        if match["weekday"]:
            ahead = self._weekdays[match["weekday"]] - today.weekday()
            if match["next_week"]:
                return today + timedelta(days=ahead + 7)
            if match["this"]:
                return today + timedelta(days=ahead % 7)
            return today + timedelta(days=ahead % 7 - 7 if match["past"] else ahead % 7 or 7)
        if match["written"] in self._days:
            return today + timedelta(days=self._days[match["written"]])
        if match["written"]:
            # As typed where it can be, since spelled numbers need their accents.
            return self._read(typed if match["written"] == match[0] else match["written"], today)
        parts = {part: numbers.in_digits(match[part] or "0", "zh") for part in ("year", "month", "day")}
        if not all(value.isdecimal() for value in parts.values()):
            return None
        return _next(today, **{part: int(value) for part, value in parts.items()})

    def _read_written(self, written: str, today: date) -> date | None:
        written = numbers.in_digits(written, self._locale.language)
        settings = {"RELATIVE_BASE": datetime.combine(today, time()), "PREFER_DATES_FROM": "future"}
        if regex.match(r"\d{4}", written):
            settings["DATE_ORDER"] = "YMD"
        found = None
        with suppress(ValueError, OverflowError):
            found = DateDataParser(locales=[self._name], settings=settings).get_date_data(written).date_obj
        if found is None:
            return None
        # Offered "31 February", dateparser makes the day a year.
        if abs(found.year - today.year) > 1 and len(regex.findall(r"\d+", written)) < 2:
            return None
        if (found.month, found.day) == (today.month, today.day) and str(found.year)[2:] not in written:
            return today  # not a year from now
        return found.date()


def _is_known(language: str) -> bool:
    with suppress(ValueError):
        return bool(default_loader.get_locale(language))
    return False


def _is_also_a_word(match: regex.Match[str]) -> bool:
    """A short weekday on its own, as in "I sat down"."""
    return match[0] == match["weekday"] and match[0].isascii() and len(match[0]) <= 3


def _next(today: date, *, day: int, month: int = 0, year: int = 0) -> date | None:
    """The date itself if it has a year, or else the first from today that fits."""
    for ahead in range(12 * 4 + 1):
        years, months = divmod(today.month - 1 + ahead, 12)
        with suppress(ValueError):
            candidate = date(year or today.year + years, month or months + 1, day)
            if year or candidate >= today:
                return candidate
    return None
