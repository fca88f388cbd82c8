"""Watson's tree of dialog nodes: the replies and slots of nodes that an intent starts, and to-dos."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from engine.corpus import Pairs, Reply, Slot
from engine.formats import marks, slot_types
from engine.formats.draft import Draft
from engine.formats.record import Record

_NAME = r"[^\W\d](?:[\w-]*\w)?"
_REFERENCE = re.compile(
    rf"<\?\s*[$@]({_NAME})(?:\.literal|\.value|\.join\([^()]*\))?\s*\?>"
    rf"|(?<![\w\\])[$@](?:\(({_NAME})\)|({_NAME})(?:\.literal|\.value\b)?)"
)
_INTENTS = re.compile(r"#[\w.-]+(?:\s*\|\|\s*#[\w.-]+)*")
_EQUALS = re.compile(rf"""([$@]{_NAME})(?::\(([^()]+)\)|:([\w.-]+)|\s*==\s*["']([^"']*)["'])""")
_PRESENT = re.compile(rf"[$@]{_NAME}(?:\.size\(\)\s*>\s*0|\s*!=\s*null)?|true|anything_else|")


@dataclass(frozen=True, slots=True)
class _When:
    """What must hold for a node to speak."""

    drafts: tuple[Draft, ...] = ()
    values: Pairs = ()  # by variable or entity, with its $ or @
    previous: str | None = None


class Dialog:
    def __init__(self, top: Record) -> None:
        self._builder = top.builder
        self._nodes = list(top.children("dialog_nodes"))
        self._children: dict[str, list[Record]] = defaultdict(list)
        self._said: set[Record] = set()
        self._slot_of: dict[tuple[str, str], str] = {}  # by intent and entity
        for node in self._nodes:
            node.where = top.place(f"dialog node {node.get('title', '') or node.get('dialog_node', '')!r}")
            if not node.get("disabled", False):
                self._children[node.get("parent", "")].append(node)

    def read(self) -> None:
        waiting = [(node, _When()) for node in self._children.pop("", [])]
        for node, outer in waiting:  # grows as it goes; popping each family ends any cycle
            children = self._children.pop(node.get("dialog_node", ""), [])
            when = outer if node.get("type", "") == "folder" else self._read_node(node, outer, children)
            if when:
                waiting += [(c, when) for c in children if c.get("type", "") not in ("slot", "event_handler")]
        for node in self._nodes:
            for text in () if node in self._said else self._wordings(node):
                self._builder.leave_wording(text, node.where, "No intent alone leads to it.")

    def _read_node(self, node: Record, outer: _When, children: list[Record]) -> _When | None:
        condition = node.get("conditions", "").strip()
        if not outer.drafts and condition in ("anything_else", "true"):
            self._builder.add_fallbacks(self._wordings(node), node.where)
            self._said.add(node)
            return None
        if not (when := self._when(node, condition, outer)):
            named = (self._builder.drafts.get(name) for name in re.findall(r"#([\w.-]+)", condition))
            draft = next(filter(None, (*named, *outer.drafts)), None)
            self._builder.todo(
                draft, node.where, f"It ran on the condition {condition!r}. Rebuild that step."
            )
            return None
        for child in children:
            if child.get("type", "") == "slot":
                self._read_slot(child, when)
        self._said.add(node)
        for draft in when.drafts:
            self._add_replies(node, draft, when)
            if node.fields.get("actions") or node.child("next_step").get("behavior", "") == "jump_to":
                self._builder.todo(
                    draft, node.where, "It called code or jumped to a node. Rebuild that step."
                )
        return when

    def _when(self, node: Record, condition: str, outer: _When) -> _When | None:
        """None if it takes more than intents, slot values and the previous intent."""
        names: list[str] = []
        values: list[tuple[str, str]] = []
        for term in map(str.strip, condition.split("&&")):
            if _INTENTS.fullmatch(term.strip("()")) and not names:
                names = re.findall(r"#([\w.-]+)", term)
            elif match := _EQUALS.fullmatch(term):
                values.append((match[1], match[2] or match[3] or match[4] or ""))
            elif not _PRESENT.fullmatch(term):
                return None
        if node.get("type", "") == "response_condition":
            return replace(outer, values=(*outer.values, *values)) if outer.drafts and not names else None
        drafts = tuple(self._builder.drafts[name] for name in names if name in self._builder.drafts)
        previous = outer.drafts[0].settings.name if outer.drafts else None
        return _When(drafts, tuple(values), previous) if drafts else None

    def _read_slot(self, node: Record, when: _When) -> None:
        name = node.get("variable", "").removeprefix("$")
        entity, prompts = "", []
        for handler in self._children.pop(node.get("dialog_node", ""), []):
            event = handler.get("event_name", "")
            if event == "input" and (match := re.search(r"@([\w-]+)", handler.get("conditions", ""))):
                entity = match[1]
            elif event == "focus":
                prompts += self._wordings(handler)
                self._said.add(handler)
        prompt = self._builder.first_prompt(prompts, node.where)
        for draft in when.drafts:
            self._slot_of[draft.settings.name, entity] = name
            draft.slots.pop(name, None)
            slot = Slot(name, slot_types.type_of(entity), required=bool(prompt), prompt=prompt)
            self._builder.add_slot(draft, slot, node.where)

    def _add_replies(self, node: Record, draft: Draft, when: _When) -> None:
        def slot(reference: str) -> str:
            """The slot that holds an entity, declared with its type if the intent has none yet."""
            name = self._slot_of.get((draft.settings.name, reference)) or slot_types.plain_name(reference)
            if reference in self._builder.types or slot_types.is_system(reference):
                self._builder.use_slot(draft, Slot(name, slot_types.type_of(reference)), node.where)
            return name

        conditions = tuple((slot(reference[1:]), value) for reference, value in when.values)
        options = (
            option for g in node.child("output").children("generic") for option in g.children("options")
        )
        buttons = tuple(option.get("label", "") for option in options)
        for text in self._texts(node):
            wording = marks.wording(text, _REFERENCE, lambda match: slot(match[1] or match[2] or match[3]))
            if "<?" in wording:
                self._builder.leave_wording(text, node.where, "It computes part of its text.")
                self._builder.todo(draft, node.where, "A reply computed its text. Write one for each case.")
            else:
                reply = Reply(wording, conditions, when.previous, buttons=buttons)
                self._builder.add_wording(draft, reply, node.where)

    def _wordings(self, node: Record) -> list[str]:
        return [marks.wording(text, _REFERENCE, lambda m: m[1] or m[2] or m[3]) for text in self._texts(node)]

    def _texts(self, node: Record) -> list[str]:
        output = node.child("output")
        is_listed = type(output.fields.get("text")) is dict
        messages = [list(output.child("text").texts("values") if is_listed else output.texts("text"))]
        for generic in output.children("generic"):
            variants = [value.get("text", "") for value in generic.children("values")]
            if generic.get("selection_policy", "") == "multiline":
                variants = ["\n".join(variants)]
            messages.append(variants or list(generic.texts("title")))
        return marks.in_sequence([[text for text in variants if text.strip()] for variants in messages])
