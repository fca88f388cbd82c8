"""One turn: what a message means, given the question that the bot asked last."""

from engine.dialogue import agenda, amending, consent, doubts, filling, routing, signals, splitting
from engine.dialogue.digressions import digression
from engine.dialogue.message import Message
from engine.dialogue.routing import Request
from engine.dialogue.scene import Scene, Step
from engine.dialogue.state import MOST_TASKS, Doubt, Task
from engine.results import Passage

_MOST_MISSES = 2  # a question is asked again this often


def take(scene: Scene) -> None:
    """Adds what the bot says to `scene.steps`, and moves `scene.state` on."""
    state = scene.state
    doubt, state.doubt = state.doubt, None
    if doubt and (chosen := doubts.chosen(scene, doubt)):
        _serve(scene, [routing.start(scene, chosen, Message(doubt.text))])
    elif state.tasks:
        _continue(scene, state.tasks[0])
    elif not doubt and (amended := amending.amended(scene)):
        _serve(scene, [amended])
    else:
        _serve(scene, routing.route(scene, scene.message))
    if not scene.steps:
        scene.say(_last_resort(scene), "fallback")


def _last_resort(scene: Scene) -> str:
    """The built-in phrase for a message that no intent or passage answers."""
    message, phrases = scene.message, scene.phrases
    if phrases.greeting.is_all_of(message):
        return "greeted"
    parting = phrases.thanks.find(message) + phrases.leave.find(message)
    if parting and not scene.knowledge.stems(message.without(parting)) and not phrases.no.find(message):
        return "thanked"
    wanted = routing.besides_refusal(scene, message)
    wants_nothing = signals.is_remark(scene, wanted) or (wanted is not message and not wanted.words)
    return "anything_else" if wants_nothing else "fallback"


def _serve(
    scene: Scene, requests: list[Request], *, answered: Task | None = None, agreed: Task | None = None
) -> None:
    """The requests come after the task that the message has `answered` or `agreed` to."""
    first = answered or agreed
    if requests and isinstance(requests[0], Doubt) and not first:
        scene.state.doubt = requests[0]
        scene.steps.append(doubts.question(scene, requests[0]))
        return
    tasks = [request for request in requests if isinstance(request, Task)]
    agenda.add(scene, tasks, after=first)
    # Each answer from the documents keeps its place among the requests.
    quotes = [
        (at, request) for at, request in enumerate(requests, bool(first)) if isinstance(request, Passage)
    ]
    question = agenda.advance(scene, answered, agreed=agreed)
    for at, passage in quotes:
        scene.steps.insert(at, Step(passage.text, "document", passages=(passage,)))
    scene.steps += question


def _continue(scene: Scene, task: Task) -> None:
    message = scene.message
    if task.confirming and (rest := consent.after_yes(scene, task)):
        _serve(scene, _besides(scene, task, rest), agreed=task)
        return
    answer = filling.in_answer(scene, task, message)
    if not answer.is_certain and signals.is_leaving(scene, message):
        scene.state.tasks = []
        _stop(scene, task, routing.route(scene, message))
    elif not (answer.is_certain and answer.is_news) and (rest := consent.after_stop(scene, task)):
        _stop(scene, task, _besides(scene, task, rest))
    elif others := digression(scene, task, answer):
        _digress(scene, task, answer, others)
    elif _take_answer(scene, task, answer):
        scene.steps += agenda.advance(scene, task)
    else:
        _stop(scene, task, [], phrase="gave_up")


def _digress(scene: Scene, task: Task, answer: filling.Answer, others: list[Request]) -> None:
    message, answered = scene.message, None
    if signals.is_replacing(scene, message) and isinstance(others[0], Task):
        scene.state.tasks.remove(task)
    elif answer.is_certain and scene.phrases.joins.opening(Message(message.text[answer.end :])):
        task.fill(answer.values)  # "Pune, and how much can I carry?"
        task.misses, answered = 0, task
    _serve(scene, others, answered=answered)


def _take_answer(scene: Scene, task: Task, answer: filling.Answer) -> bool:
    """False once too many answers in a row were of no use."""
    if answer.is_news or not (task.asking or task.confirming):
        answer.put_into(task)
        task.misses = 0
        first, *more = splitting.one_each(scene, scene.message, task)  # "ORD1 and ORD2"
        task.values = first.values
        scene.state.tasks[1:1] = [Task(task.intent, other.values) for other in more]
        del scene.state.tasks[MOST_TASKS:]
    elif task.asking and task.values and signals.is_objection(scene, scene.message):
        task.values.popitem()  # the latest, which is then asked for again
        task.misses = 0
    elif task.asking and task.asking == task.unclear:
        task.unclear = None  # it is optional, so the task goes on without it
    else:
        task.misses += 1
        return task.misses <= _MOST_MISSES
    return True


def _stop(scene: Scene, task: Task, instead: list[Request], phrase: str = "cancelled") -> None:
    state = scene.state
    state.tasks = [other for other in state.tasks if other is not task]
    state.finished = state.previous_intent = None
    if not instead:
        scene.say(phrase, "cancelled", task.intent)
    _serve(scene, instead)


def _besides(scene: Scene, task: Task, rest: Message) -> list[Request]:
    """What the rest of a message asks for, less a repeat of the task: "yes, and delete it now"."""
    return [
        request
        for request in (routing.route(scene, rest) if rest.words else [])
        if not isinstance(request, Task)
        or request.intent != task.intent
        or not request.resolved.items() <= task.resolved.items()
    ]
