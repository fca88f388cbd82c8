"""What a text slot's values look like, judged from its examples."""

from collections.abc import Sequence

from engine.text import tokens

_ENOUGH_EXAMPLES = 3
_NEARLY_ALL = 0.9
_FEW_WORDS = 3


class Likeness:
    def __init__(self, examples: Sequence[str]) -> None:
        self.example = examples[0] if examples else ""
        self._known = frozenset(map(tokens.gist, examples))
        judged = examples if len(examples) >= _ENOUGH_EXAMPLES else ()
        lengths = sorted(map(_length, judged))

        def share(count: int) -> float:
            return count / len(judged) if judged else 0.0

        digits = share(sum(map(_has_digit, judged)))
        self._needs_digit = digits >= _NEARLY_ALL
        self._needs_letter = bool(judged) and not digits
        self._needs_at = share(sum("@" in example for example in judged)) >= _NEARLY_ALL
        # An order id or a file name: one token, however long the sentence around it.
        self.is_code = share(sum(map(_is_code, judged))) >= 0.7
        self._shortest = min(3, *map(len, judged)) if self.is_code else 1
        # A complaint or an address: a phrase of any length. So too a slot that nobody gave an example for.
        self.is_phrase = not examples or (not self.is_code and share(sum(n > 1 for n in lengths)) >= 0.5)
        self._most_words = max([_FEW_WORDS, *lengths]) + 1

    def knows(self, text: str) -> bool:
        return tokens.gist(text) in self._known

    def allows(self, text: str) -> bool:
        if not text.strip() or self.knows(text):
            return bool(text.strip())
        return (
            (_has_digit(text.split()[-1] if self.is_code else text) or not self._needs_digit)
            and len(text) >= self._shortest
            and ("@" in text or not self._needs_at)
            and (any(map(str.isalpha, text)) or not self._needs_letter)
            and (self.is_phrase or _length(text) <= self._most_words)
        )

    def codes(self, text: str) -> list[tuple[int, int]]:
        """The places of the tokens that could be this slot's value."""
        places = tokens.offsets(text) if self.is_code else []
        return [
            (start, end)
            for start, end in places
            if _is_code(text[start:end]) and self.allows(text[start:end])
        ]


def _length(text: str) -> int:
    return len(text.split())


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _is_code(text: str) -> bool:
    return " " not in text and (_has_digit(text) or "." in text.strip(".") or "/" in text[:-1])
