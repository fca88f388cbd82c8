"""Offsets that were counted before a file's accents were split from their letters, or joined to them."""

from collections.abc import Sequence
from unicodedata import is_normalized, normalize

from engine.corpus import Span, Utterance
from engine.formats import marks
from engine.formats.builder import Builder
from engine.formats.draft import Draft
from engine.text import tokens

Marked = tuple[Draft, Utterance, str]  # an example whose offsets count UTF-16 units, and its place

_RESTORED = (
    "Its accents seem to have been saved in another Unicode form since its slots were marked, so they were "
    "put back in the form that the offsets count. Check its slots."
)


def add_examples(examples: Sequence[Marked], builder: Builder) -> None:
    """For a file that gives offsets without values. It is read in the form that marks most whole words."""
    accented = [one for _, one, _ in examples if one.spans and not one.text.isascii()]
    # Of forms that fit equally, the composed one is what keyboards write.
    form = max(("NFC", "", "NFD"), key=lambda form: sum(_fits(_counted(one, form)) for one in accented))
    for draft, written, where in examples:
        utterance = _counted(written, form if written.spans else "")
        if utterance.text != written.text:
            builder.alter(where, _RESTORED)
        builder.add_example(draft, utterance, where)


def moved(text: str, span: Span, value: str) -> Span | None:
    """Where the span is in a decomposed text, if its offsets count the composed one."""
    if is_normalized("NFC", text) or not is_normalized("NFD", text):
        return None
    composed = normalize("NFC", text)
    has_value = bool(value) and composed[span.start : span.end] == normalize("NFC", value)
    if not has_value and (_fits(Utterance(text, (span,))) or not _fits(Utterance(composed, (span,)))):
        return None
    start, end = (len(normalize("NFD", composed[:offset])) for offset in (span.start, span.end))
    return Span(start, end, span.slot)


def _counted(written: Utterance, form: str) -> Utterance:
    text = normalize("NFC" if form == "NFC" else "NFD", written.text) if form else written.text
    spans = (
        Span(marks.from_utf16(text, s.start), marks.from_utf16(text, s.end), s.slot) for s in written.spans
    )
    return Utterance(text, tuple(spans))


def _fits(utterance: Utterance) -> bool:
    words = tokens.offsets(utterance.text)
    starts, ends = {start for start, _ in words}, {end for _, end in words}
    return all(span.start in starts and span.end in ends for span in utterance.spans)
