"""Chatito grammars, sampled: each combination has a number, and only the numbers drawn are written out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from engine import limits
from engine.corpus import Slot
from engine.errors import FormatError
from engine.formats import marks, slot_types
from engine.formats.builder import Builder
from engine.formats.chatito.grammar import Grammar, GrammarError, Sentence, Symbol
from engine.formats.draft import Draft
from engine.formats.file import File
from engine.formats.marks import Piece

_HEAD = re.compile(r"^([%@~])\[([^\]\n]+)\][ \t]*(\(.*\))?[ \t]*$", re.MULTILINE)
_ARGUMENT = re.compile(r"""["'](\w+)["']?\s*:\s*["']([^"']*)["']""")
_WEIGHT = re.compile(r"\*\[(\d{1,9}(?:\.\d+)?)(%?)\] *")
_REFERENCE = re.compile(r"([@~])\[([^\[\]?]+)(\?)?\]")
_MOST_SAMPLES = 2_000  # of an intent; more of one grammar teach the parser nothing new


@dataclass(slots=True)
class _Definition:
    where: str
    arguments: dict[str, str]
    sentences: list[Sentence] = field(default_factory=list)
    weights: list[tuple[float, bool]] = field(default_factory=list)  # and whether it is a percentage

    def number(self, key: str) -> int | None:
        value = self.arguments.get(key, "")
        return int(value[:15]) if value.isdecimal() else None


def recognise(file: File) -> str | None:
    return "chatito" if file.json is None and _HEAD.search(file.text) else None


def read_together(files: list[File], builder: Builder) -> None:
    """Definitions are shared between the files given; `import` lines never open another."""
    defined = {file: _definitions(file, builder) for file in files}
    shared = {key: found.sentences for own in defined.values() for key, found in own.items()}
    everything = {key: found for own in defined.values() for key, found in own.items()}
    plans = []
    for own in defined.values():
        grammar = Grammar({key: found.sentences for key, found in own.items()}, shared)
        for key, found in own.items():
            if key[0] == "@":
                _read_slot(key[1:].partition("#")[0], found, grammar, builder)
            elif key[0] == "%" and (draft := builder.label(key[1:], found.where)):
                try:
                    plans.append((draft, found, grammar, _shares(found, grammar, builder)))
                except GrammarError as error:
                    builder.skip(found.where, str(error))
    steps = sum(
        share * grammar.size(sentence).steps
        for _, found, grammar, shares in plans
        for sentence, share in zip(found.sentences, shares, strict=True)
    )
    if steps > limits.TEMPLATE_STEPS or sum(sum(shares) for *_, shares in plans) > limits.UTTERANCES:
        raise FormatError(
            f"{files[0].name} expands past the limit of {limits.UTTERANCES:,} utterances or "
            f"{limits.TEMPLATE_STEPS:,} parts. Give its intents a lower 'training' count.",
            code="too-many",
        )
    entities = {
        key[1:].partition("#")[0]: found.arguments.get("entity", "")
        for key, found in everything.items()
        if key[0] == "@"
    }
    for draft, found, grammar, shares in plans:
        _add_samples(builder, draft, found, list(_samples(found, grammar, shares)))
        for name in draft.slots:
            entity = entities.get(name, "")
            draft.slots[name] = Slot(
                name, slot_types.type_of(entity if slot_types.is_system(entity) else name)
            )


def _definitions(file: File, builder: Builder) -> dict[str, _Definition]:
    definitions: dict[str, _Definition] = {}
    current = None
    for number, line in enumerate(file.text.split("\n"), 1):
        text = line.strip()
        if not text or line.startswith(("//", "#", "import ")):
            continue
        if head := _HEAD.match(line):
            found = _Definition(file.at(f"line {number}"), dict(_ARGUMENT.findall(head[3] or "")))
            current = definitions.setdefault(head[1] + head[2], found)
        elif current and line[0].isspace():
            weight = _WEIGHT.match(text)
            current.weights.append((float(weight[1]), bool(weight[2])) if weight else (1, False))
            current.sentences.append(_sentence(text[weight.end() :] if weight else text))
        else:
            builder.skip(
                file.at(f"line {number}"), "This is no definition. Indent it under one, or remove it."
            )
    return definitions


def _sentence(text: str) -> Sentence:
    pieces = marks.split(text, _REFERENCE, lambda match: Piece(match[3], match[1] + match[2]))
    return tuple(Symbol(key, bool(said)) if key else said or "" for said, key in pieces if key or said)


def _read_slot(name: str, found: _Definition, grammar: Grammar, builder: Builder) -> None:
    """Plain sentences are the slot's list. A lone alias names a value, and its sentences are synonyms."""
    if slot_types.is_system(found.arguments.get("entity", "")):
        return
    for part in (sentence[0] for sentence in found.sentences if len(sentence) == 1):
        if kind := builder.slot_type(name, found.where):
            if isinstance(part, str):
                kind.add(part)
            elif len(plain := grammar.plain_texts(part.key)) == len(grammar.rule(part.key)):
                kind.add(part.key[1:], plain)


def _shares(found: _Definition, grammar: Grammar, builder: Builder) -> list[int]:
    """How many samples each sentence gives: by weight, and what a small one cannot give passes on."""
    counts = [grammar.size(sentence).readings for sentence in found.sentences]
    asked = (found.number("training") or sum(counts)) + (found.number("testing") or 0)
    if (left := min(asked, sum(counts))) > (most := max(_MOST_SAMPLES, len(counts))):
        builder.alter(found.where, f"It has very many combinations, and {most:,} of them were drawn.")
        left = most
    percent = sum(weight for weight, is_percent in found.weights if is_percent)
    others = sum(weight for weight, is_percent in found.weights if not is_percent) or 1
    weights = [
        max(w if is_percent else w * (100 - percent) / others, 1e-9) for w, is_percent in found.weights
    ]
    shares, weight_left = [0] * len(counts), sum(weights)
    for at in sorted(range(len(counts)), key=lambda at: min(counts[at], most) / weights[at]):
        shares[at] = min(counts[at], left, max(1, round(left * weights[at] / max(weight_left, 1e-9))))
        left, weight_left = left - shares[at], weight_left - weights[at]
    return shares


def _samples(found: _Definition, grammar: Grammar, shares: list[int]) -> Iterator[list[Piece]]:
    random = Random(0)  # the same file gives the same utterances, so importing twice adds nothing
    for sentence, share in zip(found.sentences, shares, strict=True):
        count = grammar.size(sentence).readings
        if count <= 2 * share:
            numbers = set(random.sample(range(count), share))
        else:
            numbers = set()
            while len(numbers) < share:
                numbers.add(random.randrange(count))
        for number in sorted(numbers):
            yield grammar.write(sentence, number)


def _add_samples(builder: Builder, draft: Draft, found: _Definition, samples: list[list[Piece]]) -> None:
    training, testing = found.number("training") or len(samples), found.number("testing") or 0
    held = min(
        len(samples) * testing // (training + testing or 1),
        max(0, len(samples) - min(training, _MOST_SAMPLES // 2)),
    )
    tests = set(Random(0).sample(range(len(samples)), held))
    for at, pieces in enumerate(samples):
        utterance = replace(marks.join(pieces), test_only=at in tests)
        if utterance.text.strip() and utterance.text.strip() not in draft.said:
            builder.add_example(draft, utterance, found.where)
