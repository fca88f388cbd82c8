"""The bot's questions: for a slot, and for a yes."""

from collections.abc import Mapping

from engine.corpus import Intent, Slot
from engine.dialogue.scene import Scene, Step
from engine.dialogue.slots import label, read
from engine.dialogue.state import Task
from engine.text import placeholders

_MOST_DEFAULT_BUTTONS = 6
_LONGEST_TITLE = 60


def for_slot(scene: Scene, task: Task, slot: Slot) -> Step:
    value_type = scene.knowledge.types.get(slot.type)
    typed = {name: value.typed for name, value in (scene.state.remembered | task.values).items()}
    if slot.prompt.strip() and typed.keys() >= set(placeholders.names(slot.prompt)):
        question = placeholders.fill(slot.prompt, typed)
    else:
        question = scene.phrases.say("ask", slot=label(slot.name))
    example = value_type.example(scene.bot.today()) if value_type and task.misses else ""
    likeness = scene.knowledge.likeness(slot)
    example = example or likeness.example
    if task.misses and example and example not in question and not likeness.codes(question):
        question += " " + scene.phrases.say("example", example=example)
    choices = value_type.choices if value_type else ()
    buttons = slot.buttons or (choices if len(choices) <= _MOST_DEFAULT_BUTTONS else ())
    buttons = buttons or _last_used(scene, slot)
    return Step(_again(scene, task, question), "ask", task.intent, task.resolved, buttons=buttons)


def _last_used(scene: Scene, slot: Slot) -> tuple[str, ...]:
    """ "Refund it" may mean the order that was just tracked. That is offered, and never assumed."""
    value = scene.state.finished.values.get(slot.name) if scene.state.finished else None
    is_fit = value and scene.knowledge.likeness(slot).is_code and read(scene, slot, value.typed)
    return (value.typed,) if value and is_fit else ()


def for_yes(scene: Scene, task: Task, intent: Intent) -> Step:
    request = f"{title(intent)} {listed(task.typed)}".strip()
    question = _again(scene, task, scene.phrases.say("confirm", request=request))
    buttons = (scene.phrases.say("yes"), scene.phrases.say("no"))
    return Step(question, "confirm", task.intent, task.resolved, buttons=buttons)


def title(intent: Intent) -> str:
    description = intent.description.strip().rstrip(".")
    is_fit = 0 < len(description) <= _LONGEST_TITLE and description != intent.name
    return description if is_fit else label(intent.name).capitalize()


def listed(values: Mapping[str, str]) -> str:
    return f"({', '.join(f'{label(name)}: {value}' for name, value in values.items())})" if values else ""


def _again(scene: Scene, task: Task, question: str) -> str:
    say = scene.phrases.say
    return " ".join(
        [say("ask_again")] * (task.misses > 0) + [question] + [say("way_out")] * (task.misses > 1)
    )
