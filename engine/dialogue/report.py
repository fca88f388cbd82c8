"""A turn's steps as one answer, with all that "Why this answer" shows."""

import time

from engine.dialogue import state as states
from engine.dialogue.scene import Scene
from engine.results import Turn


def turn(scene: Scene, previous_intent: str | None, started: float) -> Turn:
    steps, state = scene.steps, scene.state
    parse = scene.parse(scene.message.text)
    new = [step for step in steps if not step.resumed] or steps
    # A question sets the turn's kind, since the caller must answer it. Otherwise the first step does.
    main = new[-1] if new[-1].kind in ("ask", "confirm") else new[0]
    reply = "\n\n".join(step.text for step in steps)
    state.record("bot", reply)
    return Turn(
        reply=reply,
        kind=main.kind,
        state=states.dump(state),
        intent=main.intent,
        intents=tuple(step.intent for step in new if step.intent),
        slots={name: value for step in new for name, value in step.slots.items()} | main.slots,
        passages=tuple(dict.fromkeys(passage for step in steps for passage in step.passages)),
        buttons=steps[-1].buttons,
        parse=parse,
        threshold=scene.bot.threshold,
        origin=main.origin,
        previous_intent=previous_intent,
        remembered={name: value.resolved for name, value in state.remembered.items()},
        milliseconds=(time.perf_counter() - started) * 1000,
    )
