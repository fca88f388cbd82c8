"""Whether every intent has something to say, and the values to say it with."""

from collections.abc import Iterator
from difflib import get_close_matches

from engine.checks.finding import Flaw, check, quote
from engine.corpus import Corpus
from engine.text import placeholders


@check("no-reply", "warning")
def no_reply(corpus: Corpus) -> Iterator[Flaw]:
    for intent in corpus.intents:
        if not any(reply.text.strip() for reply in intent.replies):
            message = f"{quote(intent.name)} has no reply."
            yield Flaw(intent.name, "replies", message, "Write what the bot should answer.")


@check("unknown-placeholder", "warning")
def unknown_placeholder(corpus: Corpus) -> Iterator[Flaw]:
    """An action's results are known only once it has run, so its intent may use any name."""
    for intent in corpus.intents:
        if intent.action:
            continue
        declared = {slot.name for slot in intent.slots}
        for reply in intent.replies:
            for name in dict.fromkeys(placeholders.names(reply.text)):
                if name not in declared:
                    yield Flaw(
                        intent.name,
                        "replies",
                        f"{quote(reply.text)} will never be said: {quote(name)} is not a slot of "
                        f"{quote(intent.name)}.",
                        "Correct the name or add that slot. To show a brace, type it twice.",
                        reply.text,
                        (
                            ("slot", name),
                            *(("meant", slot) for slot in get_close_matches(name, declared, 1, 0.75)),
                        ),
                    )


@check("stray-brace", "warning")
def stray_brace(corpus: Corpus) -> Iterator[Flaw]:
    for intent in corpus.intents:
        for reply in intent.replies:
            if placeholders.has_stray_brace(reply.text):
                yield Flaw(
                    intent.name,
                    "replies",
                    f"{quote(reply.text)} has a brace without its pair, which people will see.",
                    "Write a slot as {name}. To show a brace, type it twice.",
                    reply.text,
                )


@check("impossible-condition", "warning")
def impossible_condition(corpus: Corpus) -> Iterator[Flaw]:
    for intent in corpus.intents:
        if intent.action:
            continue
        declared = {slot.name for slot in intent.slots}
        for reply in intent.replies:
            unknown = [slot for slot, _ in reply.conditions if slot not in declared]
            if unknown:
                cause = f"it depends on {quote(unknown[0])}, which is not a slot of {quote(intent.name)}"
                fix = "Add that slot, or remove the condition."
            elif reply.outcome == "failure":
                cause = f"it is for a failed action, and {quote(intent.name)} has no action"
                fix = "Choose an action, or remove the condition."
            else:
                continue
            message = f"{quote(reply.text)} will never be said: {cause}."
            yield Flaw(
                intent.name,
                "replies",
                message,
                fix,
                reply.text,
                tuple(("slot", slot) for slot in unknown[:1]),
            )
