"""What a new message asks for: an intent, two of them, an answer from the documents, or nothing known."""

import regex

from engine.corpus import Intent
from engine.dialogue import doubts, mentions, passages, signals, slots, splitting
from engine.dialogue.message import Message
from engine.dialogue.scene import Scene
from engine.dialogue.state import Doubt, Task
from engine.dialogue.weighing import Weighing
from engine.results import Passage

Request = Task | Doubt | Passage

_CLAUSE_END = regex.compile(r"[,;.!]\s+|[，。；]")


def route(scene: Scene, message: Message) -> list[Request]:
    """In order. Empty if the message was not understood."""
    message = besides_refusal(scene, message)
    if passage := passages.follow_up(scene, message):
        return [passage]
    requests = _distinct([_one(scene, part) for part in splitting.split(scene, message)])
    if len(requests) > 1:
        return requests
    request = _one(scene, message)
    if isinstance(request, Task):
        return list(splitting.one_each(scene, message, request))
    return [request] if request else []


def start(scene: Scene, name: str, message: Message) -> Task:
    intent = scene.intent(name)
    # "do not create a.txt" parses much like its opposite.
    doubtful = bool(intent.action) and signals.is_negated(scene, message)
    values = mentions.in_request(scene, intent, message)
    return Task(name, values, unclear=mentions.unclear(scene, intent, message), doubtful=doubtful)


def besides_refusal(scene: Scene, message: Message) -> Message:
    """What is wanted in "I don't want a refund, just tell me where it is"."""
    if not (scene.phrases.unwilling.find(message) or scene.phrases.forbid.find(message)):
        return message
    first, *rest = _CLAUSE_END.split(message.text, maxsplit=1)
    parse = scene.parse(first)
    if parse and _is_declining(scene, scene.intent(parse.intent), Message(first)):
        return Message("".join(rest))
    return message


def _is_declining(scene: Scene, intent: Intent, message: Message) -> bool:
    """ "Don't cancel my flight", which parses much like its opposite."""
    declined = _declined(scene, message)
    usage = scene.knowledge.usage(intent)
    return declined in usage.leads and all(
        _declined(scene, taught) != declined for taught in usage.utterances
    )


def _declined(scene: Scene, message: Message) -> str:
    """The stem that an opening "I don't want" or "don't" is about, or nothing."""
    phrases, stem = scene.phrases, scene.knowledge.stem
    for start, end in phrases.unwilling.find(message)[:1]:
        if signals.is_opening(scene, message, start):
            return next(filter(None, map(stem, message.after(end))), "")
    order = phrases.forbid.opening(message.without(phrases.please.find(message)))
    return "".join(map(stem, message.after(order[1])[:1])) if order else ""


def _one(scene: Scene, message: Message) -> Request | None:
    parse = scene.parse(message.text)
    if parse is None:
        return passages.answer(scene, message)
    if not scene.is_sure(message) and (name := _owner_of_courtesy(scene, message)):
        return Task(name)
    if not parse.in_scope or not scene.allows(parse.intent):
        return (
            _offered(scene, message) or passages.answer(scene, message) or doubts.about(scene, message, parse)
        )
    if _asks_for_nothing(scene, scene.intent(parse.intent), message):
        return None
    task = start(scene, parse.intent, message)
    verdict = Weighing(scene, message, parse, task).verdict()
    return (doubts.about(scene, message, parse) or task) if verdict is task else verdict


def _owner_of_courtesy(scene: Scene, message: Message) -> str | None:
    """A lone "hi" goes to the intent that was taught "hello". So too thanks and goodbyes."""
    for courtesy in (scene.phrases.greeting, scene.phrases.thanks, scene.phrases.leave):
        for other in courtesy.phrases if courtesy.is_all_of(message) else ():
            if signals.is_taught(scene, other) and (parse := scene.request(other)):
                return parse.intent
    return None


def _asks_for_nothing(scene: Scene, intent: Intent, message: Message) -> bool:
    """A lone "ok" or "why?", unless an author taught it."""
    if _is_only_reaction(scene, message) and not any(
        _is_only_reaction(scene, utterance) for utterance in scene.knowledge.usage(intent).utterances
    ):
        return True
    return scene.phrases.question.is_all_of(message) and not signals.is_taught(scene, message)


def _is_only_reaction(scene: Scene, message: Message) -> bool:
    """Nothing but yeses, noes and hesitations, however polite."""
    phrases = scene.phrases
    found = [place for words in (phrases.yes, phrases.no, phrases.unsure) for place in words.find(message)]
    rest = message.without(found)
    return bool(found) and (not rest.words or phrases.please.is_all_of(rest))


def _offered(scene: Scene, message: Message) -> Task | None:
    """After "A repair or a tune-up?", a bare value picks the one intent that this reply has opened."""
    tasks = []
    for opened in (intent for intent in scene.knowledge.restricted if scene.allows(intent.name)):
        task = start(scene, opened.name, message)
        given = [slot for slot in opened.slots if slot.name in task.values]
        substance = signals.substance(scene, message)
        rest = substance.without(substance.places_of(task.typed.values()))
        if (
            given
            and all(slots.is_known(scene, slot, task.typed[slot.name]) for slot in given)
            and all(map(scene.knowledge.usage(opened).has, scene.knowledge.stems(rest)))
        ):
            tasks.append(task)
    return tasks[0] if len(tasks) == 1 and not signals.is_negated(scene, message) else None


def _distinct(requests: list[Request | None]) -> list[Request]:
    """A request that is repeated, or said again with more detail, is one request."""
    kept: list[Request] = []
    for request in requests:
        if isinstance(request, Task) and (twin := _twin(request, kept)):
            twin.fill(request.values)
            twin.doubtful |= request.doubtful
        elif isinstance(request, Task | Passage) and request not in kept:
            kept.append(request)
    return kept


def _twin(task: Task, others: list[Request]) -> Task | None:
    """The first that has its intent, and no other value for any of its slots."""
    for other in others:
        if isinstance(other, Task) and other.intent == task.intent:
            mine, theirs = task.resolved, other.resolved
            if all(mine[name] == theirs[name] for name in mine.keys() & theirs.keys()):
                return other
    return None
