"""Work through the unfinished tasks: finish those that are ready, and ask the first open question."""

from dataclasses import replace

from engine.corpus import Intent
from engine.dialogue import asking, filling, finishing
from engine.dialogue.scene import Scene, Step
from engine.dialogue.state import MOST_TASKS, Task

_MOST_INTERRUPTIONS = 3  # after which the user has plainly moved on


def add(scene: Scene, tasks: list[Task]) -> None:
    """New requests go first. One that is made again replaces its unfinished twin."""
    names = {task.intent for task in tasks}
    earlier = [task for task in scene.state.tasks if task.intent not in names]
    scene.state.tasks = [*tasks, *earlier][:MOST_TASKS]


def advance(scene: Scene, answered: Task | None = None, *, agreed: Task | None = None) -> None:
    """`answered` is the task that this message was about, and `agreed` the one that got its yes."""
    state = scene.state
    waiting: list[Task] = []
    question = None
    for task in state.tasks:
        intent = scene.intent(task.intent)
        _remember(scene, task, intent)
        is_resumed = task is not answered and task is not agreed and bool(task.asking or task.confirming)
        needs_more = _missing(task, intent) or (task is not agreed and _needs_yes(scene, task, intent))
        # A plain reply need not wait its turn, but an action may depend on the one before it.
        if not needs_more and not (waiting and intent.action):
            scene.steps.append(finishing.finish(scene, task, intent))
            state.previous_intent = task.intent
            if intent.slots or intent.action:
                state.finished = Task(task.intent, task.values)
            continue
        if is_resumed and not waiting:
            task.interruptions += 1
            if task.interruptions > _MOST_INTERRUPTIONS:
                continue
        if not waiting:
            question = _ask(scene, task, intent, is_resumed)
        waiting.append(task)
    state.tasks = waiting
    if question:
        scene.steps.append(question)


def _missing(task: Task, intent: Intent) -> list[str]:
    return [slot.name for slot in intent.slots if slot.required and slot.name not in task.values]


def _needs_yes(scene: Scene, task: Task, intent: Intent) -> bool:
    action = scene.bot.action(intent.action) if intent.action else None
    return intent.confirm or task.doubtful or (action is not None and action.confirm)


def _remember(scene: Scene, task: Task, intent: Intent) -> None:
    remembered = scene.state.remembered
    for slot in intent.slots:
        if slot.name in task.values:
            if slot.remember:
                remembered[slot.name] = task.values[slot.name]
        elif slot.name in remembered and filling.read(scene, slot, remembered[slot.name].typed):
            task.values = {slot.name: remembered[slot.name], **task.values}


def _ask(scene: Scene, task: Task, intent: Intent, is_resumed: bool) -> Step:
    slot = next((slot for slot in intent.slots if slot.name in _missing(task, intent)), None)
    task.asking, task.confirming = slot.name if slot else None, slot is None
    asked = replace(task, misses=0) if is_resumed else task
    step = asking.for_slot(scene, asked, slot) if slot else asking.for_yes(scene, asked, intent)
    return (
        replace(step, text=f"{scene.phrases.say('resume')} {step.text}", resumed=True) if is_resumed else step
    )
