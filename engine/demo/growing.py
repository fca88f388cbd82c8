"""Grows the demo's intents to any size, from the patterns in patterns.yaml."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path

import yaml

from engine.corpus import Corpus, Intent, Utterance
from engine.text.patterns import Pattern


def grown(corpus: Corpus, per_intent: int) -> Corpus:
    written = yaml.load(Path(__file__).with_name("patterns.yaml").read_bytes(), yaml.CBaseLoader)
    intents = []
    for intent in corpus.intents:
        texts = written["intents"][intent.name]
        for name, part in written["parts"].items():
            texts = [text.replace(name, part) for text in texts]
        utterances = chain(intent.utterances, _expansions(intent, texts))
        intents.append(replace(intent, utterances=tuple(islice(utterances, per_intent))))
    return replace(corpus, intents=tuple(intents))


def _expansions(intent: Intent, texts: list[str]) -> Iterator[Utterance]:
    """From each pattern in turn, and none that the intent has."""
    tagged = dict.fromkeys(pair for utterance in intent.utterances for pair in utterance.values)
    values = {slot.name: [value for name, value in tagged if name == slot.name] for slot in intent.slots}
    seen = {utterance.text for utterance in intent.utterances}
    for utterance in chain.from_iterable(
        zip_longest(*(Pattern(text, values).expansions() for text in texts))
    ):
        if utterance and utterance.text not in seen:
            seen.add(utterance.text)
            yield utterance
