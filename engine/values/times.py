"""Times of day, resolved to HH:MM. dateparser reads "at 5" as May and "17 Uhr" as the 17th."""

from datetime import date

import regex
from babel import Locale

from engine.results import Resolved
from engine.text import tokens
from engine.values import numbers
from engine.values.base import END, START, Found, ValueType, any_of, search_folded
from engine.values.calendar_words import CalendarWords

# Said without "am" or a leading zero, these hardly ever mean the small hours.
_AFTERNOON_HOURS = ("1", "2", "3", "4", "5", "6")


class Times(ValueType):
    def __init__(self, locale: Locale) -> None:
        self._language = locale.language
        self._has_twelve_hours = "h" in Locale(locale.language).time_formats["short"].pattern
        words = CalendarWords(locale.language)
        self._night = {tokens.fold(phrase) for phrase in words.phrases("night")}
        self._hours = words.amounts("hours")
        self._minutes = words.amounts("minutes_before") | words.amounts("minutes_after")
        am, pm = (
            any_of([key, *words.phrases(key)] if self._language == "en" else words.phrases(key))
            for key in ("am", "pm")
        )
        period = f"(?:(?P<am>{am})|(?P<pm>{pm}))"
        o_clock = f"(?P<o_clock>{words.pattern('o_clock')})"
        self._pattern = regex.compile(
            rf"{START}(?:{words.pattern('not_hours')}(*SKIP)(*FAIL)"
            rf"|(?:{period} ?)?(?:(?P<shift>{any_of(words.amounts('minutes_before'))}) )?"
            rf"(?P<at>(?<={START}{words.pattern('at')} ))?"
            rf"(?<!\d[-./:,]|\p{{Sc}})(?P<hour>\d\d?|{words.pattern('counts')}{{1,3}})"
            rf"(?:(?:(?P<colon>[:：])|\.| ?{o_clock} ?)(?P<minute>\d\d)(?::\d\d|分)?)?"
            rf"(?![-./:,]?\d)(?: ?{o_clock})?"
            rf"(?: ?(?P<shift>{any_of(words.amounts('minutes_after'))}))?(?: ?{period})?"
            rf"|(?P<named>{any_of(self._hours)})){END}",
            regex.V1,
        )

    def find(self, text: str, today: date) -> list[Found]:
        """A bare number is a time only where a time is expected, so `resolve` takes it and this does not."""
        return [
            Found(start, end, time)
            for start, end, match in search_folded(self._pattern, text)
            if _is_marked(match) and (time := self._time(match, text[start:end]))
        ]

    def resolve(self, text: str, today: date) -> Resolved | None:
        if found := self.find(text, today):
            return found[0].resolved if len(found) == 1 else None
        text = regex.sub(r"^(\d\d?) (\d\d)\b", r"\1:\2", numbers.in_digits(text, self._language))
        matches = list(search_folded(self._pattern, text))
        return self._time(matches[0][2], text) if len(matches) == 1 else None

    def example(self, today: date) -> str:
        return "14:30"

    def _time(self, match: regex.Match[str], typed: str) -> str | None:
        if match["named"]:
            return f"{self._hours[match['named']]:02}:00"
        digits = regex.search(r"\d+", numbers.in_digits(typed, self._language))
        if digits is None:
            return None
        hour, minute = int(digits[0]), int(match["minute"] or 0)
        if hour > 24 or minute > 59:
            return None
        if hour <= 12 and (match["am"] or match["pm"]):
            is_midnight = hour == 12 and match["pm"] in self._night
            hour = hour % 12 + (12 if match["pm"] and not is_midnight else 0)
        elif self._has_twelve_hours and digits[0] in _AFTERNOON_HOURS:
            hour += 12
        hour, minute = divmod(hour * 60 + minute + self._minutes.get(match["shift"], 0), 60)
        return f"{hour % 24:02}:{minute:02}"


def _is_marked(match: regex.Match[str]) -> bool:
    """ "At 10" is a time, unless a word follows, as in "at 10 Downing Street"."""
    if any(match[mark] for mark in ("am", "pm", "o_clock", "colon", "shift", "named")):
        return True
    return match["at"] is not None and not regex.match(r"\s*[\p{L}%]", match.string, pos=match.end())
