"""Whether the intents, collections and actions that an intent names exist."""

from collections.abc import Collection, Iterator

from engine.checks.finding import Finding, Flaw, check, quote
from engine.corpus import Corpus


@check("unknown-intent", "warning")
def unknown_intent(corpus: Corpus) -> Iterator[Flaw]:
    known = {intent.name for intent in corpus.intents}
    for intent in corpus.intents:
        for field, subject, names in (
            ("only_after", quote(intent.name), intent.only_after),
            (
                "utterances",
                f"An utterance of {quote(intent.name)}",
                [u.previous_intent for u in intent.utterances],
            ),
            ("replies", f"A reply of {quote(intent.name)}", [r.previous_intent for r in intent.replies]),
        ):
            for name in dict.fromkeys(names):
                if name is not None and name not in known:
                    message = f"{subject} is meant to follow {quote(name)}, but no intent has that name."
                    yield Flaw(intent.name, field, message, "Choose an intent that exists, or none.", name)


def missing_collections(corpus: Corpus, collections: Collection[str]) -> Iterator[Finding]:
    from engine.retrieval import matching_collections  # brings numpy, which `validate` need not load

    for intent in corpus.intents:
        wanted = intent.retrieval.collection
        if not intent.retrieval.enabled:
            continue
        if not collections:
            cause, fix = "documents, but the domain has no sources", "Add a source, or turn the passages off."
        elif wanted and not matching_collections(wanted, collections):
            cause = f"the collection {quote(wanted)}, but no source is in it"
            fix = "Put a source in that collection, or choose another."
        else:
            continue
        message = f"{quote(intent.name)} shows passages from {cause}."
        yield Finding("missing-collection", "warning", intent.name, "retrieval", message, fix, wanted or "")


def missing_actions(corpus: Corpus, actions: Collection[str]) -> Iterator[Finding]:
    for intent in corpus.intents:
        if intent.action and intent.action not in actions:
            message = f"{quote(intent.name)} runs {quote(intent.action)}, but no action has that name."
            fix = "Add a webhook with that name, or choose another action."
            yield Finding("missing-action", "warning", intent.name, "action", message, fix, intent.action)
