"""Whether a message is about the intent that it parses as, or only shares some words with it."""

from functools import cached_property

from engine.dialogue import passages, signals
from engine.dialogue.message import Message
from engine.dialogue.scene import LIKELY, Scene
from engine.dialogue.state import Task
from engine.results import Parse, Passage

_MOSTLY = 0.5  # of its words


class Weighing:
    """Values aside, a word of the message is foreign if none of the intent's utterances has it."""

    def __init__(self, scene: Scene, message: Message, parse: Parse, task: Task) -> None:
        self._scene, self._message, self._task = scene, message, task
        intent = scene.intent(task.intent)
        self._stems = scene.knowledge.stems(message.without(message.places_of(task.typed.values())))
        self._usage = scene.knowledge.usage(intent)
        self._foreign = {stem for stem in self._stems if not self._usage.has(stem)}
        self._is_all_foreign = bool(self._foreign) and self._foreign == set(self._stems)
        self._is_mostly_foreign = len(self._stems) > 1 and len(self._foreign) >= _MOSTLY * len(self._stems)
        self._is_question = signals.is_question(scene, message)
        self._is_sure, self._is_unsure = scene.is_sure(message), parse.confidence < LIKELY
        # Without a pretrained encoder, a parser knows nothing of a word that it never saw.
        self._is_guessing = not (self._is_sure or scene.knowledge.knows_synonyms)
        # A wrong reply costs the user one turn, and a wrong round of questions several.
        self._would_ask = not task.values and any(slot.required for slot in intent.slots)

    def verdict(self) -> Task | Passage | None:
        if self._may_stray():
            if self._passage_fits_better():
                return self._passage
            if self._is_too_foreign_to_ask() or self._has_only_the_form():
                return None
        if self._a_heading_says_it() or self._passage_has_every_word():
            return self._passage
        return None if self._is_near_miss() else self._task

    def _may_stray(self) -> bool:
        """ "What meals are served on the flight?" is no wish to book one."""
        is_baseless = self._is_all_foreign and self._is_unsure and not self._task.values
        return is_baseless or (self._is_question and bool(self._foreign))

    def _passage_fits_better(self) -> bool:
        """A sure reply gives way only to a passage that also has the words which made it sure."""
        own = set(self._stems) - self._foreign if self._is_sure and not self._would_ask else set()
        if self._is_mostly_foreign and self._passage_has(own):
            return True
        return (self._is_all_foreign or self._would_ask) and self._passage_has(self._foreign)

    def _is_too_foreign_to_ask(self) -> bool:
        return self._would_ask and (self._is_mostly_foreign or (self._is_all_foreign and not self._is_sure))

    def _has_only_the_form(self) -> bool:
        """ "Do you sell helmets?" is put like "When do you open?", and shares no telling word with it."""
        return self._is_question and self._is_all_foreign and len(self._stems) > 1 and self._is_guessing

    def _a_heading_says_it(self) -> bool:
        """ "My parcel arrived damaged" is like tracking one, but a heading says just that."""
        if len(self._stems) < 2 or not self._foreign:
            return False
        if self._task.values and self._stems[0] not in self._foreign:
            return False  # it opens as the intent's requests do, and gives a value
        heading = self._passage.headings[-1:] if self._passage else ()
        return self._scene.knowledge.stems_of(*heading).issuperset(self._stems)

    def _passage_has_every_word(self) -> bool:
        """ "What is Plus?" is a little like cancelling it."""
        is_open = self._is_question and self._is_unsure
        return is_open and self._passage_has(set(self._scene.knowledge.stems(self._message)))

    def _is_near_miss(self) -> bool:
        """ "Track my flight" opens as a request to track an order does, and has nothing else of one."""
        if not (self._would_ask and self._is_guessing) or len(self._stems) < 2:
            return False
        lead, *rest = self._stems
        return lead in self._usage.leads and self._foreign.issuperset(rest)

    def _passage_has(self, stems: set[str]) -> bool:
        return self._passage is not None and stems <= passages.stems(self._scene, self._passage)

    @cached_property
    def _passage(self) -> Passage | None:
        return passages.answer(self._scene, self._message)
