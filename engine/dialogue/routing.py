"""What a new message asks for: an intent, two of them, an answer from the documents, or nothing known."""

from engine.dialogue import filling, signals, splitting
from engine.dialogue.message import Message
from engine.dialogue.scene import Scene
from engine.dialogue.state import Doubt, Task
from engine.results import Parse, Passage

Request = Task | Doubt | Passage

_TOO_CLOSE = 0.15  # between the two best confidences
_ONE_OF_THE_TWO = 0.7  # their sum: below it, neither is likely
_EXPLAINED = 0.5  # the share of a question's words that an intent must account for


def route(scene: Scene, message: Message) -> list[Request]:
    """In order. Empty if the message was not understood."""
    if parts := splitting.split(scene, message):
        requests = [_one(scene, part) for part in parts]
        distinct = [
            request
            for at, request in enumerate(requests)
            if isinstance(request, Task | Passage)
            and not any(_same(request, other) for other in requests[:at])
        ]
        if len(distinct) > 1:
            return list(distinct)
    request = _one(scene, message)
    return [request] if request else []


def start(scene: Scene, name: str, message: Message) -> Task:
    intent = scene.intent(name)
    # "do not create a.txt" parses much like its opposite.
    doubtful = bool(intent.action) and signals.is_negated(scene, message)
    return Task(name, filling.in_request(scene, intent, message.text), doubtful=doubtful)


def _one(scene: Scene, message: Message) -> Request | None:
    parse = scene.parse(message.text)
    if parse is None:
        return _passage(scene, message)
    if not parse.in_scope or not scene.allows(parse.intent):
        return _passage(scene, message) or _doubt(scene, message, parse)
    task = start(scene, parse.intent, message)
    if signals.is_question(scene, message) and _merely_shares_words(scene, message, task):
        if passage := _passage(scene, message):
            return passage
        if any(slot.required and slot.name not in task.values for slot in scene.intent(task.intent).slots):
            return None
    return _doubt(scene, message, parse) or task


def _merely_shares_words(scene: Scene, message: Message, task: Task) -> bool:
    """ "What meals are served on the flight?" is no wish to book one."""
    if task.values:
        return False
    stems = scene.knowledge.stems(message)
    known = sum(map(scene.knowledge.usage(scene.intent(task.intent)).has, stems))
    return len(stems) > 1 and known <= _EXPLAINED * len(stems)


def _passage(scene: Scene, message: Message) -> Passage | None:
    if not scene.bot.behaviour.answer_from_documents or scene.bot.index is None:
        return None
    answer = scene.bot.ask(message.text)
    return answer.passage if answer.answered else None


def _doubt(scene: Scene, message: Message, parse: Parse) -> Doubt | None:
    if len(parse.ranking) < 2:
        return None
    first, second = parse.ranking[:2]
    # An author who demands more confidence than the two have together wants the fallback.
    enough = max(_ONE_OF_THE_TWO, scene.bot.threshold)
    if first.confidence - second.confidence > _TOO_CLOSE or first.confidence + second.confidence < enough:
        return None
    names = (first.intent, second.intent)
    is_plausible = all(
        scene.allows(name) and signals.uses(scene, scene.intent(name), message) for name in names
    )
    return Doubt(message.text, names) if is_plausible else None


def _same(request: Task | Passage, other: Request | None) -> bool:
    """A request that is repeated, or said again with more detail, is one request."""
    if isinstance(request, Task) and isinstance(other, Task) and request.intent == other.intent:
        mine, theirs = request.resolved, other.resolved
        if any(mine[name] != theirs[name] for name in mine.keys() & theirs.keys()):
            return False
        other.fill(request.values)
        other.doubtful |= request.doubtful
        return True
    return request == other
