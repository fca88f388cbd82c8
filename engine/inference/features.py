"""How the parser sees a word. Training and serving share every definition here."""

from collections.abc import Iterable
from hashlib import blake2b

import regex

# How much a whole word, or a pair of words, counts in the linear model beside one character n-gram.
WORD_WEIGHT = 1.5
PAIR_WEIGHT = 1.5
EDGE = ""  # the word before a text's first, and after its last

_LONGEST_WORD = 40
_LETTERS, _DIGITS = regex.compile(r"[\p{L}\p{M}]+"), regex.compile(r"\d")


def of_word(word: str) -> list[str]:
    """The folded word, its kind, then its character 3- and 4-grams and those of its shape."""
    padded = f"<{word[:_LONGEST_WORD]}>"
    grams = [padded[i : i + n] for n in (3, 4) for i in range(len(padded) - n + 1)]
    if word.isalpha():
        return [f"w {word}", "k a", *grams]
    shape = _DIGITS.sub("0", _LETTERS.sub("a", padded))  # <a-0.a> for report-2.txt
    kind = "a" if shape == "<a>" else "0" if word.isdigit() else "mixed" if len(word) > 1 else shape
    return [f"w {word}", f"k {kind}", *grams, *(f"s {shape[i : i + 3]}" for i in range(len(shape) - 2))]


def embedding_weights(count: int) -> list[float]:
    """For a word with `count` features: its n-grams together weigh as much as the word itself."""
    return [1.0, 1.0] + [max(count - 2, 1) ** -0.5] * (count - 2)


def linear_weights(count: int) -> list[float]:
    return [WORD_WEIGHT] + [1.0] * (count - 1)


def capitals(text: str, tokens: Iterable[str]) -> list[bool]:
    """Which tokens start with a capital. Text in nothing but capitals reads like plain text."""
    shouted = text.isupper()
    return [not shouted and token[0].isupper() for token in tokens]


def signature(words: Iterable[str]) -> int:
    """Identifies a sequence of folded words."""
    return int.from_bytes(
        blake2b(" ".join(words).encode(errors="replace"), digest_size=8).digest(), signed=True
    )
