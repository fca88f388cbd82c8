"""One turn: what a message means, given the question that the bot asked last."""

from engine.dialogue import agenda, asking, filling, routing, signals
from engine.dialogue.message import Message, WordList
from engine.dialogue.routing import Request
from engine.dialogue.scene import Scene, Step
from engine.dialogue.state import Doubt, Task, Value
from engine.results import Passage
from engine.text import tokens

_MOST_MISSES = 2  # a question is asked again this often


def take(scene: Scene) -> None:
    """Adds what the bot says to `scene.steps`, and moves `scene.state` on."""
    state = scene.state
    doubt, state.doubt = state.doubt, None
    if doubt and (chosen := _chosen(scene, doubt)):
        _serve(scene, [routing.start(scene, chosen, Message(doubt.text))])
    elif doubt and state.tasks:
        _serve(scene, routing.route(scene, scene.message))  # not an answer to the task: that was not asked
    elif state.tasks:
        _continue(scene, state.tasks[0])
    elif amended := _amended(scene):
        _serve(scene, [amended])
    else:
        _serve(scene, routing.route(scene, scene.message))
    if not scene.steps:
        scene.say("anything_else" if signals.is_remark(scene, scene.message) else "fallback", "fallback")


def _serve(scene: Scene, requests: list[Request], *, agreed: Task | None = None) -> None:
    tasks = [request for request in requests if isinstance(request, Task)]
    agenda.add(scene, tasks)
    if agreed:
        scene.state.tasks = [agreed, *(task for task in scene.state.tasks if task is not agreed)]
    for request in requests:
        if isinstance(request, Doubt):
            scene.state.doubt = request
            scene.steps.append(asking.between(scene, request))
            return
        if isinstance(request, Passage):
            scene.steps.append(Step(request.text, "document", passages=(request,)))
    agenda.advance(scene, agreed=agreed)


def _continue(scene: Scene, task: Task) -> None:
    message = scene.message
    if task.confirming and (rest := signals.after_yes(scene, task)):
        more = routing.route(scene, rest) if rest.words else []
        _serve(scene, [request for request in more if not _repeats(request, task)], agreed=task)
        return
    if scene.phrases.leave.find(message) and len(scene.knowledge.stems(message)) <= 1:
        scene.state.tasks = []
        _serve(scene, routing.route(scene, message))
        return

    values = filling.in_answer(scene, task, message)
    is_certain = _are_certain(scene, task, values)
    rest = None if is_certain and values != _held(task, values) else signals.after_stop(scene, task)
    if rest is not None and not (is_certain and task.asking in values):
        _stop(scene, task, routing.route(scene, rest) if rest.words else [])
        return
    others = _digression(scene, task, values, is_certain)
    if others and scene.phrases.correct.find(message) and isinstance(others[0], Task):
        scene.state.tasks.remove(task)  # "actually, track my order instead"
    if others:
        _serve(scene, others)
    elif values != _held(task, values) or task.asking in values or not (task.asking or task.confirming):
        task.fill(values)
        task.misses = 0
        agenda.advance(scene, task)
    elif task.misses < _MOST_MISSES:
        task.misses += 1
        agenda.advance(scene, task)
    else:
        scene.state.tasks.remove(task)
        scene.say("gave_up", "cancelled", task.intent)
        agenda.advance(scene)


def _stop(scene: Scene, task: Task, instead: list[Request]) -> None:
    scene.state.tasks.remove(task)
    scene.state.finished = None
    instead = [request for request in instead if not _repeats(request, task)]
    if not instead:
        scene.say("cancelled", "cancelled", task.intent)
    _serve(scene, instead)


