"""A question that leans on the one before it: "how long do refunds take?", then "and to a bank account?"."""

from engine.dialogue import signals
from engine.dialogue.message import Message
from engine.dialogue.scene import Scene
from engine.results import Passage

_MOST_NEW_WORDS = 2
_MOST_IN_A_ROW = 3
_CANDIDATES = 5
_SURE = 0.9  # that it is a request of its own


def passage(scene: Scene, message: Message) -> Passage | None:
    """The best passage on the earlier subject that has the new words."""
    bot = scene.bot
    if not _leans(scene, message) or not bot.behaviour.answer_from_documents or bot.index is None:
        return None
    parse = scene.parse(message.text)
    if parse and parse.in_scope and parse.confidence >= _SURE:
        return None
    said = [
        Message(text)
        for speaker, text in scene.state.transcript[-2 * _MOST_IN_A_ROW - 1 : -1]
        if speaker == "user"
    ]
    earlier = next((other for other in reversed(said) if not _leans(scene, other)), None)
    if earlier is None or not signals.is_question(scene, earlier) or bot.index.pinned(message.text):
        return None
    new, old = set(scene.knowledge.stems(message)), set(scene.knowledge.stems(earlier))
    for found in bot.index.search(f"{earlier.text} {message.text}", top_k=_CANDIDATES):
        has = scene.knowledge.stems_of(*found.headings, found.text)
        if found.score >= bot.answer_threshold and new <= has and old & has:
            return found
    return None


def _leans(scene: Scene, message: Message) -> bool:
    opening = scene.phrases.follow_up.opening(message)
    if opening is None or scene.phrases.asks(Message(message.text[opening[1] :])):
        return False
    return 0 < len(scene.knowledge.stems(message)) <= _MOST_NEW_WORDS
