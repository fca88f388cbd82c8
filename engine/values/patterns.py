"""The regular expressions of authors' slot types, and the guard on them."""

import regex

from engine.text import tokens

TIMEOUT_SECONDS = 0.05
_LARGEST = 100_000
_PIECE = regex.compile(r"\\.|\[(?:\\.|[^\[\]])++\]|\{(?P<times>[0-9]+)(?:,[0-9]*)?\}|.", regex.DOTALL)
_INSIDE_WORD = rf"[^\W{tokens.UNSPACED[1:]}"
_TRIAL_REPEATS = 60  # enough for a pattern that doubles its work with each character
_TRIAL_CHARACTERS = 30


def compiled(pattern: str) -> regex.Pattern[str] | None:
    """For whole words anywhere in a message, in any letter case. None if it is empty or has a `fault`."""
    return _compile(pattern) if pattern and not fault(pattern) else None


def fault(pattern: str) -> tuple[str, str] | None:
    """Why it cannot be used, to follow "The pattern", and the fix."""
    if _unrolled_size(pattern) > _LARGEST:
        return f"asks for more than {_LARGEST:,} characters", "Lower the numbers in its curly braces."
    try:
        regex.compile(pattern)
        _compile(pattern)
    except (regex.error, RecursionError, OverflowError, ValueError) as error:
        fix = "Close each bracket, and put \\ before a bracket, * or + that is meant as it stands."
        return f"is not a regular expression ({error})", fix
    return None


def is_slow(pattern: regex.Pattern[str], written: str) -> bool:
    """Tries it on runs of its own characters. What this misses still meets the timeout."""
    for character in list(dict.fromkeys(f"a1 {written}"))[:_TRIAL_CHARACTERS]:
        try:
            pattern.findall(character * _TRIAL_REPEATS + "é!", timeout=TIMEOUT_SECONDS)
        except TimeoutError:
            return True
    return False


def _compile(pattern: str) -> regex.Pattern[str]:
    inner = regex.sub(r"^\^|(?<!\\)\$$", "", pattern)
    return regex.compile(rf"(?<!{_INSIDE_WORD})(?:{inner})(?!{_INSIDE_WORD})", regex.I)


def _unrolled_size(pattern: str) -> int:
    """Compiling copies what `{n}` repeats n times, so a mistyped `\\d{9876543210}` would fill the memory."""
    groups, last = [0], 0
    for piece in _PIECE.finditer(pattern):
        if piece["times"]:
            copies = last * (max(int(piece["times"][:12]), 1) - 1)
            groups[-1] += copies
            last += copies
        elif piece[0] == "(":
            groups.append(0)
        else:
            last = groups.pop() if piece[0] == ")" and len(groups) > 1 else 1
            groups[-1] += last
        if groups[-1] > _LARGEST:
            break
    return sum(groups)
