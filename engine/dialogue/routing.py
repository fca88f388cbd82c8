"""What a new message asks for: an intent, two of them, an answer from the documents, or nothing known."""

from collections.abc import Iterable
from functools import cache

import regex

from engine.dialogue import doubts, filling, follow_ups, signals, slots, splitting
from engine.dialogue.message import Message
from engine.dialogue.scene import Scene
from engine.dialogue.state import Doubt, Task
from engine.results import Parse, Passage

Request = Task | Doubt | Passage

_CLAUSE_END = regex.compile(r"[,;.!]\s+|[，。；]")
_SURE, _UNSURE = 0.9, 0.6  # confidences
_FOREIGN = 0.5  # the share of a question's words, unknown to an intent, from which it is about something else


def route(scene: Scene, message: Message) -> list[Request]:
    """In order. Empty if the message was not understood."""
    message = besides_refusal(scene, message)
    if passage := follow_ups.passage(scene, message):
        return [passage]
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


def besides_refusal(scene: Scene, message: Message) -> Message:
    """What is wanted in "I don't want a refund, just tell me where it is"."""
    if not (scene.phrases.unwilling.find(message) or scene.phrases.forbid.find(message)):
        return message
    first, *rest = _CLAUSE_END.split(message.text, maxsplit=1)
    parse = scene.parse(first)
    if parse and signals.is_declining(scene, scene.intent(parse.intent), Message(first)):
        return Message("".join(rest))
    return message


def _one(scene: Scene, message: Message) -> Request | None:
    parse = scene.parse(message.text)
    if parse is None:
        return _passage(scene, message)
    if not parse.in_scope or not scene.allows(parse.intent):
        return _offered(scene, message) or _passage(scene, message) or doubts.about(scene, message, parse)
    intent, knowledge = scene.intent(parse.intent), scene.knowledge
    if signals.is_only_reaction(scene, message) and not any(
        signals.is_only_reaction(scene, utterance) for utterance in knowledge.usage(intent).utterances
    ):
        return None  # a lone "ok" asks for nothing, unless an author taught it
    if scene.phrases.question.is_all_of(message) and not signals.is_taught(scene, message):
        return None  # nor does a lone "why?"
    return _weighed(scene, message, parse)


def _weighed(scene: Scene, message: Message, parse: Parse) -> Request | None:
    """The intent, unless the message's words are more those of a passage, or of nothing known."""
    intent, knowledge = scene.intent(parse.intent), scene.knowledge
    task = start(scene, parse.intent, message)
    stems = knowledge.stems(message.without(message.places_of(task.typed.values())))
    foreign = {stem for stem in stems if not knowledge.usage(intent).has(stem)}
    is_question, is_unsure = signals.is_question(scene, message), parse.confidence < _UNSURE
    is_mostly_foreign = len(stems) > 1 and len(foreign) >= _FOREIGN * len(stems)
    is_all_foreign = bool(foreign) and foreign == set(stems)
    would_ask = not task.values and any(slot.required for slot in intent.slots)
    passage = cache(lambda: _passage(scene, message))

    def covers(words: Iterable[str], *, in_heading: bool = False) -> bool:
        if (found := passage()) is None:
            return False
        texts = found.headings[-1:] if in_heading else (*found.headings, found.text)
        return knowledge.stems_of(*texts).issuperset(words)

    # "What meals are served on the flight?" is no wish to book one.
    if (is_question and foreign) or (is_all_foreign and is_unsure and not task.values):
        # A sure reply gives way only to a passage that also has the words which made it sure.
        is_contested = parse.confidence >= _SURE and not would_ask
        if (is_mostly_foreign and covers(set(stems) - foreign if is_contested else ())) or (
            (is_all_foreign or would_ask) and covers(foreign)
        ):
            return passage()
        if would_ask and (is_mostly_foreign or (is_all_foreign and parse.confidence < _SURE)):
            return None
    # "My parcel arrived damaged" is like tracking one, but a heading says just that.
    differs = len(stems) > 1 and bool(foreign) and (not task.values or stems[0] in foreign)
    if differs and covers(stems, in_heading=True):
        return passage()
    # "What is Plus?" is a little like cancelling it, but a passage has every word of the question.
    if is_question and is_unsure and covers(knowledge.stems(message)):
        return passage()
    return doubts.about(scene, message, parse) or task


def _offered(scene: Scene, message: Message) -> Task | None:
    """After "A repair or a tune-up?", a bare value picks the one intent that this reply has opened."""
    substance = signals.substance(scene, message)
    tasks = []
    for opened in (intent for intent in scene.knowledge.restricted if scene.allows(intent.name)):
        task = start(scene, opened.name, message)
        given = [slot for slot in opened.slots if slot.name in task.values]
        rest = substance.without(substance.places_of(task.typed.values()))
        if (
            given
            and all(slots.is_known(scene, slot, task.typed[slot.name]) for slot in given)
            and all(map(scene.knowledge.usage(opened).has, scene.knowledge.stems(rest)))
        ):
            tasks.append(task)
    return tasks[0] if len(tasks) == 1 and not signals.is_negated(scene, message) else None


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
