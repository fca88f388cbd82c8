"""The limits that import keeps to, so that whatever passes can be exported and read back."""

from collections.abc import Iterator

from engine import limits
from engine.checks.finding import Flaw, all_utterances, check, quote
from engine.corpus import Corpus


@check("domain-too-large", "error")
def domain_too_large(corpus: Corpus) -> Iterator[Flaw]:
    utterances = len(corpus.out_of_scope) + sum(len(intent.utterances) for intent in corpus.intents)
    for things, count, limit in (
        ("intents", len(corpus.intents), limits.INTENTS),
        ("utterances", utterances, limits.UTTERANCES),
    ):
        if count > limit:
            message = f"The domain has {count:,} {things}, and the limit is {limit:,}."
            yield Flaw(None, things, message, "Delete some, or split it into two domains.")


@check("text-too-long", "error")
def text_too_long(corpus: Corpus) -> Iterator[Flaw]:
    for name, field, utterance in all_utterances(corpus):
        if len(utterance.text) > limits.UTTERANCE_CHARACTERS:
            yield _too_long(name, field, utterance.text, limits.UTTERANCE_CHARACTERS)
    for intent in corpus.intents:
        for reply in intent.replies:
            if len(reply.text) > limits.REPLY_CHARACTERS:
                yield _too_long(intent.name, "replies", reply.text, limits.REPLY_CHARACTERS)


def _too_long(intent: str | None, field: str, text: str, limit: int) -> Flaw:
    message = f"{quote(text)} has {len(text):,} characters, and the limit is {limit:,}."
    return Flaw(intent, field, message, "Shorten it.", text)
