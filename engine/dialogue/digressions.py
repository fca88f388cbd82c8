"""Whether a message that should answer a question asks for something else."""

from engine.dialogue import filling, routing, signals, slots
from engine.dialogue.routing import Request
from engine.dialogue.scene import Scene
from engine.dialogue.state import Doubt, Task
from engine.results import Passage

_SURE = 0.9  # that a few words are a request


def digression(scene: Scene, task: Task, answer: filling.Answer) -> list[Request]:
    """The other requests in the message. The parser never saw a bare "Delhi", so it is not trusted alone."""
    message, knowledge = scene.message, scene.knowledge
    intent = scene.intent(task.intent)
    is_question = signals.is_question(scene, message)
    rest = signals.substance(scene, message)
    stems = knowledge.stems(rest.without(rest.places_of(answer.typed)) if answer.is_certain else rest)
    if answer.is_certain and not stems:
        return []
    if len(message.words) == 1 and scene.phrases.question.opening(message):
        return []  # "what?" is about the question
    if _is_about_the_slot(scene, task, stems):
        return []
    answered = [slot for slot in intent.slots if slot.name == task.asking and slot.name in answer.values]
    if answered and slots.takes_phrases(scene, answered[0]):
        is_wish = scene.phrases.wish.opening(message) and _is_sure(scene)
        if not (is_question or is_wish):
            return []  # a complaint may well be about a refund

    def is_other(request: Request) -> bool:
        if isinstance(request, Passage):
            is_about_it = len(stems) > 1 and set(stems) <= scene.knowledge.stems_of(
                *request.headings, request.text
            )
            return is_question or (is_about_it and not answer.values)
        if isinstance(request, Doubt):
            return bool(stems) and not answer.values and task.intent not in request.intents
        other = scene.intent(request.intent)
        if other.name == intent.name:
            return False
        if signals.is_remark(scene, message):
            return bool(other.only_after)  # a yes to something that the last reply offered
        theirs, own = knowledge.usage(other), knowledge.usage(intent)
        is_refusal = scene.phrases.unwilling.find(message) and "," not in message.text
        if is_refusal and not signals.is_asked_by_refusing(scene, other):
            return False
        if answer.values:
            is_lone = len(message.words) == 1
            is_request = signals.is_taught(scene, message) if is_lone else len(stems) > 1 or _is_sure(scene)
            return is_request and any(
                theirs.has_exactly(stem) and not own.has_exactly(stem) for stem in stems
            )
        if (len(message.words) == 1 or not stems) and not _is_sure(scene):
            return False
        return not stems or any(map(theirs.has, stems))

    return list(filter(is_other, routing.route(scene, message)))


def _is_about_the_slot(scene: Scene, task: Task, stems: list[str]) -> bool:
    """ "What's an order number?" asks about the question, and for no order."""
    if not task.asking or not signals.is_question(scene, scene.message):
        return False
    is_taught = signals.is_taught(scene, scene.message)  # "where is my order?"
    return bool(stems) and not is_taught and set(stems) <= scene.knowledge.stems_of(slots.label(task.asking))


def _is_sure(scene: Scene) -> bool:
    parse = scene.parse(scene.message.text)
    return parse is not None and parse.confidence >= _SURE
