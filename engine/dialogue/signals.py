"""What a message says about the conversation itself: yes, no, stop, a correction, a question."""

from engine.corpus import Intent
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import Scene
from engine.dialogue.state import Task
from engine.results import Parse


def is_question(scene: Scene, message: Message) -> bool:
    return (
        any(mark in message.text for mark in "?？¿؟") or scene.phrases.question.opening(message) is not None
    )


def is_negated(scene: Scene, message: Message) -> bool:
    return bool(scene.phrases.negation.find(message))


def corrections(scene: Scene, message: Message) -> list[Place]:
    return scene.phrases.correct.find(message) + scene.phrases.retract.find(message)


def is_refused(scene: Scene, message: Message, start: int) -> bool:
    """Whether the value that starts here is named as the wrong one: "not Delhi", "not from Delhi"."""
    message = message.typed
    gaps = (
        Message(message.text[end:start]) for _, end in scene.phrases.refusal.find(message) if end <= start
    )
    return any(len(gap.words) <= 1 and not scene.knowledge.stems(gap) and "," not in gap.text for gap in gaps)


def is_leaving(scene: Scene, message: Message) -> bool:
    goodbyes = scene.phrases.leave.find(message)
    return bool(goodbyes) and not scene.knowledge.stems(substance(scene, message.without(goodbyes)))


def is_put_as(scene: Scene, message: Message, parse: Parse) -> bool:
    """Whether the message asks for its intent in so many words, or gives it several values."""
    words = message.without((value.start, value.end) for value in parse.slots)
    return len(parse.slots) > 1 or uses(scene, scene.intent(parse.intent), words)


def substance(scene: Scene, message: Message) -> Message:
    """The message without its yeses, noes and hesitations."""
    phrases = scene.phrases
    lists = (phrases.unsure, phrases.yes, phrases.no, phrases.cancel, phrases.correct, phrases.retract)
    return message.without(place for words in lists for place in words.find(message))


def is_remark(scene: Scene, message: Message) -> bool:
    """Only "ok", "no", "hmm" and the like."""
    rest = substance(scene, message)
    return rest is not message and any(map(str.isalpha, message.text)) and not scene.knowledge.stems(rest)


def after_yes(scene: Scene, task: Task) -> Message | None:
    """What follows a plain yes: "and list my files", or nothing. None for "ok but not that one" or "ok?"."""
    message, phrases = scene.message, scene.phrases
    yeses = phrases.yes.find(message)
    if not yeses or any(map(scene.knowledge.stem, message.before(yeses[0][0]))):
        return None
    cut = next((start for start, _ in phrases.joins.find(message) if start >= yeses[0][1]), len(message.text))
    answer = Message(message.text[:cut])
    rest = answer.without(yeses)
    if (
        is_question(scene, answer)
        or is_negated(scene, rest)
        or corrections(scene, rest)
        or phrases.unsure.find(rest)
    ):
        return None
    is_plain = not rest.words or (not phrases.question.find(rest) and _only_restates(scene, rest, task))
    return Message(message.text[cut:]) if is_plain else None


def after_stop(scene: Scene, task: Task) -> Message | None:
    """What follows a wish to stop, as in "never mind, when are you open?". None without such a wish."""
    message, phrases = scene.message, scene.phrases
    stops = phrases.cancel.find(message) or (phrases.no.find(message) if task.confirming else [])
    if not stops or (phrases.unsure.find(message) and not phrases.cancel.find(message)):
        return None
    start, end = stops[0]
    negations = set(phrases.negation.find(message)) - set(phrases.retract.find(message))
    if any(stop <= start and not message.text[stop:start].strip() for _, stop in negations):
        return None  # "don't cancel", though not "no cancel that"
    rest = substance(scene, message)
    if not scene.knowledge.stems(rest):
        return Message("")
    if _only_restates(scene, rest, task):
        # "Cancel my flight" may also be how people ask for an intent: this one, or one to take its place.
        parse = None if task.confirming else scene.parse(message.text)
        if (
            parse
            and parse.in_scope
            and uses(scene, scene.intent(parse.intent), Message(message.text[start:end]))
        ):
            return None if parse.intent == task.intent else message
        return Message("")
    is_set_off = " " in message.text[start:end] or message.text[end : end + 1] in tuple(",.!;:，。")
    if is_set_off and not any(map(scene.knowledge.stem, rest.before(start))):
        return Message(message.text[end:].lstrip(" ,.!;:，。"))
    return None


def uses(scene: Scene, intent: Intent, message: Message) -> bool:
    """Whether the message has one of the words by which people ask for this intent."""
    return any(map(scene.knowledge.usage(intent).has, scene.knowledge.stems(message)))


def _only_restates(scene: Scene, message: Message, task: Task) -> bool:
    usage = scene.knowledge.usage(scene.intent(task.intent))
    held = set(scene.knowledge.stems(Message(" ".join(value.typed for value in task.values.values()))))
    return all(stem in held or usage.has_exactly(stem) for stem in scene.knowledge.stems(message))
