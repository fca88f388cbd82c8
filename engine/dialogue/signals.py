"""Is a message a question, a correction, a remark, or put as an intent's utterances are?"""

from engine.corpus import Intent
from engine.dialogue.message import Message, Place, WordList, is_unspaced
from engine.dialogue.scene import Scene
from engine.results import Parse

_REFUSAL_REACH = 5  # words


def is_question(scene: Scene, message: Message) -> bool:
    return any(mark in message.text for mark in "?？¿؟") or scene.phrases.asks(message)


def is_negated(scene: Scene, message: Message) -> bool:
    return bool(scene.phrases.negation.find(message))


def is_opening(scene: Scene, message: Message, start: int) -> bool:
    """Whether only small words come before this place."""
    return not any(map(scene.knowledge.stem, message.before(start)))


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
    return _says_only(scene, message, scene.phrases.leave)


def is_objection(scene: Scene, message: Message) -> bool:
    """ "That's wrong", with no better value offered."""
    return _says_only(scene, message, scene.phrases.objection)


def _says_only(scene: Scene, message: Message, words: WordList) -> bool:
    found = words.find(message)
    return bool(found) and not scene.knowledge.stems(substance(scene, message.without(found)))


def is_replacing(scene: Scene, message: Message) -> bool:
    """ "Track my order instead", or "no, I want a refund": the request before it was not wanted."""
    replacing = scene.phrases.replace.find(message)
    if scene.phrases.replace.opening(message) and is_question(scene, message.without(replacing[:1])):
        replacing = replacing[1:]  # "Actually, when do you open?" only interrupts
    return bool(replacing or scene.phrases.retract.opening(message))


def is_taught(scene: Scene, message: Message) -> bool:
    """Whether an author gave these very words as an utterance of the intent that they parse as."""
    if (parse := scene.request(message)) is None:
        return False
    taught = scene.knowledge.usage(scene.intent(parse.intent)).utterances
    return any(utterance.words == message.words for utterance in taught)


def is_put_as(scene: Scene, message: Message, parse: Parse) -> bool:
    """Whether the message asks for its intent in so many words, or gives it several values."""
    return len(parse.slots) > 1 or uses(scene, scene.intent(parse.intent), message.frame(parse))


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


def is_remark(scene: Scene, message: Message) -> bool:
    """Only "ok", "no", "hmm" and the like."""
    rest = substance(scene, message)
    return rest is not message and any(map(str.isalpha, message.text)) and not scene.knowledge.stems(rest)


def is_asked_by_refusing(scene: Scene, intent: Intent) -> bool:
    """As cancelling is, by "I don't want my booking"."""
    return any(map(scene.phrases.unwilling.find, scene.knowledge.usage(intent).utterances))


def uses(scene: Scene, intent: Intent, message: Message) -> bool:
    """Whether the message has one of the words by which people ask for this intent."""
    return any(map(scene.knowledge.usage(intent).has, scene.knowledge.stems(message)))
