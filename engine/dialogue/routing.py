"""What a new message asks for: an intent, two of them, an answer from the documents, or nothing known."""

from engine.dialogue import doubts, filling, signals, splitting
from engine.dialogue.message import Message
from engine.dialogue.scene import Scene
from engine.dialogue.state import Doubt, Task
from engine.results import Passage

Request = Task | Doubt | Passage

_FOREIGN = 0.5  # the share of a question's words, unknown to an intent, from which it is about something else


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
    if isinstance(request, Task):
        return list(splitting.one_each(scene, message, request))
    return [request] if request else []


def start(scene: Scene, name: str, message: Message) -> Task:
    intent = scene.intent(name)
    # "do not create a.txt" parses much like its opposite.
    doubtful = bool(intent.action) and signals.is_negated(scene, message)
    values = filling.in_request(scene, intent, message)
    return Task(name, values, unclear=filling.unclear(scene, intent, message), doubtful=doubtful)


def _one(scene: Scene, message: Message) -> Request | None:
    parse = scene.parse(message.text)
    if parse is None:
        return _passage(scene, message)
    if not parse.in_scope or not scene.allows(parse.intent):
        return _passage(scene, message) or doubts.about(scene, message, parse)
    intent, knowledge = scene.intent(parse.intent), scene.knowledge
    if signals.is_only_reaction(scene, message) and not any(
        signals.is_only_reaction(scene, utterance) for utterance in knowledge.usage(intent).utterances
    ):
        return None  # a lone "ok" asks for nothing, unless an author taught it
    task = start(scene, parse.intent, message)
    stems = knowledge.stems(message.without(message.places_of(task.typed.values())))
    foreign = {stem for stem in stems if not knowledge.usage(intent).has(stem)}
    if foreign and signals.is_question(scene, message):
        # "What meals are served on the flight?" is no wish to book one.
        is_mostly_foreign = len(stems) > 1 and len(foreign) >= _FOREIGN * len(stems)
        would_ask = not task.values and any(slot.required for slot in intent.slots)
        is_all_foreign = foreign == set(stems)
        passage = _passage(scene, message) if is_mostly_foreign or is_all_foreign or would_ask else None
        if passage and (is_mostly_foreign or foreign <= stems_of(scene, *passage.headings, passage.text)):
            return passage
        if is_mostly_foreign and would_ask:
            return None
    # "My parcel arrived damaged" is like tracking one, but a heading says just that.
    passage = _passage(scene, message) if foreign and not task.values and len(stems) > 1 else None
    if passage and set(stems) <= stems_of(scene, *passage.headings[-1:]):
        return passage
    return doubts.about(scene, message, parse) or task


def stems_of(scene: Scene, *texts: str) -> set[str]:
    return set(scene.knowledge.stems(Message(" ".join(texts))))


def _passage(scene: Scene, message: Message) -> Passage | None:
    if not scene.bot.behaviour.answer_from_documents or scene.bot.index is None:
        return None
    if not signals.has_subject(scene, message):
        return scene.bot.index.pinned(message.text)
    answer = scene.bot.ask(message.text)
    return answer.passage if answer.answered else None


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
