"""Other tools' ways of marking slots in an utterance and placeholders in a reply."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.corpus import Span, Utterance
from engine.text import placeholders

_BRACED = re.compile(r"\{\{|\}\}|\{(\w[\w .-]{0,199})\}|[{}]")
_TAG = re.compile(r"<[^<>]*>")
_MOST_SEQUENCES = 20  # each repeats the other messages, so more would multiply the text


class Piece(NamedTuple):
    text: str | None  # None: a template's gap, to be filled with a value of the slot
    slot: str | None = None


def split(text: str, mark: re.Pattern[str], read: Callable[[re.Match[str]], Piece]) -> Iterator[Piece]:
    position = 0
    for match in mark.finditer(text):
        yield Piece(text[position : match.start()])
        yield read(match)
        position = match.end()
    yield Piece(text[position:])


def join(pieces: Iterable[Piece]) -> Utterance:
    texts: list[str] = []
    spans: list[Span] = []
    length = 0
    for text, slot in pieces:
        if text:
            if slot and (value := text.strip()):
                start = length + text.index(value)
                spans.append(Span(start, start + len(value), slot))
            texts.append(text)
            length += len(text)
    return Utterance("".join(texts), tuple(spans))


def trimmed(utterance: Utterance) -> Utterance:
    """Without the spaces around it. A span that runs outside the text still does."""
    text, length = utterance.text.strip(), len(utterance.text)
    shift = utterance.text.index(text)
    spans = tuple(
        Span(max(span.start - shift, 0), min(span.end - shift, len(text)), span.slot)
        if span.start >= 0 and span.end <= length
        else span
        for span in utterance.spans
    )
    return replace(utterance, text=text, spans=spans)


def wording(text: str, mark: re.Pattern[str], name: Callable[[re.Match[str]], str | None]) -> str:
    """Each mark that has a name becomes a placeholder, and every brace stays a brace."""
    pieces = split(text.strip(), mark, lambda match: Piece(match[0], name(match)))
    return "".join(f"{{{slot}}}" if slot else placeholders.escape(said or "") for said, slot in pieces)


def braced(text: str) -> str:
    """A wording from text in which `{name}` is a placeholder already, but other braces are only braces."""
    return _BRACED.sub(lambda match: match[0] * 2 if len(match[0]) == 1 else match[0], text.strip())


def in_sequence(messages: list[list[str]]) -> list[str]:
    """Messages sent one after another, each with its variants, as wordings of one reply."""
    messages = [variants for variants in messages if variants]
    turns = range(min(max(map(len, messages), default=0), _MOST_SEQUENCES))
    joined = ["\n\n".join(variants[turn % len(variants)] for variants in messages) for turn in turns]
    return joined + [text for variants in messages for text in variants[_MOST_SEQUENCES:]]


def without_ssml(text: str) -> str:
    """The words of a text that was marked up to be spoken."""
    return html.unescape(_TAG.sub("", text)) if text.lstrip().startswith("<speak") else text


def from_utf16(text: str, offset: int) -> int:
    """Tools written in C# or Java count an emoji as two. An offset outside the text stays outside."""
    if text.isascii() or offset <= 0:
        return offset
    units = text.encode("utf-16-le")
    return len(units[: 2 * offset].decode("utf-16-le", errors="replace")) + max(0, offset - len(units) // 2)
