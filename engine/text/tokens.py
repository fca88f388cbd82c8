"""Split text into tokens that keep their offsets, in any script."""

import unicodedata
from functools import lru_cache

import regex

# Scripts written without spaces, where each character is a token.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
# A character that continues a word in a script written with spaces.
WORD_CHARACTER = rf"[[\p{{L}}\p{{M}}\p{{N}}_\u200c\u200d]--{UNSPACED}]"

_WORD = rf"{WORD_CHARACTER}+"
_TOKEN = regex.compile(
    rf"""
      {WORD_CHARACTER}++(?![-.+@/\\:,])                           # a plain word, first for speed
    | (?<!\S)(?:[.~]*[/\\])+\.?{_WORD}(?:[-./\\]+{_WORD})*        # ../x, /etc/passwd
    | (?=[-+/\\\w]{{0,64}}?(?:\d|[.@]\w|:\\))                     # ORD-90210, 1,250.50, a@b.co, C:\new
      {_WORD}(?:(?:[-.+@/\\]|:\\|(?<=\d)[:,](?=\d)){_WORD})*
    | {_WORD}
    | (?=\S)\X
    """,
    regex.VERBOSE | regex.V1,
)
# Accents and Arabic vowel marks, which people leave out. Marks that spell, as in Devanagari, stay.
_OPTIONAL_MARKS = regex.compile(r"[\u0300-\u036f\u064b-\u0652\u0640\p{Cf}\ufe0f]")
_QUOTES = str.maketrans("‘’‛ʼ“”„–—", "''''\"\"\"--")
_NOT_A_WORD = regex.compile(r"[^\p{L}\p{M}\p{N}]+")


def offsets(text: str) -> list[tuple[int, int]]:
    """Each token's start and end, in code points of the text as given."""
    return [match.span() for match in _TOKEN.finditer(text)]


def split(text: str) -> list[str]:
    return _TOKEN.findall(text)


def has_token(text: str) -> bool:
    return _TOKEN.search(text) is not None


def fold(text: str) -> str:
    """One spelling for all cases, accents, ligatures, quote styles and Unicode forms."""
    return text.lower() if text.isascii() else _fold_unicode(text)


@lru_cache(maxsize=4096)
def _fold_unicode(text: str) -> str:
    bare = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", bare).casefold().translate(_QUOTES)


def gist(text: str) -> str:
    """Equal for texts that differ only in case, accents, spacing and punctuation."""
    return _NOT_A_WORD.sub(" ", fold(text)).strip()


def identity(text: str) -> str:
    """Its gist, or the text itself if that has no words, so that "👍" and "?" stay apart."""
    return gist(text) or text.strip()
