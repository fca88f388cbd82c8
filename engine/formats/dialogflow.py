"""A Dialogflow ES agent: `agent.json`, and a file for each intent, each entity and their texts."""

import re
from collections import Counter
from dataclasses import replace

from engine.corpus import TEXT, Reply, Slot, base_language
from engine.formats import marks, slot_types
from engine.formats.builder import Builder
from engine.formats.contexts import Contexts
from engine.formats.draft import Draft
from engine.formats.file import File
from engine.formats.marks import Piece
from engine.formats.record import Record

_TEXTS = re.compile(r"(.*)_(usersays|entries)_([a-z]{2,3}(?:-\w+)?)\.json", re.IGNORECASE)
_REFERENCE = re.compile(r"(\$|#[\w-]+\.)([^\W\d](?:[\w-]*\w)?)(?:\.(?:original|partial|recent)\b)?")
_TEMPLATE_GAP = re.compile(r"(?<!\S)(@[\w.-]*\w)(?::([\w-]+))?")
_COMPOSITE = re.compile(r"(?<!\S)@[\w.-]+")


def recognise(file: File) -> str | None:
    return "dialogflow-es" if _kind(file) else None


def _kind(file: File) -> str | None:
    if type(file.json) is list:
        return "texts" if _TEXTS.fullmatch(file.name) else None
    keys = file.json.keys() if type(file.json) is dict else set()
    folder, _, name = f"/{file.name.lower()}".rpartition("/")
    if "language" in keys and "intents" not in keys and (name == "agent.json" or "defaultTimezone" in keys):
        return "agent"
    if "name" in keys and (
        keys & {"userSays", "fallbackIntent", "webhookUsed"} or folder.endswith("/intents")
    ):
        return "intent"
    if "name" in keys and (keys & {"isEnum", "automatedExpansion"} or folder.endswith("/entities")):
        return "entity"
    if "name" in keys and "responses" in keys:
        return "intent"
    return "package" if name == "package.json" and keys == {"version"} else None


def read_together(files: list[File], builder: Builder) -> None:
    agent = _Agent(files, builder)
    for file in files:
        if _kind(file) == "entity":
            agent.read_entity(file)
        elif _kind(file) == "intent":
            agent.read_intent(file)
    agent.finish()


