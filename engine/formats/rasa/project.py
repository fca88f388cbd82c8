"""What the files of a Rasa project say, gathered first because each part refers to the others."""

from collections import defaultdict
from typing import NamedTuple

from engine.corpus import TEXT, Reply, Slot, Span, Utterance
from engine.formats.builder import Builder
from engine.formats.draft import Draft
from engine.formats.rasa import annotations
from engine.formats.rasa.annotations import Mark

# Rasa's `time` is any moment, days included, so it stays text.
_BUILT_IN = ("number", "date", "email")


class Example(NamedTuple):
    intent: str
    text: str
    marks: list[Mark]
    where: str


class Button(NamedTuple):
    title: str
    payload: str
    where: str


class Turn(NamedTuple):
    intents: tuple[str, ...]  # any of them; none if the flow starts with an action
    actions: list[str]


class Flow(NamedTuple):
    where: str
    turns: list[Turn]
    is_rule: bool
    is_conditional: bool = False
    form: str = ""  # the form that must be active


class Project:
    def __init__(self, builder: Builder) -> None:
        self.builder = builder
        self.examples: list[Example] = []
        self.declared: dict[str, str] = {}  # intents, and where
        self.synonyms: dict[str, tuple[list[str], str]] = {}
        self.responses: dict[str, list[tuple[Reply, str]]] = defaultdict(list)
        self.buttons: dict[str, list[Button]] = {}  # by response
        self.actions: dict[str, str] = {}
        self.forms: dict[str, tuple[list[str], str]] = {}
        self.flows: list[Flow] = []
        self.sources: dict[str, tuple[str, str]] = {}  # the entity and role that fill a slot
        self.choices: dict[str, tuple[str, ...]] = {}  # of categorical slots
        self.numbers: set[str] = set()

    def add_example(self, intent: str, written: str, where: str) -> None:
        text, marks = annotations.read(written.strip())
        if "{" in text and annotations.BROKEN.search(text):
            self.builder.alter(where, 'A broken mark was kept as text. Write it as [text]{"entity": "name"}.')
        if marks and annotations.SEVERAL.search(written):
            self.builder.alter(where, "Words fill one slot here, so only their first entity was kept.")
        self.examples.append(Example(intent, text, marks, where))

    def add_list(self, kind: str, name: str, items: list[str], where: str) -> None:
        if kind == "synonym":
            self.synonyms.setdefault(name.strip(), ([], where))[0].extend(items)
        elif draft := self.builder.slot_type(name, where):
            for item in items:
                if kind == "regex":
                    self.builder.add_pattern(draft, item, where)
                else:
                    draft.add(item)

    def add_lookup_file(self, name: str, path: str, where: str) -> None:
        """Only a file that was given with the rest is read."""
        if (text := self.builder.take_file(path)) is None:
            self.builder.skip(where, f"The lookup file {path!r} was not given. Import it with the project.")
        else:
            self.add_list("lookup", name, text.split("\n"), where)

    def question_names(self, form: str, slot: str) -> tuple[str, str]:
        """Of the responses that may ask for a form's slot. The first wins."""
        return f"utter_ask_{form}_{slot}", f"utter_ask_{slot}"

    def slot(self, name: str, entity: str = "") -> Slot:
        entity = entity or self.sources.get(name, (name, ""))[0]
        if entity in self.builder.types:
            return Slot(name, entity)
        if name in self.choices and (kind := self.builder.slot_type(name, f"slot {name!r}")):
            kind.closed = True
            for value in self.choices[name]:
                kind.add(value)
            return Slot(name, name)
        return Slot(name, "number" if name in self.numbers else entity if entity in _BUILT_IN else TEXT)

    def add_examples(self) -> None:
        self._add_synonyms()
        filled: dict[tuple[str, str], list[str]] = defaultdict(list)
        for slot, source in self.sources.items():
            filled[source].append(slot)
        entities: dict[tuple[str, str], str] = {}  # by intent and slot

        def span(draft: Draft, mark: Mark, where: str) -> Span:
            slots = filled.get((mark.entity, mark.role), ())
            name = slots[0] if len(slots) == 1 else mark.role or mark.entity
            if entities.setdefault((draft.settings.name, name), mark.entity) != mark.entity:
                name = f"{mark.entity}_{name}"  # two entities have a role of this name
            if mark.group:
                what = f"Rasa grouped values of {name!r}, and a slot holds one here. Give each group a slot."
                self.builder.todo(draft, f"slot {name!r}", what)
            if name not in draft.slots:
                self.builder.use_slot(draft, self.slot(name, mark.entity), where)
            return Span(mark.start, mark.end, name)

        for intent, text, marks, where in self.examples:
            if draft := self.builder.label(intent, where):
                spans = tuple(span(draft, mark, where) for mark in marks) if marks else ()
                self.builder.add_example(draft, Utterance(text, spans), where)

    def _add_synonyms(self) -> None:
        """Rasa's synonyms name no entity: each joins the ones that list or mark any of its words."""
        owners: dict[str, dict[str, None]] = defaultdict(dict)
        for kind in self.builder.types.values():
            for value in kind.values:
                owners[value.lower()][kind.name] = None
        for _, text, marks, where in self.examples:
            for start, end, entity, _, value, _ in marks:
                said = text[start:end]
                owners[(value or said).lower()][entity] = owners[said.lower()][entity] = None
                if value and value != said and (found := self.builder.slot_type(entity, where)):
                    found.add(value, [said])
        for value, (synonyms, where) in self.synonyms.items():
            entities = owners.get(value.lower()) or {
                e: None for s in synonyms for e in owners.get(s.lower(), ())
            }
            if not entities:
                self.builder.leave(where, f"No example marks {value!r}. Add its synonyms to a slot type.")
            for entity in entities:
                if found := self.builder.slot_type(entity, where):
                    found.add(value, synonyms)
                    for synonym in synonyms:  # a lookup lists them too, where they would stand for themselves
                        if synonym != value and synonym not in self.synonyms:
                            found.values.pop(synonym, None)
