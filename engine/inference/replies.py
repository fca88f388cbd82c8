"""Words a reply: generated if one passes the check, else as the author wrote it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import groupby

from engine.corpus import Corpus, Outcome
from engine.inference import frames, wordings
from engine.inference.context import NO_CONTEXT, Context
from engine.inference.generator import BEAM, Generator
from engine.inference.repertoire import Repertoire, Situation
from engine.results import Wording
from engine.text import placeholders

_SAMPLES = 8  # tries at a wording that was not just said


class Replies:
    def __init__(self, corpus: Corpus, generator: Generator | None) -> None:
        self._intents = {intent.name: intent for intent in corpus.intents}
        self._generator = generator
        self._repertoire = cache(self._repertoire_of)

    def say(
        self,
        intent: str,
        values: Mapping[str, str],
        *,
        context: Context = NO_CONTEXT,
        outcome: Outcome | None = None,
        temperature: float = 0.0,
        turn: int = 0,
        seed: int = 0,
        beam: int = BEAM,
    ) -> Wording | None:
        """None when no wording fits.

        `turn` counts how often the intent was answered before. The first reply is the best one; later
        ones are sampled at the temperature, or taken in turn from exact wordings.
        """
        if intent not in self._intents:
            return None
        repertoire = self._repertoire(intent)
        values = {name: value for name, value in values.items() if value.strip()}
        situation = repertoire.situation(values, context.previous_intent, frames.is_failure(outcome))
        authored = repertoire.authored(situation, frozenset(values))
        varying = temperature if turn else 0.0
        generated = None
        for generated in self._generate(repertoire, situation, values, context, varying, seed, beam):
            if not varying or placeholders.fill(generated, values) not in context.texts:
                break
        if generated is not None:
            same = [reply for reply in authored if reply.text.strip() == generated]
            buttons = next((reply.buttons for reply in same or authored if reply.buttons), ())
            return Wording(placeholders.fill(generated, values), "generated", buttons)
        if not authored:
            return None
        reply = authored[turn % len(authored)]
        return Wording(placeholders.fill(reply.text, values), "authored", reply.buttons)

    def _repertoire_of(self, intent: str) -> Repertoire:
        return Repertoire(self._intents[intent], self._generator.vocabulary if self._generator else {})

    def _generate(
        self,
        repertoire: Repertoire,
        situation: Situation,
        values: Mapping[str, str],
        context: Context,
        temperature: float,
        seed: int,
        beam: int,
    ) -> Iterator[str]:
        """Wordings that pass the check, the most wanted first."""
        if self._generator is None or repertoire.intent.exact:
            return
        frame = repertoire.frame(situation, frozenset(values))
        state = self._generator.first_state(frames.bits(frame, repertoire.intent), context)
        for grammar in repertoire.grammars(situation):
            if temperature > 0:
                sampled = self._generator.sample(state, grammar, frame.slots, temperature, seed, _SAMPLES)
                yield from (wordings.join(said) for said in sampled if passes(said, frame.slots))
            best = self._generator.search(state, grammar, frame.slots, beam)
            if passed := [wordings.join(said) for said in best if passes(said, frame.slots)]:
                yield from passed
                return


def passes(said: tuple[str, ...], slots: frozenset[str]) -> bool:
    """Whether a generated reply says each slot once and no other, and no sentence twice."""
    counts = Counter(filter(None, map(wordings.slot_of, said)))
    sentences = [tuple(run) for ends, run in groupby(said, wordings.ends_sentence) if not ends]
    return bool(said) and counts == Counter(slots) and len(sentences) == len(set(sentences))
