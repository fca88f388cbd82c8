"""Make a corpus and its documents from Python."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from engine import documents
from engine.corpus import Behaviour, Corpus, Document, Intent, ListValue, Reply, Slot, SlotType, Utterance
from engine.dialogue.state import State, Task, Value
from engine.errors import EngineError
from engine.formats import nlg_intents
from engine.text import markup, placeholders

if TYPE_CHECKING:
    from engine.bot import Bot

_DEFAULT_BEHAVIOUR = Behaviour()


class Builder:
    """Every `add_` method returns the builder, so calls can be chained."""

    def __init__(self, name: str, *, language: str = "en", behaviour: Behaviour = _DEFAULT_BEHAVIOUR) -> None:
        self._corpus = Corpus(name, language=language, behaviour=behaviour)
        self._intents: dict[str, Intent] = {}
        self._utterances: dict[str | None, dict[Utterance, None]] = {None: {}}  # None: out of scope
        self._replies: dict[str, dict[tuple[str, str | None], Reply]] = {}
        self._slot_types: dict[str, SlotType] = {}
        self._documents: dict[str, Document] = {}
        self._state = State()

    def add_text(self, text: str, *, title: str, collection: str = "") -> Self:
        """Markdown or plain text."""
        if not text.strip():
            raise EngineError(f"The source {title!r} has no text.", code="empty")
        return self._add_document(Document(title, title, text, collection or title))

    def add_path(self, path: Path | str, *, collection: str = "") -> Self:
        """A file, or every document under a folder. If one cannot be read, none is added."""
        found, errors = documents.read_folder(Path(path), language=self._corpus.language)
        if errors:
            raise errors[0]
        for document in found:
            self._add_document(replace(document, collection=collection or document.collection))
        return self

    def add_url(self, url: str, *, collection: str = "", allowed_hosts: Collection[str] = ()) -> Self:
        from engine.documents.fetch import fetch

        page = fetch(url, allowed_hosts=allowed_hosts)
        read = documents.read(
            page.data, filename=page.filename, content_type=page.content_type, language=self._corpus.language
        )
        return self._add_document(
            Document(url, read.title, read.markdown, collection or read.title, page.url)
        )

    def add_slot_type(
        self, name: str, *values: str | Sequence[str], closed: bool = False, pattern: str = ""
    ) -> Self:
        """Each value is a name, or a name followed by its synonyms."""
        listed = (ListValue(v) if isinstance(v, str) else ListValue(v[0], tuple(v[1:])) for v in values)
        self._slot_types[name] = SlotType(name, tuple(listed), closed, pattern)
        return self

    def add_intent(
        self,
        name: str,
        description: str = "",
        *,
        slots: Sequence[Slot] = (),
        utterances: Sequence[str] = (),
        replies: Sequence[str | Reply] = (),
        **settings: Any,
    ) -> Self:
        """Utterances mark their values as `[Goa](destination)`. `settings` are other fields of `Intent`."""
        if name in self._intents:
            raise EngineError(f"There is already an intent named {name!r}.", code="duplicate-intent")
        frozen: dict[str, Any] = {
            key: tuple(value) if isinstance(value, list) else value for key, value in settings.items()
        }
        written = tuple(Reply(reply) if isinstance(reply, str) else reply for reply in replies)
        intent = Intent(name, description, slots=tuple(slots), replies=written, **frozen)
        self._utterances[name] = dict.fromkeys(_read(intent, marked) for marked in utterances)
        self._intents[name], self._replies[name] = intent, {}
        return self

    def add_out_of_scope(self, *texts: str) -> Self:
        self._utterances[None] |= dict.fromkeys(map(Utterance, texts))
        return self

    def add_example(self, intent: str, utterance: str, reply: str = "") -> Self:
        """The next exchange of a conversation. It is recorded with the intent before it."""
        if intent not in self._intents:
            raise EngineError(f"There is no intent named {intent!r}. Add it first.", code="unknown-intent")
        state, declared = self._state, self._intents[intent]
        said = replace(_read(declared, utterance), previous_intent=state.previous_intent)
        task = Task(intent, {slot: Value(text, text) for slot, text in said.values})
        self._utterances[intent][said] = None
        state.remember(task, declared)
        if reply:
            known = {name: value.typed for name, value in (state.remembered | task.values).items()}
            samples = tuple(
                (name, known[name]) for name in dict.fromkeys(placeholders.names(reply)) if name in known
            )
            key = (reply, state.previous_intent)
            earlier = self._replies[intent].get(key)
            self._replies[intent][key] = (
                replace(earlier, count=earlier.count + 1)
                if earlier
                else Reply(reply, previous_intent=state.previous_intent, samples=samples)
            )
        state.finish(task, declared)
        return self

    def new_conversation(self) -> Self:
        """The next example has nothing before it."""
        self._state = State()
        return self

    def corpus(self) -> Corpus:
        intents = tuple(
            replace(
                intent,
                utterances=tuple(self._utterances[name]),
                replies=(*intent.replies, *self._replies[name].values()),
            )
            for name, intent in self._intents.items()
        )
        slot_types, out_of_scope = tuple(self._slot_types.values()), tuple(self._utterances[None])
        return replace(self._corpus, intents=intents, slot_types=slot_types, out_of_scope=out_of_scope)

    def documents(self) -> list[Document]:
        return list(self._documents.values())

    def save(self, path: Path | str) -> None:
        """Writes `nlg_intents.json`."""
        Path(path).write_bytes(nlg_intents.write(self.corpus()))

    def train(self, out: Path | str, **options: Any) -> "Bot":
        """Writes a bundle and loads it. `options` are for the `Bot`."""
        from engine import training
        from engine.bot import Bot

        training.train(self.corpus(), Path(out), documents=self.documents())
        return Bot.load(out, **options)

    def _add_document(self, document: Document) -> Self:
        """Two sources with one name are both kept."""
        key, copies = document.id, 1
        while key in self._documents:
            copies += 1
            key = f"{document.id}-{copies}"
        self._documents[key] = replace(document, id=key)
        return self


def _read(intent: Intent, marked: str) -> Utterance:
    utterance = markup.read(marked)
    for span in utterance.spans:
        if all(slot.name != span.slot for slot in intent.slots):
            message = (
                f"{marked!r} marks {span.slot!r}, which is no slot of {intent.name!r}. Add it to its slots."
            )
            raise EngineError(message, code="unknown-slot")
    return utterance
