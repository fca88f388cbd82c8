"""Whether a message that should answer a question asks for something else."""

from engine.corpus import Intent
from engine.dialogue import passages, routing, signals, slots
from engine.dialogue.filling import Answer
from engine.dialogue.routing import Request
from engine.dialogue.scene import Scene
from engine.dialogue.state import Doubt, Task
from engine.results import Passage


def digression(scene: Scene, task: Task, answer: Answer) -> list[Request]:
    """The other requests in the message. The parser never saw a bare "Delhi", so it is not trusted alone."""
    message = scene.message
    rest = signals.substance(scene, message)
    stems = scene.knowledge.stems(rest.without(rest.places_of(answer.typed)) if answer.is_certain else rest)
    if answer.is_certain and not stems:
        return []
    if _is_about_the_question(scene, task, stems) or _is_the_phrase_asked_for(scene, task, answer):
        return []

    def is_other(request: Request) -> bool:
        if isinstance(request, Passage):
            is_about_it = len(stems) > 1 and set(stems) <= passages.stems(scene, request)
            return signals.is_question(scene, message) or (is_about_it and not answer.values)
        if isinstance(request, Doubt):
            return bool(stems) and not answer.values and task.intent not in request.intents
        own, other = scene.intent(task.intent), scene.intent(request.intent)
        return other.name != own.name and _asks_for(scene, other, own, stems, has_values=bool(answer.values))

    return list(filter(is_other, routing.route(scene, message)))


def _is_about_the_question(scene: Scene, task: Task, stems: list[str]) -> bool:
    """ "What?" and "what's an order number?" ask about the question, and for no order."""
    message = scene.message
    if len(message.words) == 1 and scene.phrases.question.opening(message):
        return True
    if not task.asking or not stems or not signals.is_question(scene, message):
        return False
    names_the_slot = set(stems) <= scene.knowledge.stems_of(slots.label(task.asking))
    return names_the_slot and not signals.is_taught(scene, message)  # as "where is my order?" is


def _is_the_phrase_asked_for(scene: Scene, task: Task, answer: Answer) -> bool:
    """A complaint may well be about a refund. Only a question or a plain wish is something else."""
    message, asked = scene.message, slots.asked(scene, task)
    if not (asked and asked.name in answer.values and slots.takes_phrases(scene, asked)):
        return False
    is_wish = scene.phrases.wish.opening(message) and scene.is_sure(message)
    return not (is_wish or signals.is_question(scene, message))


def _asks_for(scene: Scene, other: Intent, own: Intent, stems: list[str], *, has_values: bool) -> bool:
    """Whether the message's words bear the parser out. If it could be an answer, they must be plainer."""
    message = scene.message
    if signals.is_remark(scene, message):
        return bool(other.only_after)  # a yes to something that the last reply offered
    is_refusal = scene.phrases.unwilling.find(message) and "," not in message.text
    if is_refusal and not signals.is_asked_by_refusing(scene, other):
        return False
    theirs, ours = scene.knowledge.usage(other), scene.knowledge.usage(own)
    is_lone = len(message.words) == 1
    if has_values:
        is_request = (
            signals.is_taught(scene, message) if is_lone else len(stems) > 1 or scene.is_sure(message)
        )
        return is_request and any(theirs.has_exactly(stem) and not ours.has_exactly(stem) for stem in stems)
    if (is_lone or not stems) and not scene.is_sure(message):
        return False
    return not stems or any(map(theirs.has, stems))
