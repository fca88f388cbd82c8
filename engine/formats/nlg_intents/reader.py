"""Reading the domain and its intents, whether the studio or another tool wrote the file."""

from dataclasses import replace

from engine import limits
from engine.corpus import Behaviour, Intent, ListValue, Retrieval, Slot, SlotType, Utterance
from engine.errors import FormatError
from engine.formats import offsets
from engine.formats.builder import Builder
from engine.formats.draft import Draft, name_fault
from engine.formats.file import File
from engine.formats.nlg_intents import examples
from engine.formats.nlg_intents.conditions import Evidence
from engine.formats.nlg_intents.wordings import STUDIO, STUDIO_FORMAT
from engine.formats.record import Record

_MOST_PASSAGES = 1_000
_HOTTEST = 2.0
_OTHER_TOOLS = {"luis_schema_version", "dialog_nodes"}


def recognise(file: File) -> str | None:
    if not isinstance(file.json, dict) or file.json.keys() & _OTHER_TOOLS:
        return None
    intents = file.json.get("intents")
    listed = [i for i in intents if isinstance(i, dict)] if isinstance(intents, list) else []
    marked = any("dialogue_act" in i or ("id" in i and not i.keys() & {"tag", "patterns"}) for i in listed)
    is_bare = {"version", "domain"} <= file.json.keys() and not any("tag" in i for i in listed)
    return "nlg_intents" if marked or is_bare or intents == [] else None


def read(file: File, builder: Builder) -> None:
    top = Record(file.json, file.place, builder)
    if not isinstance(top.fields.get("intents"), list):
        raise FormatError(
            f"{file.name}: the field 'intents' is missing or not a list. Put them in square brackets.",
            code="no-intents",
        )
    builder.declares_slots = True
    _read_domain(top, file.name)
    evidence = Evidence()
    waiting: list[list[examples.Example]] = []
    for record in top.children("intents"):
        known = len(builder.drafts)
        if not (draft := _new_intent(record, top)):
            continue
        if len(builder.drafts) == known:  # a test file adds only utterances to an intent
            for written in record.children("examples"):
                examples.read(written, draft)
            continue
        studio = record.child(STUDIO)
        _read_settings(record, studio, draft)
        found = [examples.read(example, draft) for example in record.children("examples")]
        _read_test_only(studio, draft)
        if studio.fields and STUDIO in top.fields:
            for example in found:
                example.add_exported_replies()
        else:
            waiting.append(found)
            for example in found:
                example.weigh(evidence)
    conditions = evidence.conditions()
    for found in waiting:
        differ = len({example.previous_intent for example in found if example.wordings}) > 1
        for example in found:
            if example.note:
                example.add_exported_replies()
            else:
                example.add_inferred_replies(conditions, after=example.previous_intent if differ else None)


def _read_domain(top: Record, filename: str) -> None:
    studio = top.child(STUDIO)
    if studio.get("format", STUDIO_FORMAT) > STUDIO_FORMAT:
        raise FormatError(
            f"{filename} was exported by a newer Intent Studio. Upgrade this one to open it.",
            code="newer-format",
        )
    top.require("version", 'Add "version": "1.0".')
    top.require("domain", "Add the name of the domain.")
    defaults = top.builder.settings
    name = top.get("domain", defaults.name)
    if fault := name_fault(name):
        top.skip("domain", f"{fault} Give the domain a short name.")
    top.builder.settings = replace(
        defaults,
        name=defaults.name if fault else name,
        language=studio.get("language", defaults.language),
        slot_types=defaults.slot_types + _slot_types(studio),
        behaviour=_behaviour(studio.child("behaviour")),
    )
    if "language" in studio.fields:
        top.builder.language = top.builder.settings.language
    for record in studio.children("out_of_scope"):
        top.builder.add_utterance(None, _utterance(record, test_only=False), record.where)


