"""Reply wordings as the generator's tokens.

A token is a piece of a wording with the space before it, so joining tokens gives back every character.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import regex

from engine.corpus import Intent, Reply
from engine.text import placeholders, tokens

END = ""  # token 0, which also starts every wording
FULL_STOP = "."  # token 1
LONGEST = 80  # tokens; a longer wording is only ever said as written

_SENTENCE_END = regex.compile(r"\s*[.!?。！？।؟]")
_PUNCTUATION = regex.compile(r"\s*[.,;:!?。，！？।؟]")
# What must never move to another sentence: a number, a link, an address or a negation.
_FIXED = regex.compile(
    r"""\d | \w[.@]\w | :// | n['’]t\b | \bn['’] | [不没沒别別无無未]
    | \b(?: no|not|never|none|nothing|nobody|neither|nor|cannot|without|unable
          | nunca|jamás|ningún|ninguna?|nada|sin | ne|pas|non|jamais|aucune?|rien|sans
          | nicht|nichts|nie|niemals|kein\w*|ohne | não|nem|nenhuma?|sem | नहीं|मत|न|बिना )\b""",
    regex.VERBOSE | regex.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Tokenised:
    reply: Reply
    tokens: tuple[str, ...]
    slots: frozenset[str]
    fixed: int  # how many of the first tokens may only be said together


def of_intent(intent: Intent) -> list[Tokenised]:
    """What the generator learns for an intent: its wordings, and shorter ones for empty optional slots."""
    found = list(_learnable(intent))
    covered = {(wording.slots, circumstances(wording.reply)) for wording in found}
    optional = {slot.name for slot in intent.slots if not slot.required}
    shorter = [short for wording in found for short in _shortened(wording, optional)]
    return found + [short for short in shorter if (short.slots, circumstances(short.reply)) not in covered]


def with_full_stop(wording: Tokenised) -> Tokenised:
    """So that another wording can follow it."""
    if ends_sentence(wording.tokens[-1]):
        return wording
    whole = wording.fixed == len(wording.tokens)
    return replace(wording, tokens=(*wording.tokens, FULL_STOP), fixed=wording.fixed + whole)


def can_learn(intent: Intent) -> bool:
    return any(_learnable(intent))


@lru_cache(4096)
def slot_of(token: str) -> str | None:
    return next(iter(placeholders.names(token)), None) if token.endswith("}") else None


@lru_cache(4096)
def ends_sentence(token: str) -> bool:
    return _SENTENCE_END.fullmatch(token) is not None


def join(pieces: tuple[str, ...]) -> str:
    return "".join(pieces).strip()


def circumstances(reply: Reply) -> tuple[object, ...]:
    return frozenset(reply.conditions), reply.previous_intent, reply.outcome


def _learnable(intent: Intent) -> Iterator[Tokenised]:
    for wording in map(_tokenise, () if intent.exact else intent.replies):
        says_each_once = len(wording.slots) == len(placeholders.names(wording.reply.text))
        if says_each_once and 0 < len(wording.tokens) <= LONGEST:
            yield wording


def _tokenise(reply: Reply) -> Tokenised:
    pieces: list[str] = []
    space, fixed_at = " ", 0
    for text, is_placeholder in placeholders.parts(reply.text.strip()):
        if is_placeholder:
            pieces.append(f"{space}{{{text}}}")
            space = ""
            continue
        last_fixed = max((match.start() for match in _FIXED.finditer(text)), default=-1)
        position = 0
        for start, end in tokens.offsets(text):
            pieces.append(space + placeholders.escape(text[position:end]))
            space, position = "", end
            if start <= last_fixed:
                fixed_at = len(pieces)
        space += text[position:]
    # A fixed sentence may lean on earlier ones ("Business is roomy. It allows 30 kg."), so they go with it.
    ends = (n for n, piece in enumerate(pieces, 1) if n >= fixed_at and ends_sentence(piece))
    slots = frozenset(placeholders.names(reply.text))
    fixed = len(pieces) if not slots else next(ends, len(pieces)) if fixed_at else 0
    return Tokenised(reply, tuple(pieces), slots, fixed)


def _shortened(wording: Tokenised, optional: set[str]) -> Iterator[Tokenised]:
    """From "to {destination} for {date}." comes "to {destination}.", and so on while that can be repeated."""
    pieces = wording.tokens
    for at in range(2, len(pieces)):
        closes = at + 1 == len(pieces) or _PUNCTUATION.fullmatch(pieces[at + 1])
        linked = (
            slot_of(pieces[at - 2]) and pieces[at - 1].strip().isalpha() and not _FIXED.search(pieces[at - 1])
        )
        if closes and linked and slot_of(pieces[at]) in optional:
            short = _tokenise(replace(wording.reply, text=join(pieces[: at - 1] + pieces[at + 1 :]), count=1))
            yield short
            yield from _shortened(short, optional)
            return
