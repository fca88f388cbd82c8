"""The shorthand for typing spans: `fly to [Goa](destination)`."""

import re

from engine.corpus import Span, Utterance

_MARK = re.compile(r"\[([^\[\]]+)\]\(([\w.-]+)\)")


def read(marked: str) -> Utterance:
    text, spans, position = "", [], 0
    for match in _MARK.finditer(marked):
        text += marked[position : match.start()]
        spans.append(Span(len(text), len(text) + len(match[1]), match[2]))
        text += match[1]
        position = match.end()
    return Utterance(text + marked[position:], tuple(spans))
