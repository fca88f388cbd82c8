"""Where the value is in an answer that the network could not tag, such as "it's Ranchi, I think"."""

from engine.corpus import Intent, Slot
from engine.dialogue import signals
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import Scene
from engine.dialogue.slots import is_free, label, takes_phrases

_MOST_WORDS_AROUND = 3  # "it would be ranchi"; with more, the message is about something else


def place(scene: Scene, intent: Intent, slot: Slot, message: Message) -> Place | None:
    knowledge, text = scene.knowledge, message.text
    if not message.words:
        return None
    whole = (message.places[0][0], message.places[-1][1])
    if value_type := knowledge.types.get(slot.type):
        found = value_type.find(text, scene.bot.today())
        if len(found) == 1 and not value_type.open:
            return None if signals.is_refused(scene, message, found[0].start) else found[0][:2]
    elif codes := knowledge.likeness(slot).codes(text):
        return codes[0] if len(codes) == 1 else None

    lead_ins = {
        *Message(" ".join(label(other.name) for other in intent.slots)).words,
        *knowledge.usage(intent).cues,
    }
    substance = signals.substance(scene, message)
    telling = _telling(scene, intent, substance, lead_ins)
    asks = scene.phrases.asks(substance)
    if takes_phrases(scene, slot):
        return _phrase(scene, message, telling[0][0], lead_ins) if telling and not asks else None
    if not telling:  # a name that is also a word, as Will is
        is_name = substance is message and len(message.words) == 1 and text.strip().istitle()
        return whole if not is_free(scene, slot) or (is_name and not asks) else None
    # Someone who writes capitals gives them to the name: "leaving Ranchi soon".
    capitals = [place for place in telling if text[place[0]].isupper()]
    if capitals and capitals[0][0] > whole[0]:
        telling = capitals
    start, end = telling[0][0], telling[-1][1]
    for article, after in scene.phrases.articles.find(message):
        if after + 1 == start and text[article].isupper() and text[start].isupper():
            start = article
    stands_out = start > whole[0] and text[start].isupper()
    around = message.before(start) + message.after(end)
    is_short = len(around) <= _MOST_WORDS_AROUND and all(
        word in lead_ins or not knowledge.stem(word) for word in around
    )
    is_aside = any(at <= start or at >= end for at, _ in scene.phrases.aside.find(substance))
    is_short &= not is_aside and not (around and signals.is_question(scene, message))
    is_cued = knowledge.usage(intent).cue(message, start, end) is not None
    if asks or not (stands_out or is_short or is_cued) or signals.is_refused(scene, message, start):
        return None
    return start, end


def _telling(scene: Scene, intent: Intent, message: Message, lead_ins: set[str]) -> list[Place]:
    """The words that neither the language nor the intent's utterances put around a value."""
    usage = scene.knowledge.usage(intent)
    places = [
        (place, usage.has_exactly(stem))
        for word, place in zip(message.words, message.places, strict=True)
        if (stem := scene.knowledge.stem(word))
        and word not in lead_ins
        and not (word in usage.neighbours and place == message.places[0] and len(message.words) > 1)
    ]
    new = [at for at, (_, is_usual) in enumerate(places) if not is_usual]
    # The "New" of "New Plymouth" belongs to it, though people also say "a new booking".
    return [
        place
        for at, (place, is_usual) in enumerate(places)
        if not is_usual or (message.text[place[0]].isupper() and {at - 1, at + 1} & set(new))
    ]


def _phrase(scene: Scene, message: Message, first_telling: int, lead_ins: set[str]) -> Place:
    """A phrase keeps its small words. It loses only a lead-in, as in "it's about the food"."""
    before = message.before(first_telling)
    skipped = max((at + 1 for at, word in enumerate(before) if word in lead_ins), default=0)
    if not message.text[first_telling].islower() and not any(map(scene.knowledge.stem, before[skipped:])):
        skipped = len(before)
    return message.places[skipped][0], len(message.text.rstrip(" \t\r\n.!。"))
