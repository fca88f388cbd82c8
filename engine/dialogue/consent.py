"""Whether a message agrees to the present task or stops it, and what it goes on to say."""

from engine.dialogue import signals, slots
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import Scene
from engine.dialogue.state import Task

_PAUSES = tuple(",.!;:，。")


def after_yes(scene: Scene, task: Task) -> Message | None:
    """What follows a plain yes: "and list my files", or nothing. None for "ok but not that one" or "ok?"."""
    message, phrases = scene.message, scene.phrases
    yeses = phrases.yes.find(message)
    if not yeses or not signals.is_opening(scene, message, yeses[0][0]):
        return None
    cut = next((start for start, _ in phrases.joins.find(message) if start >= yeses[0][1]), len(message.text))
    answer = Message(message.text[:cut])
    rest = answer.without(yeses)
    has_reservations = (
        signals.is_question(scene, answer)
        or phrases.question.find(rest)
        or signals.is_negated(scene, rest)
        or signals.corrections(scene, rest)
        or phrases.unsure.find(rest)
    )
    return Message(message.text[cut:]) if not has_reservations and _only_restates(scene, rest, task) else None


def after_stop(scene: Scene, task: Task) -> Message | None:
    """What follows a wish to stop, as in "never mind, when are you open?". None without such a wish."""
    message, nothing = scene.message, Message("")
    if _gives_up(scene, task):
        return nothing
    if (stop := _stop_word(scene, task)) is None:
        return None
    rest = signals.substance(scene, message)
    if not scene.knowledge.stems(rest):
        return nothing
    if _only_restates(scene, rest, task):
        # "Cancel my flight" may also be how people ask for an intent: this one, or one to take its place.
        parse = None if task.confirming else scene.request(message)
        if parse and signals.uses(scene, scene.intent(parse.intent), Message(message.at(stop))):
            return None if parse.intent == task.intent else message
        return nothing
    if signals.is_opening(scene, rest, stop[0]) and _stands_for_itself(scene, task, stop):
        return Message(message.text[stop[1] :].lstrip(" " + "".join(_PAUSES)))
    return None


def _gives_up(scene: Scene, task: Task) -> bool:
    """By a misspelt "cancel", or by "I don't want to fly" where that is not how people ask for the intent."""
    message, phrases = scene.message, scene.phrases
    if len(message.words) == 1:
        return phrases.cancel.is_misspelt_as(message.words[0])
    refusals = phrases.unwilling.find(message)
    if not refusals or not _only_restates(scene, message.without(refusals), task):
        return False
    return not signals.is_asked_by_refusing(scene, scene.intent(task.intent))


def _stop_word(scene: Scene, task: Task) -> Place | None:
    """The first "cancel", or a "no" to "Shall I go ahead?" that is not the one of "no idea"."""
    message, phrases = scene.message, scene.phrases
    stops = phrases.cancel.find(message)
    if not stops and task.confirming and not phrases.unsure.find(message):
        stops = phrases.no.find(message)
    if not stops:
        return None
    start = stops[0][0]
    negations = set(phrases.negation.find(message)) - set(phrases.retract.find(message))
    # "Don't cancel", though not "no cancel that".
    is_negated = any(end <= start and not message.text[end:start].strip() for _, end in negations)
    return None if is_negated else stops[0]


def _stands_for_itself(scene: Scene, task: Task, stop: Place) -> bool:
    """As in "never mind", "stop, …" and "nevermind I'll do it later", and not in "cancel my flight"."""
    message = scene.message
    if " " in message.at(stop) or message.text.startswith(_PAUSES, stop[1]):
        return True
    asked = slots.asked(scene, task)
    if signals.is_question(scene, message) or (asked and slots.takes_phrases(scene, asked)):
        return False
    parse = scene.request(message)
    return parse is not None and not signals.uses(
        scene, scene.intent(parse.intent), Message(message.at(stop))
    )


def _only_restates(scene: Scene, message: Message, task: Task) -> bool:
    usage = scene.knowledge.usage(scene.intent(task.intent))
    held = scene.knowledge.stems_of(*task.typed.values())
    return all(stem in held or usage.has_exactly(stem) for stem in scene.knowledge.stems(message))
