"""What a message says about the conversation itself: yes, no, stop, a correction, a question."""

from engine.corpus import Intent
from engine.dialogue import slots
from engine.dialogue.message import Message, Place, is_unspaced
from engine.dialogue.scene import Scene
from engine.dialogue.state import Task
from engine.results import Parse

_REFUSAL_REACH = 5  # words


def is_question(scene: Scene, message: Message) -> bool:
    return any(mark in message.text for mark in "?？¿؟") or scene.phrases.asks(message)


def is_negated(scene: Scene, message: Message) -> bool:
    return bool(scene.phrases.negation.find(message))


def corrections(scene: Scene, message: Message) -> list[Place]:
    return scene.phrases.correct.find(message) + scene.phrases.retract.find(message)


def is_refused(scene: Scene, message: Message, start: int) -> bool:
    """Whether the value that starts here is named as the wrong one: "not Delhi", "not from Delhi"."""
    message = message.typed
    # A refusal is a few words long, so the rest of the message need not be searched.
    reach = message.places[max(0, len(message.before(start)) - _REFUSAL_REACH)][0] if message.words else 0
    near = Message(message.text[min(reach, start) : start])
    gaps = (Message(near.text[end:]) for _, end in scene.phrases.refusal.find(near))
    return any(len(gap.words) <= 1 and not scene.knowledge.stems(gap) and "," not in gap.text for gap in gaps)


def is_leaving(scene: Scene, message: Message) -> bool:
    goodbyes = scene.phrases.leave.find(message)
    return bool(goodbyes) and not scene.knowledge.stems(substance(scene, message.without(goodbyes)))


def is_replacing(scene: Scene, message: Message) -> bool:
    """ "Track my order instead", or "no, I want a refund": the request before it was not wanted."""
    replacing = scene.phrases.replace.find(message)
    if scene.phrases.replace.opening(message) and is_question(scene, message.without(replacing[:1])):
        replacing = replacing[1:]  # "Actually, when do you open?" only interrupts
    return bool(replacing or scene.phrases.retract.opening(message))


def is_declining(scene: Scene, intent: Intent, message: Message) -> bool:
    """ "Don't cancel my flight", which parses much like its opposite."""
    declined = _declined(scene, message)
    usage = scene.knowledge.usage(intent)
    return declined in usage.leads and all(
        _declined(scene, taught) != declined for taught in usage.utterances
    )


def _declined(scene: Scene, message: Message) -> str:
    """The stem that an opening "I don't want" or "don't" is about, or nothing."""
    phrases, knowledge = scene.phrases, scene.knowledge
    for start, end in phrases.unwilling.find(message)[:1]:
        if not any(map(knowledge.stem, message.before(start))):
            return next(filter(None, map(knowledge.stem, message.after(end))), "")
    order = phrases.forbid.opening(message.without(phrases.please.find(message)))
    return "".join(map(knowledge.stem, message.after(order[1])[:1])) if order else ""


def is_taught(scene: Scene, message: Message) -> bool:
    """Whether an author gave these very words as an utterance of the intent that they parse as."""
    parse = scene.parse(message.text)
    if parse is None or not parse.in_scope:
        return False
    taught = scene.knowledge.usage(scene.intent(parse.intent)).utterances
    return any(utterance.words == message.words for utterance in taught)


def is_put_as(scene: Scene, message: Message, parse: Parse) -> bool:
    """Whether the message asks for its intent in so many words, or gives it several values."""
    words = message.without((value.start, value.end) for value in parse.slots)
    return len(parse.slots) > 1 or uses(scene, scene.intent(parse.intent), words)


def substance(scene: Scene, message: Message) -> Message:
    """The message without its yeses, noes and hesitations."""
    phrases = scene.phrases
    lists = (phrases.unsure, phrases.yes, phrases.no, phrases.cancel, phrases.correct, phrases.retract)
    return message.without(
        place for words in lists for place in words.find(message) if not _is_in_a_word(scene, message, place)
    )


def _is_in_a_word(scene: Scene, message: Message, place: Place) -> bool:
    """Without spaces, a lone character may begin a longer word: 行 is "OK", but 行李 is luggage."""
    start, end = place
    following = message.text[end : end + 1]
    return end - start == 1 and is_unspaced(following) and bool(scene.knowledge.stem(following))


def is_only_reaction(scene: Scene, message: Message) -> bool:
    """Nothing but yeses, noes and hesitations, however polite."""
    phrases = scene.phrases
    found = [place for words in (phrases.yes, phrases.no, phrases.unsure) for place in words.find(message)]
    rest = message.without(found)
    return bool(found) and (not rest.words or phrases.please.is_all_of(rest))


def is_objection(scene: Scene, message: Message) -> bool:
    """ "That's wrong", with no better value offered."""
    objections = scene.phrases.objection.find(message)
    return bool(objections) and not scene.knowledge.stems(substance(scene, message.without(objections)))


def has_subject(scene: Scene, message: Message) -> bool:
    """Unlike "what else?" and "where do I find it?", which mean nothing without what came before."""
    return bool(scene.knowledge.stems(message.without(scene.phrases.vague.find(message))))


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
    if _gives_up(scene, task):
        return Message("")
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
    if (is_set_off or _is_no_verb(scene, task, (start, end))) and not any(
        map(scene.knowledge.stem, rest.before(start))
    ):
        return Message(message.text[end:].lstrip(" ,.!;:，。"))
    return None


def _is_no_verb(scene: Scene, task: Task, stop: Place) -> bool:
    """The word stands for itself in "nevermind I'll do it later", and not in "cancel my flight"."""
    message, parse = scene.message, scene.parse(scene.message.text)
    asked = [slot for slot in scene.intent(task.intent).slots if slot.name == task.asking]
    if is_question(scene, message) or any(slots.takes_phrases(scene, slot) for slot in asked):
        return False
    word = Message(message.text[slice(*stop)])
    return parse is not None and parse.in_scope and not uses(scene, scene.intent(parse.intent), word)


def _gives_up(scene: Scene, task: Task) -> bool:
    """By a misspelt "cancel", or by "I don't want to fly" where that is not how people ask for the intent."""
    message, phrases = scene.message, scene.phrases
    if len(message.words) == 1:
        return phrases.cancel.is_misspelt_as(message.words[0])
    refusals = phrases.unwilling.find(message)
    if not refusals or not _only_restates(scene, message.without(refusals), task):
        return False
    return not is_asked_by_refusing(scene, scene.intent(task.intent))


def is_asked_by_refusing(scene: Scene, intent: Intent) -> bool:
    """As cancelling is, by "I don't want my booking"."""
    return any(map(scene.phrases.unwilling.find, scene.knowledge.usage(intent).utterances))


def uses(scene: Scene, intent: Intent, message: Message) -> bool:
    """Whether the message has one of the words by which people ask for this intent."""
    return any(map(scene.knowledge.usage(intent).has, scene.knowledge.stems(message)))


def _only_restates(scene: Scene, message: Message, task: Task) -> bool:
    usage = scene.knowledge.usage(scene.intent(task.intent))
    held = set(scene.knowledge.stems(Message(" ".join(value.typed for value in task.values.values()))))
    return all(stem in held or usage.has_exactly(stem) for stem in scene.knowledge.stems(message))
