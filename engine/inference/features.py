"""How the parser sees a word. Training and serving share every definition here."""

import re
from collections.abc import Iterable
from hashlib import blake2b

# How much a whole word, or a pair of words, counts in the linear model beside one character n-gram.
WORD_WEIGHT = 1.5
PAIR_WEIGHT = 1.5
EDGE = ""  # the word before a text's first, and after its last

_LONGEST_WORD = 40
_LETTERS, _DIGITS = re.compile(r"[^\W\d_]+"), re.compile(r"\d")


def of_word(word: str) -> list[str]:
    """The folded word, its shape, then its character 3- and 4-grams. Only the first two hold a space."""
    padded = f"<{word[:_LONGEST_WORD]}>"
    shape = "a" if word.isalpha() else _DIGITS.sub("0", _LETTERS.sub("a", word)).replace("00000", "0000")[:12]
    grams = [padded[i : i + n] for n in (3, 4) for i in range(len(padded) - n + 1)]
    return [f"w {word}", f"s {shape}", *grams]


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
