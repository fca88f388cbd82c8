"""The passage that answers a message, alone or together with the question before it."""

from engine.dialogue import signals
from engine.dialogue.message import Message
from engine.dialogue.scene import Scene
from engine.results import Passage

_MOST_NEW_WORDS = 2  # of a follow-up
_MOST_IN_A_ROW = 3
_CANDIDATES = 5


def answer(scene: Scene, message: Message) -> Passage | None:
    if not scene.bot.behaviour.answer_from_documents or scene.bot.index is None:
        return None
    if not _has_subject(scene, message):
        return scene.bot.index.pinned(message.text)
    found = scene.bot.ask(message.text)
    return found.passage if found.answered else None


def follow_up(scene: Scene, message: Message) -> Passage | None:
    """For "and to a bank account?": the best passage on the earlier subject that has the new words."""
    bot = scene.bot
    if not _leans(scene, message) or not bot.behaviour.answer_from_documents or bot.index is None:
        return None
    if scene.is_sure(message):  # that it is a request of its own
        return None
    earlier = _leant_on(scene)
    if earlier is None or not signals.is_question(scene, earlier) or bot.index.pinned(message.text):
        return None
    new, old = set(scene.knowledge.stems(message)), set(scene.knowledge.stems(earlier))
    for found in bot.index.search(f"{earlier.text} {message.text}", top_k=_CANDIDATES):
        has = stems(scene, found)
        if found.score >= bot.answer_threshold and new <= has and old & has:
            return found
    return None


def stems(scene: Scene, passage: Passage) -> set[str]:
    return scene.knowledge.stems_of(*passage.headings, passage.text)


def _has_subject(scene: Scene, message: Message) -> bool:
    """Unlike "what else?" and "where do I find it?", which mean nothing without what came before."""
    return bool(scene.knowledge.stems(message.without(scene.phrases.vague.find(message))))


def _leans(scene: Scene, message: Message) -> bool:
    opening = scene.phrases.follow_up.opening(message)
    if opening is None or scene.phrases.asks(Message(message.text[opening[1] :])):
        return False
    return 0 < len(scene.knowledge.stems(message)) <= _MOST_NEW_WORDS


def _leant_on(scene: Scene) -> Message | None:
    """The user's last message that was no follow-up itself."""
    recent = scene.state.transcript[-2 * _MOST_IN_A_ROW - 1 : -1]
    said = (Message(text) for speaker, text in reversed(recent) if speaker == "user")
    return next((message for message in said if not _leans(scene, message)), None)
