"""A change to the task that was just finished: "actually, make it tomorrow"."""

from engine.dialogue import filling, signals, slots
from engine.dialogue.digressions import digression
from engine.dialogue.scene import Scene
from engine.dialogue.state import Task

_LONGEST_AFTERTHOUGHT = 5  # words, as in "for the 3rd of May"


def amended(scene: Scene) -> Task | None:
    """That task again, with its new values. None if the message is anything more than a change."""
    finished, message, knowledge = scene.state.finished, scene.message, scene.knowledge
    if finished is None or not (intent := scene.intent(finished.intent)).slots:
        return None
    is_marked = bool(signals.corrections(scene, message))
    is_latest = intent.name == scene.state.previous_intent
    carries_on = is_latest and scene.phrases.joins.opening(message) is not None  # "and to Delhi?"
    if not is_marked and not carries_on:
        if len(message.words) > _LONGEST_AFTERTHOUGHT or not is_latest:
            return None
        if (parse := scene.request(message)) and signals.is_put_as(scene, message, parse):
            return None
    answer = filling.in_answer(scene, finished, message)
    if not answer.is_news:
        return None

    rest = signals.substance(scene, message)
    rest = rest.without(rest.places_of([*answer.typed, *finished.typed.values()]))
    rest = rest.without(place for place in rest.places if signals.is_refused(scene, message, place[0]))
    usage = knowledge.usage(intent)
    names = knowledge.stems(slots.labels(intent))
    if is_marked:
        # "Actually, I'm hungry" names no city.
        is_credible = answer.is_certain or not "".join(answer.typed).islower()
        is_credible |= all(word in usage.cues for word in rest.words)
        is_explained = all(stem in names or usage.has(stem) for stem in knowledge.stems(rest))
    else:
        # Only what could be nothing else: a date, an order id. A lone "Goa" may start anything.
        is_credible = all(
            slots.is_unmistakable(scene, slot) for slot in intent.slots if slot.name in answer.values
        )
        is_credible |= carries_on and any(word in usage.cues for word in rest.words)
        is_explained = all(stem in names for stem in knowledge.stems(rest))
    if not (is_credible and is_explained) or digression(scene, finished, answer):
        return None
    # Its action has run already, so it runs again only after a yes.
    task = Task(intent.name, finished.values, doubtful=bool(intent.action))
    answer.put_into(task)
    return task
