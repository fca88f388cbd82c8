"""A task that has all it needs: run its action, find its passages and word its reply."""

from engine.actions import Conversation, runner
from engine.corpus import Intent
from engine.dialogue import asking
from engine.dialogue.scene import Scene, Step
from engine.dialogue.slots import label
from engine.dialogue.state import Task
from engine.inference.context import Context
from engine.results import Kind, Passage, Wording
from engine.text import tokens

_RECENT_MESSAGES = 3


def finish(scene: Scene, task: Task, intent: Intent) -> Step:
    bot, state = scene.bot, scene.state
    result = runner.Result(True)
    if intent.action:
        conversation = Conversation(
            state.id, intent.name, task.resolved, tuple(state.transcript), bot.workspaces
        )
        result = runner.run(intent.action, bot.action(intent.action), conversation)
    passages = _passages(scene, intent)
    recent = [text for _, text in state.transcript[-_RECENT_MESSAGES:]]
    wording = None
    if not result.timed_out:  # an author's failure wording would claim that nothing happened
        wording = bot.word(
            intent.name,
            result.values | _said(scene, task),
            context=Context(state.previous_intent, (*recent, *(passage.text for passage in passages))),
            outcome=("success" if result.succeeded else "failure") if intent.action else None,
            temperature=bot.behaviour.temperature,
            turn=state.count_answer(intent.name),
        )
    wording = wording or Wording(_plain(scene, task, intent, result), "authored")
    kind: Kind = "action" if intent.action else "reply"
    return Step(wording.text, kind, intent.name, task.resolved, passages, wording.buttons, wording.origin)


def _said(scene: Scene, task: Task) -> dict[str, str]:
    """As typed. But a reply for "size is large" is also the reply for "big"."""
    intent = scene.knowledge.intents[task.intent]
    declared = {slot.name for slot in intent.slots}
    said = {}
    for name, (typed, resolved) in task.values.items():
        is_condition = typed != resolved and any(
            slot == name and tokens.fold(value) == tokens.fold(str(resolved))
            for reply in intent.replies
            for slot, value in reply.conditions
        )
        if name in declared:
            said[name] = str(resolved) if is_condition else typed
    return said


def _passages(scene: Scene, intent: Intent) -> tuple[Passage, ...]:
    index = scene.bot.index if intent.retrieval.enabled else None
    if index is None:
        return ()
    # The last message may be only "Delhi", so the intent speaks for the request too.
    query = f"{scene.message.text} {label(intent.name)} {intent.description}"
    return tuple(index.search(query, collection=intent.retrieval.collection, top_k=intent.retrieval.top_k))


def _plain(scene: Scene, task: Task, intent: Intent, result: runner.Result) -> str:
    """For when no wording fits."""
    say = scene.phrases.say
    if not result.succeeded:
        return (
            f"{say('timed_out' if result.timed_out else 'failed')} {result.values.get('reason', '')}".strip()
        )
    return f"{say('done' if intent.action else 'noted')} {asking.listed(result.values | task.typed)}".strip()
