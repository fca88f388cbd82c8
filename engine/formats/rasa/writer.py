"""One YAML file that is a Rasa 3 project's NLU data, domain and rules."""

from collections.abc import Iterable
from typing import Any

import yaml

from engine.corpus import TEXT, Corpus, Intent, Reply, Slot, Utterance
from engine.formats.draft import OUT_OF_SCOPE
from engine.formats.rasa import annotations
from engine.formats.rasa.annotations import Mark
from engine.formats.rasa.yaml_data import EXACT

Yaml = dict[str, Any]


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(
    str,
    lambda dumper, text: dumper.represent_scalar(
        "tag:yaml.org,2002:str", text, "|" if "\n" in text else None
    ),
)


def write(corpus: Corpus) -> bytes:
    intents = list(corpus.intents)
    if any(not utterance.test_only for utterance in corpus.out_of_scope):
        intents.append(Intent(OUT_OF_SCOPE, utterances=corpus.out_of_scope))
    typed = {"number", "date", "email", *(kind.name for kind in corpus.slot_types)}
    document: Yaml = {"version": "3.1", "language": corpus.language, "intents": [i.name for i in intents]}
    document |= {"entities": [], "slots": {}, "forms": {}, "responses": {}, "rules": [], "nlu": []}
    roles: dict[str, dict[str, None]] = {}
    for intent in intents:
        sources = {slot.name: _source(slot, typed) for slot in intent.slots}
        for name, (entity, role) in sources.items():
            roles.setdefault(entity, {}).update({role: None} if role else {})
            mapping = {"type": "from_entity", "entity": entity} | ({"role": role} if role else {})
            mappings = document["slots"].setdefault(name, {"type": "text", "mappings": []})["mappings"]
            mappings += [] if mapping in mappings else [mapping]
        document["nlu"].append({"intent": intent.name, "examples": _examples(intent.utterances, sources)})
        _add_dialogue(intent, document)
    document["entities"] = [
        {name: {"roles": list(found)}} if found else name for name, found in roles.items()
    ]
    for kind in corpus.slot_types:
        if kind.values or not kind.pattern:
            document["nlu"].append({"lookup": kind.name, "examples": _block(v.name for v in kind.values)})
        document["nlu"] += [
            {"synonym": v.name, "examples": _block(v.synonyms)} for v in kind.values if v.synonyms
        ]
        if kind.pattern:
            document["nlu"].append({"regex": kind.name, "examples": _block([kind.pattern])})
    filled = {key: value for key, value in document.items() if value or key == "nlu"}
    return yaml.dump(filled, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=-1, encoding="utf-8")


def _source(slot: Slot, typed: set[str]) -> tuple[str, str]:
    """A typed slot is a role of the entity that its type names."""
    is_role = slot.type != TEXT and slot.type in typed and slot.type != slot.name
    return (slot.type, slot.name) if is_role else (slot.name, "")


def _block(items: Iterable[str]) -> str:
    return "".join(f"- {' '.join(item.splitlines())}\n" for item in items)


def _examples(utterances: Iterable[Utterance], sources: dict[str, tuple[str, str]]) -> str | list[Yaml]:
    examples: list[Yaml] = []
    for utterance in utterances:
        if not utterance.test_only:
            found = [Mark(s.start, s.end, *sources.get(s.slot, (s.slot, ""))) for s in utterance.spans]
            example: Yaml = {"text": annotations.write(utterance.text, found)}
            if "\n" in utterance.text or annotations.read(example["text"]) != (utterance.text, found):
                valued = (mark._replace(value=utterance.text[mark.start : mark.end]) for mark in found)
                entities = [{k: v for k, v in mark._asdict().items() if v != ""} for mark in valued]
                example["metadata"] = {EXACT: {"text": utterance.text, "entities": entities}}
            examples.append(example)
    if any(len(example) > 1 for example in examples):
        return examples
    return "".join(f"- {example['text']}\n" for example in examples)


def _add_dialogue(intent: Intent, document: Yaml) -> None:
    answer = []
    if replies := [_response(r) for r in intent.replies if r.outcome != "failure" and r.text.strip()]:
        document["responses"][f"utter_{intent.name}"] = replies
        answer = [{"action": f"utter_{intent.name}"}]
    start = {"intent": intent.name}
    if required := [slot for slot in intent.slots if slot.required]:
        form = f"{intent.name}_form"
        document["forms"][form] = {"required_slots": [slot.name for slot in required]}
        for slot in required:
            prompt = Reply(slot.prompt or f"What is the {slot.name}?", buttons=slot.buttons)
            document["responses"][f"utter_ask_{form}_{slot.name}"] = [_response(prompt)]
        done = [{"action": form}, {"active_loop": None}, {"slot_was_set": [{"requested_slot": None}]}]
        document["rules"] += [
            {"rule": f"Start {form}", "steps": [start, {"action": form}, {"active_loop": form}]},
            {"rule": f"Finish {form}", "condition": [{"active_loop": form}], "steps": done + answer},
        ]
    elif answer:
        document["rules"].append({"rule": f"Answer {intent.name}", "steps": [start, *answer]})


def _response(reply: Reply) -> Yaml:
    response: Yaml = {"text": reply.text}
    if reply.conditions:
        response["condition"] = [{"type": "slot", "name": n, "value": v} for n, v in reply.conditions]
    if reply.buttons:
        response["buttons"] = [{"title": title, "payload": title} for title in reply.buttons]
    return response