def _digression(scene: Scene, task: Task, values: dict[str, Value], is_certain: bool) -> list[Request]:
    """The other things that a message asks for, if it is no answer."""
    message, intent = scene.message, scene.intent(task.intent)
    answer = values.get(task.asking or "")
    rest = signals.substance(scene, message)
    is_question = signals.is_question(scene, message)
    if is_certain:  # "cancel booking BK12" while an order id is wanted
        rest = rest.without(_places(message, values))
        if not scene.knowledge.stems(rest):
            return []
    elif (
        answer
        and not is_question
        and filling.takes_phrases(scene, next(s for s in intent.slots if s.name == task.asking))
    ):
        return []  # a complaint may well be about a refund
    elif not rest.words or signals.is_remark(scene, message):
        return []

    def is_other(request: Request) -> bool:
        if isinstance(request, Passage):
            return is_question or not values
        if isinstance(request, Doubt):
            return not values and task.intent not in request.intents
        if request.intent == task.intent:
            return False
        if not values:
            return True
        usage = scene.knowledge.usage(intent)
        theirs = scene.knowledge.usage(scene.intent(request.intent))
        stems = scene.knowledge.stems(rest)
        return any(theirs.has_exactly(stem) and not usage.has_exactly(stem) for stem in stems) or not stems

    requests = routing.route(scene, message)
    return [request for request in requests if is_other(request)]


def _amended(scene: Scene) -> Task | None:
    """The finished task again, if the message only changes its values: "actually, make it tomorrow"."""
    finished, message = scene.state.finished, scene.message
    if finished is None or finished.intent != scene.state.previous_intent:
        return None
    intent = scene.intent(finished.intent)
    is_marked = bool(signals.corrections(scene, message))
    parse = scene.parse(message.text)
    if not intent.slots or (not is_marked and parse and parse.in_scope and len(message.words) > 3):
        return None
    values = filling.in_answer(scene, finished, message)
    if not values or not (
        is_marked or (_are_certain(scene, finished, values) and finished.values.keys().isdisjoint(values))
    ):
        return None
    rest = signals.substance(scene, message).without(
        _places(message, finished.values | values) + _places(message, finished.values)
    )
    usage, names = (
        scene.knowledge.usage(intent),
        scene.knowledge.stems(Message(" ".join(filling.label(slot.name) for slot in intent.slots))),
    )
    if not all(stem in names or (is_marked and usage.has(stem)) for stem in scene.knowledge.stems(rest)):
        return None
    if (
        not _are_certain(scene, finished, values)
        and any(
            not isinstance(request, Task) or request.intent != intent.name
            for request in routing.route(scene, signals.substance(scene, message))
        )
        and len(scene.knowledge.stems(signals.substance(scene, message))) > 1
    ):
        return None
    # Its action has run already, so it runs again only after a yes.
    return Task(intent.name, finished.values | values, doubtful=bool(intent.action))


def _chosen(scene: Scene, doubt: Doubt) -> str | None:
    """The intent that the answer to "Did you mean …?" picks."""
    message = scene.message
    offered = list(enumerate(zip(doubt.intents, asking.titles(scene, doubt), strict=True), start=1))
    for number, (name, title) in offered:
        if tokens.gist(message.text) in (tokens.gist(title), str(number)):
            return name
    if len(scene.knowledge.stems(message)) <= 1:
        from engine.values.numbers import spelled

        for found in spelled(message.text, scene.knowledge.language[:2], ordinals=True)[:1]:
            if found.resolved in (1, 2):
                return doubt.intents[int(found.resolved) - 1]
    stems = set(scene.knowledge.stems(message))
    picked = [
        name
        for _, (name, title) in offered
        if stems and stems <= set(scene.knowledge.stems(Message(f"{title} {filling.label(name)}")))
    ]
    if len(picked) == 1:
        return picked[0]
    return (
        doubt.intents[0] if scene.phrases.yes.opening(message) and signals.is_remark(scene, message) else None
    )


def _are_certain(scene: Scene, task: Task, values: dict[str, Value]) -> bool:
    slots = scene.intent(task.intent).slots
    return any(filling.is_certain(scene, slot, values[slot.name]) for slot in slots if slot.name in values)


def _held(task: Task, values: dict[str, Value]) -> dict[str, Value]:
    return {name: task.values[name] for name in values if name in task.values}


def _places(message: Message, values: dict[str, Value]) -> list[tuple[int, int]]:
    return WordList(value.typed for value in values.values()).find(message)


def _repeats(request: Request, task: Task) -> bool:
    return (
        isinstance(request, Task)
        and request.intent == task.intent
        and request.resolved.items() <= task.resolved.items()
    )
