"""Trains the reply generator, and watches it answer requests like those that the corpus holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from engine.corpus import Corpus, Intent, Outcome, Reply
from engine.evaluation.scores import FEWEST_OF_ONE, percent
from engine.inference import wordings
from engine.inference.context import Context
from engine.inference.generator import Generator
from engine.inference.grammar import Grammar
from engine.inference.replies import Replies, passes
from engine.inference.runtime import Array
from engine.options import TrainingOptions
from engine.results import Json, Wording
from engine.text import placeholders
from engine.training.run import Report, Run

MOST_REQUESTS = 600
TURNS = 3  # for each request: the first reply is the best one, and later ones are sampled
SAMPLES = 12


class Request(NamedTuple):
    intent: str
    values: dict[str, str]
    previous_intent: str | None = None
    outcome: Outcome | None = None

    def put_to(self, replies: Replies, **settings: Any) -> Wording | None:
        context = Context(self.previous_intent)
        return replies.say(self.intent, self.values, context=context, outcome=self.outcome, **settings)


class Watched(Generator):
    """Counts whether what the network comes up with first passes the checks, which `Replies` keeps quiet."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.verdicts: Counter[bool] = Counter()

    def search(self, state: Array, grammar: Grammar, slots: frozenset[str], *more: Any) -> Any:
        found = super().search(state, grammar, slots, *more)
        self.verdicts.update(passes(said, slots) for said in found[:1])
        return found

    def sample(self, first: Array, grammar: Grammar, slots: frozenset[str], *more: Any) -> Any:
        for said in super().sample(first, grammar, slots, *more):
            self.verdicts[passes(said, slots)] += 1
            yield said


def speaking(corpus: Corpus) -> Corpus:
    return Corpus(corpus.name, tuple(i for i in corpus.intents if i.replies), behaviour=corpus.behaviour)


def trained(intents: Sequence[Intent], options: TrainingOptions, report: Report) -> Watched | None:
    """None if there is no wording to learn."""
    if not (learnable := [intent for intent in intents if wordings.can_learn(intent)]):
        return None
    from engine.training.generator import part

    with TemporaryDirectory() as folder:
        part.train(learnable, Run(options, Path(folder), None), report)
        return Watched(Path(folder))


def request_for(intent: Intent, reply: Reply, known: dict[str, str]) -> Request:
    """The request that the wording was written for. `known` has values for slots without a sample."""
    values = known | {name: value for name, value in reply.samples if value.strip()}
    said = {name: values.get(name, f"[{name}]") for name in placeholders.names(reply.text)}
    return Request(intent.name, said | dict(reply.conditions), reply.previous_intent, reply.outcome)


def score(corpus: Corpus, options: TrainingOptions, report: Report) -> Json:
    """The shares of replies that were `generated`, and of the network's tries that `passed` the checks."""
    generator = trained(corpus.intents, options, report)
    replies = Replies(corpus, generator)
    each = max(1, MOST_REQUESTS // len(corpus.intents))
    requests = [request for intent in corpus.intents for request in islice(_requests(intent), each)]
    written = {intent.name: intent.replies for intent in corpus.intents}
    said = [
        (request, wording)
        for turn in range(TURNS)
        for request in requests
        if (
            wording := request.put_to(replies, temperature=corpus.behaviour.temperature, turn=turn, seed=turn)
        )
    ]
    samples: dict[tuple[bool, str], Json] = {}  # new wordings first: nobody has read those
    for request, wording in said:
        new = all(
            placeholders.fill(reply.text.strip(), request.values) != wording.text.strip()
            for reply in written[request.intent]
        )
        sample = {"intent": request.intent, "slots": request.values, **wording.to_json(), "new": new}
        samples.setdefault((not new, request.intent), sample)
    verdicts = generator.verdicts if generator else Counter()
    generated = sum(wording.origin == "generated" for _, wording in said)
    enough = len(said) >= FEWEST_OF_ONE * TURNS
    return {
        "tested": len(said),
        "generated": percent(generated, len(said)) if enough else None,
        "passed": percent(verdicts[True], verdicts.total()) if enough and verdicts else None,
        "samples": [samples[key] for key in sorted(samples, key=lambda key: key[0])[:SAMPLES]],
    }


def _requests(intent: Intent) -> Iterator[Request]:
    """One for each mix of slots that people say, and for each that a wording is written for."""
    known = {slot: value for one in intent.utterances for slot, value in one.values}
    required = {slot.name: known.get(slot.name, f"[{slot.name}]") for slot in intent.slots if slot.required}
    heard = [Request(intent.name, required | dict(one.values)) for one in intent.utterances]
    written = [request_for(intent, reply, known) for reply in intent.replies]
    distinct: dict[object, Request] = {}
    for request in heard:
        distinct.setdefault((frozenset(request.values), frozenset(), None, None), request)
    for request, reply in zip(written, intent.replies, strict=True):
        distinct.setdefault((frozenset(request.values), *wordings.circumstances(reply)), request)
    return iter(distinct.values())
