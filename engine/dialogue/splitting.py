"""Cut a message with several requests into its parts, with no training examples of such messages."""

from dataclasses import replace
from itertools import islice

import regex

from engine.dialogue import signals, slots
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import Scene
from engine.dialogue.state import MOST_TASKS, Task

_SENTENCE_END = regex.compile(r"(?<=\w{3}|\d)(?:[.!?;]+\s+|[。！？；]|\s*\n\s*)(?=\S)|\s&\s")
_COMMA = regex.compile(r",\s+|，")
_MOST_CUTS_TRIED = 8
_SURE = 0.6


def split(scene: Scene, message: Message) -> list[Message]:
    """Empty unless it has two or more parts that each stand alone."""
    text = message.text
    cuts = scene.phrases.joins.find(message) + [match.span() for match in _SENTENCE_END.finditer(text)]
    commas = [match.span() for match in islice(_COMMA.finditer(text), _MOST_CUTS_TRIED)]
    cuts = sorted(cuts + [comma for comma in commas if scene.phrases.asks(Message(text[comma[1] :]))])
    whole = scene.parse(text) if cuts else None
    if whole is None:
        return []
    parts: list[Message] = []
    start = 0
    for cut in cuts[:_MOST_CUTS_TRIED]:
        if cut[0] < start or len(parts) == MOST_TASKS - 1:
            continue
        part = _part(text, start, cut)
        if _stands_alone(scene, part) and _stands_alone(scene, _part(text, cut[1], (len(text), len(text)))):
            parts.append(part)
            start = cut[1]
    if not parts:
        return []
    parts.append(_part(text, start, (len(text), len(text))))
    return [] if whole.in_scope and _is_one_request(scene, parts, whole.intent) else parts


def one_each(scene: Scene, message: Message, task: Task) -> list[Task]:
    """A task for each code in "track ORD1 and ORD2"."""
    given = [slot for slot in scene.intent(task.intent).slots if slot.name in task.values]
    if len(given) != 1 or not (joins := scene.phrases.joins.find(message)):
        return [task]
    codes = scene.knowledge.likeness(given[0]).codes(message.text)
    if len(codes) < 2 or Message(message.without(codes + joins).text[codes[0][0] : codes[-1][1]]).words:
        return [task]
    values = dict.fromkeys(slots.read(scene, given[0], message.text[slice(*code)]) for code in codes)
    return [replace(task, values={given[0].name: value}) for value in values if value] or [task]


def _part(text: str, start: int, cut: Place) -> Message:
    return Message(text[start : cut[0]].strip(" ,，") + "?" * ("?" in text[slice(*cut)]))


def _stands_alone(scene: Scene, part: Message) -> bool:
    """ "Tobago to Pune" may parse as a booking, but it has none of the words by which people ask for one."""
    parse = scene.parse(part.text) if part.words else None
    if parse is None:
        return False
    if parse.in_scope and parse.confidence >= _SURE:
        words = part.without((value.start, value.end) for value in parse.slots)
        intent = scene.intent(parse.intent)
        remembered = {slot.name for slot in intent.slots if slot.remember}  # "Hi, I'm Sam. Where is…"
        if signals.uses(scene, intent, words) or any(value.name in remembered for value in parse.slots):
            return True
    return (
        signals.is_question(scene, part) and scene.bot.index is not None and scene.bot.ask(part.text).answered
    )


def _is_one_request(scene: Scene, parts: list[Message], intent: str) -> bool:
    """Whether the other parts only give background, in words that people use for this intent anyway."""
    usage = scene.knowledge.usage(scene.intent(intent))
    own = [part for part in parts if (parse := scene.parse(part.text)) and parse.intent == intent]
    others = (stem for part in parts if part not in own for stem in scene.knowledge.stems(part))
    return len(own) < 2 and all(map(usage.has, others))
