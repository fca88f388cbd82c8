"""Inputs of unusual shapes, from made-up words that are drawn as unevenly as a language's."""

import random
import textwrap
from collections.abc import Sequence
from itertools import accumulate

from engine import limits
from engine.corpus import Corpus, Intent, Reply, Slot, Span, Utterance
from tests.engine.documents import files

_VOCABULARY = 8_000
_TAGGED_EVERY = 12  # words


class Language:
    def __init__(self, code: str, letters: str, lengths: range, space: str) -> None:
        self.code, self.space, self._draw = code, space, random.Random(0)
        self.words = [
            "".join(self._draw.choices(letters, k=self._draw.choice(lengths))) for _ in range(_VOCABULARY)
        ]
        self._weights = list(accumulate(1 / rank for rank in range(1, _VOCABULARY + 1)))

    def some(self, count: int) -> list[str]:
        return self._draw.choices(self.words, cum_weights=self._weights, k=count)

    def utterance(self, topic: Sequence[str], characters: int) -> Utterance:
        """Every third word is one of its topic's."""
        text, spans = "", []
        for number, usual in enumerate(self.some(characters)):
            word = usual if number % 3 else self._draw.choice(topic)
            if len(text) + len(word) > characters:
                break
            if number % _TAGGED_EVERY == 2:
                spans.append(Span(len(text), len(text) + len(word), "thing"))
            text += word + self.space
        return Utterance(text.strip(), tuple(spans))

    def corpus(self, *, intents: int, each: int, characters: int) -> Corpus:
        def intent(number: int) -> Intent:
            topic = self._draw.sample(self.words, 4)
            return Intent(
                f"{topic[0]}_{number}",
                slots=(Slot("thing"),),
                utterances=tuple(self.utterance(topic, characters) for _ in range(each)),
                replies=(Reply(self.space.join([*topic, *self.some(4)])),),
            )

        return Corpus("generated", tuple(map(intent, range(intents))), language=self.code)


def english() -> Language:
    return Language("en", "aaeeiioubcdfghlmnprst", range(3, 10), " ")


def chinese() -> Language:
    return Language("zh", "".join(map(chr, range(0x4E00, 0x4E00 + 3_000))), range(1, 4), "")


def corpora() -> dict[str, Corpus]:
    longest = limits.UTTERANCE_CHARACTERS
    return {
        f"300 utterances of {longest:,} characters": english().corpus(
            intents=3, each=100, characters=longest
        ),
        "5,000 Chinese utterances": chinese().corpus(intents=50, each=100, characters=20),
        "2,000 intents": english().corpus(intents=2_000, each=5, characters=50),
    }


def pdf(pages: int, last_sentence: str) -> bytes:
    """Each page has a running header, a number, a heading, and five paragraphs of about 90 words."""
    language = english()

    def page(number: int) -> list[str]:
        drawn = [files.line("Handbook", 760, size=9), files.line(str(number), 30, size=9)]
        drawn.append(files.line(f"{number}. {' '.join(language.some(3))}", 680, size=15, bold=True))
        paragraphs = [
            " ".join(" ".join(language.some(15)).capitalize() + "." for _ in range(6)) for _ in range(5)
        ]
        if number == pages:
            paragraphs[-1] = last_sentence
        height = 655
        for paragraph in paragraphs:
            for text in textwrap.wrap(paragraph, 95):
                drawn.append(files.line(text, height, size=10))
                height -= 12
            height -= 12
        return drawn

    written: bytes = files.pdf(*map(page, range(1, pages + 1)))
    return written
