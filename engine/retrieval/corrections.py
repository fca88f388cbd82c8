"""An author's word on passages. A correction holds text to look for, and only what is found is quoted."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from engine.retrieval.sentences import Block

_TELLING_CHARACTERS = 25  # a shorter passage, such as "Yes.", means nothing under another heading

Headings = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Correction:
    """Pins a passage to a question or, without one, excludes it from every answer."""

    id: str
    source: str  # the document's id
    passage: str
    headings: Headings = ()
    question: str = ""


def without_excluded(
    blocks: Sequence["Block"], corrections: Iterable[Correction]
) -> tuple[list["Block"], list[str]]:
    """The blocks that are left, and the ids of the exclusions that found nothing."""
    excluded: set[int] = set()
    lapsed = []
    for correction in corrections:
        if correction.question:
            continue
        passage = _tidy(correction.passage)
        # Of a passage that was partly reworded, the rest stays out.
        found = locate(blocks, correction) + [
            number
            for number, (headings, sentence) in enumerate(_sentences(blocks))
            if headings == correction.headings and sentence in passage
        ]
        excluded.update(found)
        if not found:
            lapsed.append(correction.id)
    if not excluded:
        return list(blocks), lapsed
    kept, first = [], 0
    for block in blocks:
        sentences = tuple(text for at, text in enumerate(block.sentences, first) if at not in excluded)
        first += len(block.sentences)
        if sentences:
            kept.append(replace(block, sentences=sentences))
    return kept, lapsed


def locate(blocks: Sequence["Block"], correction: Correction) -> list[int]:
    """The passage's sentences, numbered through the document. Empty unless all of them are still there."""
    sentences, passage = _sentences(blocks), _tidy(correction.passage)
    runs = [run for start in range(len(sentences)) if (run := _run(sentences, start, passage))]
    if any(headings == correction.headings for headings, _ in sentences):
        # The same words under another heading are about something else.
        return next((run for run in runs if sentences[run[0]][0] == correction.headings), [])
    return runs[0] if len(runs) == 1 and len(passage) >= _TELLING_CHARACTERS else []


def _run(sentences: list[tuple[Headings, str]], start: int, rest: str) -> list[int]:
    """Other sentences of the section may stand between the passage's own."""
    run: list[int] = []
    for number in range(start, len(sentences)):
        headings, sentence = sentences[number]
        if headings != sentences[start][0]:
            break
        if rest.startswith(sentence):
            run.append(number)
            rest = rest[len(sentence) :].removeprefix(" …").lstrip()
            if not rest:
                return run
        elif not run:
            break
    return []


def _sentences(blocks: Sequence["Block"]) -> list[tuple[Headings, str]]:
    return [(block.headings, _tidy(sentence)) for block in blocks for sentence in block.sentences]


def _tidy(text: str) -> str:
    return " ".join(text.split())