class _Agent:
    def __init__(self, files: list[File], builder: Builder) -> None:
        self._builder = builder
        self._contexts = Contexts(builder)
        self._remembered: set[str] = set()
        self._other_languages: Counter[str] = Counter()  # replies and prompts
        named = [(file, match) for file in files if (match := _TEXTS.fullmatch(file.name))]
        found = [match[3].lower() for _, match in named]
        stated = [str(file.json["language"]).lower() for file in files if _kind(file) == "agent"]
        offered = [code for code in stated if code in found] + found or stated
        wanted = base_language(builder.settings.language) if builder.has_language_hint else None
        self._language = next(
            (c for c in offered if base_language(c) == wanted), offered[0] if offered else ""
        )
        builder.state_language(self._language)
        self._texts = {
            (match[1], match[2].lower()): file for file, match in named if match[3].lower() == self._language
        }
        for file, match in named:
            if match[3].lower() != self._language:
                why = f"A domain has one language. Import the agent again into a domain in {match[3]!r}."
                builder.leave(file.name, why)

    def _entries(self, file: File, inline: str) -> list[Record]:
        """Older exports have them in the file itself."""
        entries = list(Record(file.json, file.name, self._builder).children(inline))
        if texts := self._texts.pop((file.name.rpartition(".")[0], inline.lower()), None):
            entries += Record({"entry": texts.json}, texts.name, self._builder).children("entry")
        return entries

    def read_entity(self, file: File) -> None:
        record = Record(file.json, file.name, self._builder)
        if not (kind := self._builder.slot_type(record.get("name", ""), file.name)):
            return
        is_pattern = record.get("isRegexp", False)
        kind.closed = not (record.get("automatedExpansion", False) or is_pattern)
        for entry in self._entries(file, "entries"):
            value = entry.get("value", "")
            if is_pattern:
                self._builder.add_pattern(kind, value, entry.where)
            elif _COMPOSITE.search(value):
                self._builder.leave(entry.where, f"{value!r} is made of other entities. Give each a slot.")
                kind.closed = False
            else:
                kind.add(value, entry.texts("synonyms"))
        kind.closed &= bool(kind.values)

    def read_intent(self, file: File) -> None:
        record = Record(file.json, file.name, self._builder)
        if record.get("priority", 0) < 0:
            self._builder.leave(file.name, "The intent is switched off in the agent.")
            return
        if not (draft := record.intent("name")):
            return
        draft.is_fallback |= record.get("fallbackIntent", False)
        self._contexts.needs(draft, record.texts("contexts"), file.name)
        is_local_fallback = draft.is_fallback and bool(record.fields.get("contexts"))
        for response in record.children("responses"):
            for context in response.children("affectedContexts"):
                if (turns := context.get("lifespan", 1)) > 0:
                    self._contexts.sets(draft, context.get("name", ""), lasts=turns > 1)
            for parameter in response.children("parameters"):
                self._read_parameter(parameter, draft)
            for reply in self._replies(response, draft):
                if is_local_fallback:
                    self._builder.leave_wording(
                        reply.text, file.name, "It is the fallback of one context only."
                    )
                else:
                    self._builder.add_wording(draft, reply, file.name)
        for phrase in self._entries(file, "userSays"):
            self._read_phrase(phrase, draft)
        if record.get("webhookUsed", False):
            step = "Its replies only stood in for that: check them" if draft.replies else "Write its replies"
            self._builder.todo(draft, file.name, f"A webhook answered it. {step}, or add an action.")
        events = [event.get("name", "") for event in record.children("events")]
        if events and draft.can_be_said:
            self._builder.leave(
                record.place("events"), "Only a message starts an intent here, never an event."
            )
        elif events:
            what = f"Only events started it ({', '.join(events)}). Here a message does, so write utterances."
            self._builder.todo(draft, file.name, what)

    def _read_parameter(self, parameter: Record, draft: Draft) -> None:
        listed = parameter.optional("prompts", list) or []
        prompts = parameter.texts("prompts") if listed and type(listed[0]) is str else ()
        prompts = prompts or tuple(
            p.get("value", "") for p in parameter.children("prompts") if self._is_ours(p)
        )
        name = parameter.get("name", "")
        sources = parameter.get("value", ""), parameter.get("defaultValue", "")
        if any(source.startswith("#") and source.endswith(f".{name}") for source in sources):
            self._remembered.add(name)
        slot = Slot(
            name,
            slot_types.type_of(parameter.get("dataType", "")),
            required=parameter.get("required", False),
            prompt=self._builder.first_prompt([self._wording(text) for text in prompts], parameter.where),
        )
        self._builder.add_slot(draft, slot, parameter.where)

    def _read_phrase(self, phrase: Record, draft: Draft) -> None:
        def piece(text: str | None, entity: str, alias: str) -> Piece:
            if entity == "@sys.ignore" or not (name := alias or slot_types.plain_name(entity)):
                return Piece(text)
            self._builder.use_slot(draft, Slot(name, slot_types.type_of(entity)), phrase.where)
            return Piece(text, name)

        pieces = [
            piece(p.get("text", ""), p.get("meta", ""), p.get("alias", "")) for p in phrase.children("data")
        ]
        if phrase.get("isTemplate", False):
            template = marks.join(pieces).text
            pieces = list(marks.split(template, _TEMPLATE_GAP, lambda gap: piece(None, gap[1], gap[2] or "")))
        self._builder.add_pieces(draft, pieces, phrase.where)

    def _replies(self, response: Record, draft: Draft) -> list[Reply]:
        """The default platform's text, or else that of the first platform with any."""
        by_platform: dict[str, list[list[str]]] = {"": []}
        buttons: list[str] = []
        for message in filter(self._is_ours, response.children("messages")):
            variants = [self._wording(text) for text in _spoken(message)]
            offered = [
                *message.texts("replies"),
                *(s.get("title", "") for s in message.children("suggestions")),
            ]
            buttons += offered
            if offered and (title := message.get("title", "").strip()):
                variants = [self._wording(title)]
            if variants:
                by_platform.setdefault(message.get("platform", ""), []).append(variants)
            elif not offered and str(message.fields.get("type", 0)) not in (
                "0",
                "message",
                "simple_response",
            ):
                what = "It showed a card, an image or a custom payload. Say the same in a reply's text."
                self._builder.todo(draft, message.where, what)
        chosen, *others = [messages for messages in by_platform.values() if messages] or [[]]
        if buttons and not chosen:
            what = f"It offered {', '.join(buttons)} with no text. Write a reply with these quick replies."
            self._builder.todo(draft, response.where, what)
        for text in (text for messages in others for variants in messages for text in variants):
            self._builder.leave_wording(text, response.where, "It is for another platform.")
        return [Reply(text, buttons=tuple(dict.fromkeys(buttons))) for text in marks.in_sequence(chosen)]

    def _is_ours(self, record: Record) -> bool:
        language = record.get("lang", self._language).lower()
        if self._language and language != self._language:
            self._other_languages[language] += 1
            return False
        return True

    def _wording(self, text: str) -> str:
        self._remembered.update(match[2] for match in _REFERENCE.finditer(text) if match[1] != "$")
        return marks.wording(text, _REFERENCE, lambda match: match[2])

    def finish(self) -> None:
        for language, count in self._other_languages.items():
            why = f"A domain has one language, so {count:,} in {language!r} stayed behind."
            self._builder.leave("Replies and prompts", why)
        for file in self._texts.values():
            self._builder.leave(file.name, "Its intent or entity is missing or off. Import the whole agent.")
        self._contexts.link()
        drafts = self._builder.drafts.values()
        types = {
            slot.name: slot.type for draft in drafts for slot in draft.slots.values() if slot.type != TEXT
        }
        for draft in drafts:
            for name in self._remembered & draft.slots.keys():
                slot = draft.slots[name]  # a reply's reference to a context names no type
                kind = types.get(name, TEXT) if slot.type == TEXT else slot.type
                draft.slots[name] = replace(slot, type=kind, remember=True)


def _spoken(message: Record) -> list[str]:
    """A text response's variants, or those of a voice assistant's simple response."""
    if speech := [text for text in message.texts("speech") if text.strip()]:
        return speech
    is_listed = message.fields.get("type") == "simple_response" and message.fields.get("items")
    texts = (
        item.get("displayText", "") or item.get("textToSpeech", "") or item.get("ssml", "")
        for item in (message.children("items") if is_listed else [message])
    )
    return [marks.without_ssml(text) for text in texts if text.strip()]
