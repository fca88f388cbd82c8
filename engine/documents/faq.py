"""The questions that a document asks, each with its answer."""

import re
from itertools import groupby

from engine.retrieval.sentences import Block, blocks

_QUESTION_MARKS = ("?", "？", "؟")
_NUMBERING = re.compile(r"^\d{1,3}(?:\.\d+)*[.)] ")


def questions(markdown: str, language: str) -> dict[str, str]:
    """Answers are plain text. Of a question that is asked twice, the first answer counts."""
    found: dict[str, str] = {}
    if any(mark in markdown for mark in _QUESTION_MARKS):
        for question, answer in groupby(blocks(markdown, language), _question):
            if question:
                found.setdefault(question, "".join(map(_written, answer)).strip())
    return found


def _question(block: Block) -> str:
    """Only the nearest heading counts: a page titled "How can we help?" is not one long answer."""
    heading = block.headings[-1] if block.headings else ""
    return _NUMBERING.sub("", heading) if heading.endswith(_QUESTION_MARKS) else ""


def _written(block: Block) -> str:
    text = re.sub(r"(?<=[。！？]) ", "", " ".join(block.sentences))
    return f"\n- {text}" if block.is_item else f"\n\n{text}"
