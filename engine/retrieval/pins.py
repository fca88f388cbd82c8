"""Tell whether a question is one that an author pinned a passage to, or a close rewording of one."""

from collections import defaultdict
from typing import NamedTuple

from engine.retrieval.contents import Contents
from engine.retrieval.terms import Analyser
from engine.text import tokens

_CLOSE = 0.7  # the share of their words that two questions have in common
_LIGHT_WEIGHT = 0.3


class _Pin(NamedTuple):
    sentences: list[int]
    asked: frozenset[str]  # the question's stems
    said: frozenset[str]  # the passage's, with its headings'


class Pins:
    def __init__(self, contents: Contents) -> None:
        self._analyser = analyser = Analyser(contents.language)
        self._known = frozenset(contents.stems if contents.pins else ())
        self._exact: dict[str, list[int]] = {}
        self._by_stem: dict[str, list[int]] = defaultdict(list)
        self._pins: list[_Pin] = []
        for number, (question, sentences) in enumerate(contents.pins):
            headings = contents.headings[contents.block_section[contents.sentence_block[sentences[0]]]]
            said = analyser.stems(" ".join([*headings, *(contents.sentences[at] for at in sentences)]))
            self._pins.append(_Pin(sentences, frozenset(analyser.question_stems(question)), frozenset(said)))
            self._exact[tokens.identity(question)] = sentences
            for stem in self._pins[-1].asked:
                self._by_stem[stem].append(number)

    def find(self, question: str) -> list[int] | None:
        """The pinned sentences. Of two pins that fit equally, the later wins."""
        if not self._pins:
            return None
        if exact := self._exact.get(tokens.identity(question)):
            return exact
        asked = frozenset(self._analyser.question_stems(question))
        near = {number for stem in asked for number in self._by_stem.get(stem, ())}
        closeness, best = max(((self._closeness(asked, self._pins[n]), n) for n in near), default=(0, 0))
        return self._pins[best].sentences if closeness >= _CLOSE else None

    def _closeness(self, asked: frozenset[str], pin: _Pin) -> float:
        light = self._analyser.light_stems
        # New words that the documents use elsewhere count twice, and may not replace any of the pin's own:
        # "in business" is no rewording of "in economy".
        elsewhere = (asked - pin.asked - pin.said - light) & self._known
        if elsewhere and pin.asked - asked - light:
            return 0.0

        def weight(stems: frozenset[str]) -> float:
            return len(stems - light) + _LIGHT_WEIGHT * len(stems & light)

        return 2 * weight(asked & pin.asked) / (weight(asked) + weight(pin.asked) + len(elsewhere))