def _slot_types(studio: Record) -> tuple[SlotType, ...]:
    types: dict[str, SlotType] = {}
    for record in studio.children("slot_types"):
        name = record.get("name", "")
        if fault := name_fault(name) or ("An earlier slot type has this name." if name in types else None):
            record.skip("name", f"{fault} Give the slot type a short name of its own.")
            continue
        values = tuple(
            ListValue(value.get("name", ""), value.texts("synonyms"))
            for value in record.children("values")
            if value.require("name", "Add the value's name.")
        )
        types[name] = SlotType(name, values, record.get("closed", False), record.get("pattern", ""))
    return tuple(types.values())


def _behaviour(record: Record) -> Behaviour:
    defaults = Behaviour()
    temperature = record.number("temperature", 0.0, _HOTTEST)
    return Behaviour(
        time_zone=record.get("time_zone", defaults.time_zone),
        temperature=defaults.temperature if temperature is None else temperature,
        intent_threshold=record.optional("intent_threshold", float),
        answer_threshold=record.optional("answer_threshold", float),
        answer_from_documents=record.get("answer_from_documents", defaults.answer_from_documents),
        phrases=record.pairs("phrases"),
    )


def _new_intent(record: Record, top: Record) -> Draft | None:
    builder = record.builder
    record.require("id", "Name the intent.")
    if (name := record.optional("id", str)) is None:
        return None
    if name in builder.drafts and not builder.held_out.part(record.where):
        record.skip("id", f"This is a duplicate: an earlier intent is also {name!r}. Rename or merge them.")
        return None
    if not (draft := builder.intent(name, record.place("id"))):
        return None
    record.where = top.place(f"intent {name!r}")
    return draft


def _read_settings(record: Record, studio: Record, draft: Draft) -> None:
    record.require("description", 'Say what the intent is for, or write "".')
    record.require("dialogue_act", 'Add one, such as "inform".')
    draft.settings = Intent(
        draft.settings.name,
        description=record.get("description", ""),
        dialogue_act=record.get("dialogue_act", draft.settings.dialogue_act),
        context_requirements=record.texts("context_requirements"),
        retrieval=_retrieval(record.child("retrieval")),
        action=studio.get("action", ""),
        confirm=studio.get("confirm", False),
        only_after=studio.texts("only_after"),
    )
    draft.exact = studio.optional("exact", bool)
    draft.undeclared = frozenset(studio.texts("undeclared"))
    for slot in record.children("slots"):
        slot.require("name", "Name the slot.")
        if (slot_name := slot.optional("name", str)) is not None:
            record.builder.add_slot(draft, _slot(slot, slot_name), slot.where)


def _retrieval(record: Record) -> Retrieval:
    top_k = record.number("top_k", 0, _MOST_PASSAGES)
    return Retrieval(
        enabled=record.get("enabled", False),
        collection=record.optional("corpus_ref", str),
        top_k=Retrieval().top_k if top_k is None else top_k,
    )


def _slot(record: Record, name: str) -> Slot:
    studio = record.child(STUDIO)
    return Slot(
        name,
        type=record.get("type", Slot(name).type),
        required=record.get("required", False),
        prompt=studio.get("prompt", ""),
        remember=studio.get("remember", False),
        buttons=studio.texts("buttons"),
    )


def _read_test_only(studio: Record, draft: Draft) -> None:
    """Each goes back to its `position` among the intent's utterances."""
    trained, draft.utterances = iter(draft.utterances), []
    for record in studio.children("test_only"):
        position = record.get("position", limits.UTTERANCES)
        while len(draft.utterances) < position and (utterance := next(trained, None)):
            draft.utterances.append(utterance)
        studio.builder.add_utterance(draft, _utterance(record, test_only=True), record.where)
    draft.utterances.extend(trained)


def _utterance(record: Record, *, test_only: bool) -> Utterance:
    text = record.get("text", "")
    return Utterance(
        text,
        offsets.read_spans(record, text),
        previous_intent=record.optional("previous_intent", str),
        test_only=record.get("test_only", test_only),
        pattern=record.get("expanded_from", ""),
    )
