"""Reduce text, in any language, to the stems by which questions and sentences are matched."""

import threading
from contextlib import suppress
from functools import lru_cache

import regex
import Stemmer

from engine.corpus import base_language
from engine.retrieval import lexicon
from engine.text import tokens

_LONGEST_WORD = 40
_WORD = regex.compile(
    rf"{tokens.UNSPACED}\p{{M}}*|\d+(?:[.,]\d+)*|[{tokens.WORD_CHARACTER}--_]+",  # "20kg" is "20 kg"
    regex.V1,
)
_OPTIONAL_HYPHEN = regex.compile(r"-(?<=\b(?:e|wi)-)(?=\p{L})")  # e-mail, e-ticket, Wi-Fi


class Analyser:
    def __init__(self, language: str) -> None:
        self.language = base_language(language)
        self._stopwords = frozenset(tokens.fold(lexicon.STOPWORDS.get(self.language, "")).split())
        preambles = lexicon.PREAMBLES.get(self.language)
        self._preambles = regex.compile(preambles, regex.VERBOSE) if preambles else None
        self._abbreviations = lexicon.ABBREVIATIONS.get(self.language, {})
        self._stemmer = None
        with suppress(KeyError, UnicodeError):  # no stemmer goes by that name
            self._stemmer = Stemmer.Stemmer(self.language, 0)
        self._lock = threading.Lock()  # a stemmer has state
        self._stem = lru_cache(maxsize=20_000)(self._stem_afresh)
        self.light_stems = frozenset(self.stems(lexicon.LIGHT_WORDS.get(self.language, "")))

    def stems(self, text: str) -> list[str]:
        """Of the words that carry meaning. In scripts without spaces each character is one."""
        return [self._stem(word[:_LONGEST_WORD]) for word in _words(text) if word not in self._stopwords]

    def question_stems(self, question: str) -> list[str]:
        if self._preambles:
            question = self._preambles.sub(" ", " ".join(_words(question)))
        return self.stems(question)

    def _stem_afresh(self, word: str) -> str:
        word = self._abbreviations.get(word, word)
        with self._lock:
            return (self._stemmer.stemWord(word) if self._stemmer else word) or word


def _words(text: str) -> list[str]:
    return _WORD.findall(_OPTIONAL_HYPHEN.sub("", tokens.fold(text)))


def trigrams(stem: str) -> set[str]:
    """What a stem shares with its misspellings and compounds. Numbers and short words must match exactly."""
    if len(stem) < 3 or any(map(str.isdigit, stem)):
        return set()
    padded = f"<{stem}>"
    return {padded[start : start + 3] for start in range(len(stem))}
