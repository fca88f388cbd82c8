"""Whether the utterances can teach the bot to tell the intents apart."""

from collections.abc import Iterator
from statistics import median_high, median_low

from engine.checks.finding import Flaw, all_utterances, check, home, quote, twin
from engine.corpus import Corpus, Intent, Utterance
from engine.text.tokens import identity

ENOUGH_UTTERANCES = 5
SKEW = 10  # times more, or fewer, than a typical intent


def _trained(intent: Intent) -> int:
    return sum(not utterance.test_only for utterance in intent.utterances)


@check("empty-utterance", "error")
def empty_utterance(corpus: Corpus) -> Iterator[Flaw]:
    for intent, field, utterance in all_utterances(corpus):
        if not utterance.text.strip():
            message = f"An utterance in {home(intent)} has no text."
            yield Flaw(intent, field, message, "Write what a person would say, or delete it.", utterance.text)


@check("conflicting-utterance", "warning")
def conflicting_utterance(corpus: Corpus) -> Iterator[Flaw]:
    """No conflict where the conversation tells two intents apart, as with "yes" after different questions."""
    only_after = {intent.name: intent.only_after for intent in corpus.intents if intent.only_after}
    first: dict[tuple[str, str | None], tuple[str | None, Utterance]] = {}
    reported = set()
    for intent, field, utterance in all_utterances(corpus):
        text = identity(utterance.text)
        previous = utterance.previous_intent
        for after in only_after.get(intent, (previous,)) if intent and previous is None else (previous,):
            other, original = first.setdefault((text, after), (intent, utterance))
            if other != intent and (text, intent) not in reported:
                reported.add((text, intent))
                yield Flaw(
                    intent,
                    field,
                    f"{quote(utterance.text)} is in both {home(other)} and {home(intent)}.",
                    "Keep it in one place, or reword it.",
                    utterance.text,
                    twin(other, original),
                )


@check("no-intents", "warning")
def no_intents(corpus: Corpus) -> Iterator[Flaw]:
    if not corpus.intents:
        message = "The domain has no intents, so the bot can only answer from documents."
        yield Flaw(None, "intents", message, "Add an intent for each thing that people ask for.")


@check("no-utterances", "warning")
def no_utterances(corpus: Corpus) -> Iterator[Flaw]:
    for intent in corpus.intents:
        if not _trained(intent):
            has = "only test-only utterances" if intent.utterances else "no utterances"
            yield Flaw(
                intent.name,
                "utterances",
                f"{quote(intent.name)} has {has}, so the bot cannot learn how people ask for it.",
                f"Add at least {ENOUGH_UTTERANCES} things that a person might say.",
            )


@check("few-utterances", "warning")
def few_utterances(corpus: Corpus) -> Iterator[Flaw]:
    for intent in corpus.intents:
        if 0 < (count := _trained(intent)) < ENOUGH_UTTERANCES:
            yield Flaw(
                intent.name,
                "utterances",
                f"{quote(intent.name)} has only {count} utterance{'s' * (count > 1)} to learn from.",
                f"Add at least {ENOUGH_UTTERANCES - count} more, in different words.",
            )


@check("skewed-utterances", "warning")
def skewed_utterances(corpus: Corpus) -> Iterator[Flaw]:
    counts = {intent.name: count for intent in corpus.intents if (count := _trained(intent))}
    if not counts:
        return
    low, high = median_low(counts.values()), median_high(counts.values())
    for name, count in counts.items():
        if count > SKEW * max(low, ENOUGH_UTTERANCES):
            message = f"{quote(name)} has {count:,} utterances, while a typical intent has {low:,}."
            yield Flaw(name, "utterances", message, "Add more to the other intents, or split this one.")
        elif count >= ENOUGH_UTTERANCES and count * SKEW < high:
            message = f"{quote(name)} has {count:,} utterances, while a typical intent has {high:,}."
            yield Flaw(name, "utterances", message, "Add more, so that the larger intents do not drown it.")
