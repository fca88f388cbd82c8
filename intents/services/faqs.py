"""An FAQ as draft intents: its questions the utterances, its answers the replies."""

from typing import NamedTuple

from engine import limits
from engine.formats.draft import named_after
from engine.text import placeholders
from intents import history, transactions
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Change, Intent, Reply, Source, Utterance


class Drafted(NamedTuple):
    change: Change | None
    known: int  # questions that were utterances already
    too_long: int  # answers past the limit of a reply


def questions(source: Source) -> dict[str, str]:
    from engine.documents import faq

    return faq.questions(source.markdown, source.domain.language)


def draft_intents(source: Source, *, by: Visitor) -> Drafted:
    domain, found = source.domain, questions(source)
    if not found:
        raise Refused("No questions were found. Give each a line of its own that ends in a question mark.")
    replies = {question: placeholders.escape(answer) for question, answer in found.items()}
    fitting = [question for question in replies if len(replies[question]) <= limits.REPLY_CHARACTERS]
    with domain.locked():
        names = set(domain.intents.values_list("name", flat=True))
        known = {
            text
            for batch in transactions.batches(fitting)
            for text in domain.utterances.filter(text__in=batch).values_list("text", flat=True)
        }
        intents = {
            question: Intent(
                domain=domain, name=_claim_name(question, names), description=question, exact=True
            )
            for question in fitting
            if question not in known
        }
        if len(names) > limits.INTENTS:
            raise Refused(f"A domain can have at most {limits.INTENTS:,} intents. Shorten the document.")
        summary = f"Made {len(intents):,} intent{'s' * (len(intents) != 1)} from {source.name}"
        with history.record(domain, by=by, summary=summary) as change:
            change.save_all(intents.values())
            change.save_all(Utterance(domain=domain, intent=intents[text], text=text) for text in intents)
            change.save_all(Reply(intent=intents[text], text=replies[text]) for text in intents)
    return Drafted(change.entry, len(known), len(found) - len(fitting))


def _claim_name(question: str, taken: set[str]) -> str:
    taken.add(name := named_after(question, taken=taken))
    return name
