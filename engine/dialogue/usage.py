"""How people put an intent, learnt from its utterances: their words, and which word marks which slot."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.dialogue.message import Message
from engine.results import Parse

_CUE_SHARE_OF_SLOT = 0.15  # "from" marks many origins; "in" marks one now and then
_CUE_PURITY = 0.85
_LEAD_SHARE = 0.15
_SHORTEST_MISSPELT = 5


class Usage:
    def __init__(
        self, parsed: Sequence[tuple[str, Parse]], stems: Callable[[Message], list[str]], *, cues_follow: bool
    ) -> None:
        self._cues_follow = cues_follow
        self.utterances = [Message(text) for text, _ in parsed]
        self._stems: set[str] = set()
        slots_by_word: defaultdict[str, Counter[str]] = defaultdict(Counter)
        uses: Counter[str] = Counter()
        leads: Counter[str] = Counter()
        for message, (_, parse) in zip(self.utterances, parsed, strict=True):
            frame = message.frame(parse)
            own = stems(frame)
            self._stems.update(own)
            leads.update(own[:1])
            for value in parse.slots:
                uses[value.name] += 1
                word = self._beside(message, value.start, value.end)
                if word in frame.words:  # and not the end of another value
                    slots_by_word[word][value.name] += 1
        self.neighbours = frozenset(slots_by_word)  # every word that was seen to introduce a value
        # What requests open with: the "cancel" of "cancel my flight".
        self.leads = frozenset(stem for stem, count in leads.items() if count >= _LEAD_SHARE * len(parsed))
        self.cues: dict[str, str] = {}
        for word, slots in slots_by_word.items():
            slot, count = slots.most_common(1)[0]
            if count >= max(_CUE_SHARE_OF_SLOT * uses[slot], _CUE_PURITY * slots.total()):
                self.cues[word] = slot

    def has(self, stem: str) -> bool:
        """Whether its utterances use this word outside their values, give or take a typo."""
        if stem in self._stems or len(stem) < _SHORTEST_MISSPELT:
            return stem in self._stems
        near = process.extract(stem, self._stems, scorer=OSA.distance, score_cutoff=1)
        return any(other[0] == stem[0] for other, _, _ in near)  # the first letter is rarely the slip

    def has_exactly(self, stem: str) -> bool:
        return stem in self._stems

    def cue(self, message: Message, start: int, end: int) -> str | None:
        return self.cues.get(self._beside(message, start, end))

    def _beside(self, message: Message, start: int, end: int) -> str:
        return "".join(message.after(end)[:1] if self._cues_follow else message.before(start)[-1:])
