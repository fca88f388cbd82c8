"""Work through the unfinished tasks: finish those that are ready, and ask the first open question."""

from dataclasses import replace

from engine.corpus import Intent
from engine.dialogue import asking, finishing, slots
from engine.dialogue.scene import Scene, Step
from engine.dialogue.state import MOST_TASKS, Task

_MOST_INTERRUPTIONS = 5  # after which the user has plainly moved on


def add(scene: Scene, tasks: list[Task], *, after: Task | None = None) -> None:
    """New requests go first, or just after a task. One that is made again replaces its unfinished twin."""
    names = {task.intent for task in tasks}
    earlier = [task for task in scene.state.tasks if task is not after and task.intent not in names]
    scene.state.tasks = [*filter(None, [after]), *tasks, *earlier][:MOST_TASKS]


def advance(scene: Scene, answered: Task | None = None, *, agreed: Task | None = None) -> list[Step]:
    """Returns the question to end the turn with, if there is one.

    `answered` is the task that this message was about, and `agreed` the one that got its yes.
    """
    state = scene.state
    waiting: list[Task] = []
    questions = []
    for task in state.tasks:
        intent = scene.intent(task.intent)
        state.remember(task, intent)
        _recall(scene, task, intent)
        is_resumed = task is not answered and task is not agreed and bool(task.asking or task.confirming)
        needs_more = _missing(task, intent) or (task is not agreed and _needs_yes(scene, task, intent))
        # A plain reply need not wait its turn, but an action may depend on the one before it.
        if not needs_more and not (waiting and intent.action):
            scene.steps.append(finishing.finish(scene, task, intent))
            state.finish(task, intent)
            continue
        if is_resumed and not waiting:
            task.interruptions += 1
            if task.interruptions > _MOST_INTERRUPTIONS:
                continue
        if not waiting:
            questions.append(_ask(scene, task, intent, is_resumed))
        waiting.append(task)
    state.tasks = waiting
    return questions


def _missing(task: Task, intent: Intent) -> list[str]:
    return [
        slot.name
        for slot in intent.slots
        if (slot.required or slot.name == task.unclear) and slot.name not in task.values
    ]


def _needs_yes(scene: Scene, task: Task, intent: Intent) -> bool:
    action = scene.bot.action(intent.action) if intent.action else None
    return intent.confirm or task.doubtful or (action is not None and action.confirm)


def _recall(scene: Scene, task: Task, intent: Intent) -> None:
    """A remembered value fills any empty slot of its name that it fits."""
    for slot in intent.slots:
        value = scene.state.remembered.get(slot.name)
        if value and slot.name not in task.values and slots.read(scene, slot, value.typed):
            task.values = {slot.name: value, **task.values}


def _ask(scene: Scene, task: Task, intent: Intent, is_resumed: bool) -> Step:
    slot = next((slot for slot in intent.slots if slot.name in _missing(task, intent)), None)
    task.asking, task.confirming = slot.name if slot else None, slot is None
    asked = replace(task, misses=0) if is_resumed else task
    step = asking.for_slot(scene, asked, slot) if slot else asking.for_yes(scene, asked, intent)
    return (
        replace(step, text=f"{scene.phrases.say('resume')} {step.text}", resumed=True) if is_resumed else step
    )
