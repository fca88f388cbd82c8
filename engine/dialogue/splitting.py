"""Cut a message with several requests into its parts, with no training examples of such messages."""

from dataclasses import replace
from itertools import islice, pairwise

import regex

from engine.dialogue import names, passages, signals, slots
from engine.dialogue.message import Message, Place
from engine.dialogue.scene import LIKELY, Scene
from engine.dialogue.state import MOST_TASKS, Task
from engine.results import Parse

_SENTENCE_END = regex.compile(r"(?<=\w{3}|\d)(?:[.!?;]+\s+|[。！？；]|\s*\n\s*)(?=\S)|\s&\s")
_COMMA = regex.compile(r",\s+|，")
_MOST_CUTS_TRIED = 8
_READ_AHEAD = 300  # characters that show whether a request follows a cut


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
    end = (len(text), len(text))
    for cut, following in islice(pairwise([*cuts, end]), _MOST_CUTS_TRIED):
        if cut[0] < start or len(parts) == MOST_TASKS - 1:
            continue
        part, rest = _part(text, start, cut), _part(text[: cut[1] + _READ_AHEAD], cut[1], end)
        if (
            _stands_alone(scene, part, rest, whole)
            and _stands_alone(scene, rest, part, whole)
            and not _is_in_a_value(scene, _part(text, start, following), part, _part(text, cut[1], following))
        ):
            parts.append(part)
            start = cut[1]
    if not parts:
        return []
    parts.append(_part(text, start, end))
    return [] if whole.in_scope and _is_one_request(scene, parts, whole.intent) else parts


def one_each(scene: Scene, message: Message, task: Task) -> list[Task]:
    """A task for each code in "track ORD1 and ORD2"."""
    given = [slot for slot in scene.intent(task.intent).slots if slot.name in task.values]
    joins = scene.phrases.joins.find(message)
    if len(given) != 1 or not (joins or "&" in message.text):
        return [task]
    codes = scene.knowledge.likeness(given[0]).codes(message.text)
    if len(codes) < 2 or Message(message.without(codes + joins).text[codes[0][0] : codes[-1][1]]).words:
        return [task]
    values = dict.fromkeys(slots.read(scene, given[0], message.at(code)) for code in codes)
    return [replace(task, values={given[0].name: value}) for value in values if value] or [task]


def _part(text: str, start: int, cut: Place) -> Message:
    return Message(text[start : cut[0]].strip(" ,，") + "?" * ("?" in text[slice(*cut)]))


def _stands_alone(scene: Scene, part: Message, other: Message, whole: Parse) -> bool:
    if not part.words:
        return False
    return _is_request(scene, part, other, whole) or (
        signals.is_question(scene, part) and passages.answer(scene, part) is not None
    )


def _is_request(scene: Scene, part: Message, other: Message, whole: Parse) -> bool:
    if (parse := scene.request(part)) is None:
        return False
    is_likely = parse.confidence >= LIKELY
    # Two requests in one message share its confidence.
    is_shared = whole.confidence < LIKELY and any(guess.intent == parse.intent for guess in whole.ranking[:2])
    if not (is_likely or is_shared):
        return False
    if _is_asked_for(scene, part, parse):
        return True
    beside = scene.request(other)
    if beside is None or beside.intent == parse.intent:
        return False
    # "One pho" has nothing but its value, and "thanks" no word that counts.
    by_name = slots.by_name(scene.intent(parse.intent))
    if any(slots.is_known(scene, by_name[value.name], value.value) for value in parse.slots):
        return is_likely
    return whole.intent == parse.intent and signals.is_taught(scene, part)


def _is_asked_for(scene: Scene, part: Message, parse: Parse) -> bool:
    """ "Tobago to Pune" may parse as a booking, but it has none of the words by which people ask for one."""
    intent = scene.intent(parse.intent)
    remembered = {slot.name for slot in intent.slots if slot.remember}  # "Hi, I'm Sam. Where is…"
    return signals.uses(scene, intent, part.frame(parse)) or any(
        value.name in remembered for value in parse.slots
    )


def _is_in_a_value(scene: Scene, both: Message, first: Message, second: Message) -> bool:
    """Whether the second part only ends the first one's last value: "to Trinidad" and "Tobago"."""
    parse = scene.parse(first.text)
    if parse is None or not second.words or signals.is_question(scene, second):
        return False
    alone = scene.request(second)
    if len(second.words) > 1 and alone and _is_asked_for(scene, second, alone):
        return False
    intent, edge = scene.intent(parse.intent), len(first.text)
    values = names.whole(scene, intent, both)
    return any(value.start < edge < value.end for value in values)


def _is_one_request(scene: Scene, parts: list[Message], intent: str) -> bool:
    """Whether the other parts only give background, in words that people use for this intent anyway."""
    usage = scene.knowledge.usage(scene.intent(intent))
    own = [part for part in parts if (parse := scene.parse(part.text)) and parse.intent == intent]
    others = [part for part in parts if part not in own]
    return len(own) < 2 and all(
        all(map(usage.has, scene.knowledge.stems(part)))
        and not (scene.phrases.asks(part) and scene.is_sure(part))
        for part in others
    )
