"""Where the value is in an answer that the network could not tag, such as "it's Ranchi, I think"."""

from engine.corpus import Intent, Slot
from engine.dialogue import signals, slots
from engine.dialogue.message import FULL_STOPS, Message, Place
from engine.dialogue.scene import Scene

_MOST_WORDS_AROUND = 3  # "it would be ranchi"; with more, the message is about something else


def place(scene: Scene, intent: Intent, slot: Slot, message: Message) -> Place | None:
    """By the slot's type, by the look of its codes, or else by the words that are left over."""
    knowledge = scene.knowledge
    if not message.words:
        return None
    if not slots.is_free(scene, slot) and len(found := slots.find(scene, slot, message.text)) == 1:
        return None if signals.is_refused(scene, message, found[0][0]) else found[0]
    if knowledge.types.is_text(slot.type) and (codes := knowledge.likeness(slot).codes(message.text)):
        return codes[0] if len(codes) == 1 else None

    lead_ins = {*slots.labels(intent).words, *knowledge.usage(intent).cues}
    substance = signals.substance(scene, message)
    telling = _telling(scene, intent, substance, lead_ins)
    whole = (message.places[0][0], message.places[-1][1])
    if not telling and not slots.is_free(scene, slot):
        return whole  # for its type to judge
    if scene.phrases.asks(substance):
        return None
    if slots.takes_phrases(scene, slot):
        return _phrase(scene, message, telling[0][0], lead_ins) if telling else None
    if not telling:  # a name that is also a word, as Will is
        is_name = substance is message and len(message.words) == 1 and message.text.strip().istitle()
        return whole if is_name else None
    name = _name(scene, message, telling)
    is_offered = (
        _stands_out(message, name[0])
        or knowledge.usage(intent).cue(message, *name) is not None
        or _has_little_around(scene, message, substance, name, lead_ins)
    )
    return name if is_offered and not signals.is_refused(scene, message, name[0]) else None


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
    new = {at for at, (_, is_usual) in enumerate(places) if not is_usual}
    # The "New" of "New Plymouth" belongs to it, though people also say "a new booking".
    return [
        place
        for at, (place, is_usual) in enumerate(places)
        if not is_usual or (message.text[place[0]].isupper() and {at - 1, at + 1} & new)
    ]


def _phrase(scene: Scene, message: Message, first_telling: int, lead_ins: set[str]) -> Place:
    """A phrase keeps its small words. It loses only a lead-in, as in "it's about the food"."""
    before = message.before(first_telling)
    skipped = max((at + 1 for at, word in enumerate(before) if word in lead_ins), default=0)
    if not message.text[first_telling].islower() and not any(map(scene.knowledge.stem, before[skipped:])):
        skipped = len(before)
    return message.places[skipped][0], len(message.text.rstrip(FULL_STOPS))


def _name(scene: Scene, message: Message, telling: list[Place]) -> Place:
    """From the first telling word to the last, with the "The" of "The Hague"."""
    text = message.text
    capitals = [place for place in telling if text[place[0]].isupper()]
    if capitals and _stands_out(message, capitals[0][0]):
        telling = capitals  # someone who writes capitals gives them to the name: "leaving Ranchi soon"
    start = telling[0][0]
    for article, after in scene.phrases.articles.find(message):
        if after + 1 == start and text[article].isupper() and text[start].isupper():
            start = article
    return start, telling[-1][1]


def _stands_out(message: Message, start: int) -> bool:
    """By a capital, which the first word would have anyway."""
    return start > message.places[0][0] and message.text[start].isupper()


def _has_little_around(
    scene: Scene, message: Message, substance: Message, name: Place, lead_ins: set[str]
) -> bool:
    """Only a few small words, which make it neither a question nor a remark about the bot."""
    start, end = name
    around = message.before(start) + message.after(end)
    return (
        len(around) <= _MOST_WORDS_AROUND
        and all(word in lead_ins or not scene.knowledge.stem(word) for word in around)
        and all(start < at < end for at, _ in scene.phrases.aside.find(substance))
        and not (around and signals.is_question(scene, message))
    )
