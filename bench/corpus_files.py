"""Generated utterances, written as each format that import reads."""

import json
import random
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from engine.corpus import Corpus, Intent, ListValue, Reply, Slot, SlotType, Span, Utterance
from engine.formats.offsets import write_spans
from engine.formats.writers import WRITERS
from engine.results import Json

Files = dict[str, bytes]

_SLOT = "thing"


def corpus(intents: int, utterances_each: int) -> Corpus:
    """Each utterance starts with a marked value, and the list of values grows with the intents."""
    chance = random.Random(0)

    def words(count: int) -> list[str]:
        return ["".join(chance.choices("abcdefghijklmnop", k=chance.randint(3, 8))) for _ in range(count)]

    things = list(dict.fromkeys(words(intents)))

    def utterance() -> Utterance:
        thing = chance.choice(things)
        return Utterance(" ".join([thing, *words(8)]), (Span(0, len(thing), _SLOT),))

    made = [
        Intent(
            f"intent_{number}",
            slots=(Slot(_SLOT, _SLOT),),
            utterances=tuple(utterance() for _ in range(utterances_each)),
            replies=(Reply(" ".join(words(12))),),
        )
        for number in range(intents)
    ]
    return Corpus("bench", intents=tuple(made), slot_types=(SlotType(_SLOT, tuple(map(ListValue, things))),))


def _json(name: str, value: object) -> Files:
    return {name: json.dumps(value).encode()}


def _lines(name: str, lines: Iterable[str]) -> Files:
    return {name: "\n".join(lines).encode()}


def _parts(intent: Intent) -> list[tuple[str, str]]:
    """Each utterance's value, and the rest of it."""
    return [(one.text[: one.spans[0].end], one.text[one.spans[0].end :]) for one in intent.utterances]


def _things(corpus: Corpus) -> list[str]:
    return [value.name for value in corpus.slot_types[0].values]


def _exported(format: str, corpus: Corpus) -> Files:
    return {f"corpus{WRITERS[format].suffix}": WRITERS[format].write(corpus)}


def _questions(corpus: Corpus) -> Files:
    rows = (
        f"{one.text}?\t{intent.replies[0].text}" for intent in corpus.intents for one in intent.utterances
    )
    return _lines("faq.tsv", ["question\tanswer", *rows])


def _rasa_markdown(corpus: Corpus) -> Files:
    def lines() -> Iterator[str]:
        for intent in corpus.intents:
            yield f"## intent:{intent.name}"
            yield from (f"- [{value}]({_SLOT}){rest}" for value, rest in _parts(intent))

    return _lines("nlu.md", lines())


def _rasa_json(corpus: Corpus) -> Files:
    examples = [
        {"text": one.text, "intent": intent.name, "entities": [write_spans(one)[0] | {"entity": _SLOT}]}
        for intent in corpus.intents
        for one in intent.utterances
    ]
    return _json("nlu.json", {"rasa_nlu_data": {"common_examples": examples}})


def _dialogflow(corpus: Corpus) -> Files:
    files = _json("agent.json", {"language": "en"}) | _json(f"entities/{_SLOT}.json", {"name": _SLOT})
    files |= _json(f"entities/{_SLOT}_entries_en.json", [{"value": value} for value in _things(corpus)])
    for intent in corpus.intents:
        response = {"messages": [{"type": 0, "lang": "en", "speech": intent.replies[0].text}]}
        said = [
            {"data": [{"text": value, "alias": _SLOT, "meta": f"@{_SLOT}"}, {"text": rest}]}
            for value, rest in _parts(intent)
        ]
        files |= _json(f"intents/{intent.name}.json", {"name": intent.name, "responses": [response]})
        files |= _json(f"intents/{intent.name}_usersays_en.json", said)
    return files


def _luis(corpus: Corpus) -> Files:
    said = [
        {
            "text": value + rest,
            "intent": intent.name,
            "entities": [{"entity": _SLOT, "startPos": 0, "endPos": len(value) - 1}],
        }
        for intent in corpus.intents
        for value, rest in _parts(intent)
    ]
    return _json("app.json", {"intents": [{"name": one.name} for one in corpus.intents], "utterances": said})


def _alexa(corpus: Corpus) -> Files:
    intents = [
        {
            "name": intent.name,
            "slots": [{"name": _SLOT, "type": _SLOT}],
            "samples": [f"{{{_SLOT}}}{rest}" for _, rest in _parts(intent)],
        }
        for intent in corpus.intents
    ]
    kind = {"name": _SLOT, "values": [{"name": {"value": value}} for value in _things(corpus)]}
    return _json("en-US.json", {"languageModel": {"intents": intents, "types": [kind]}})


def _watson(corpus: Corpus) -> Files:
    skill: Json = {"intents": [], "dialog_nodes": []}
    for intent in corpus.intents:
        examples = [
            {"text": value + rest, "mentions": [{"entity": _SLOT, "location": [0, len(value)]}]}
            for value, rest in _parts(intent)
        ]
        output = {"text": intent.replies[0].text}
        skill["intents"].append({"intent": intent.name, "examples": examples})
        skill["dialog_nodes"].append(
            {"dialog_node": intent.name, "conditions": f"#{intent.name}", "output": output}
        )
    return _json("skill.json", skill)


def _snips_json(corpus: Corpus) -> Files:
    intents = {
        intent.name: {
            "utterances": [
                {"data": [{"text": value, "entity": _SLOT, "slot_name": _SLOT}, {"text": rest}]}
                for value, rest in _parts(intent)
            ]
        }
        for intent in corpus.intents
    }
    return _json("dataset.json", {"intents": intents, "entities": {}})


def _snips_yaml(corpus: Corpus) -> Files:
    def lines() -> Iterator[str]:
        for intent in corpus.intents:
            yield f"---\ntype: intent\nname: {intent.name}\nutterances:"
            yield from (f'  - "[{_SLOT}]({value}){rest}"' for value, rest in _parts(intent))

    return _lines("dataset.yaml", lines())


def _chatito(corpus: Corpus) -> Files:
    lines = [f"@[{_SLOT}]", *(f"    {value}" for value in _things(corpus))]
    for intent in corpus.intents:
        lines.append(f"%[{intent.name}]('training': '{len(intent.utterances)}')")
        lines += (f"    @[{_SLOT}]{rest}" for _, rest in _parts(intent))
    return _lines("grammar.chatito", lines)


# By the name that a receipt gives the format.
MAKERS: dict[str, Callable[[Corpus], Files]] = {
    **{name: partial(_exported, name) for name in ("nlg_intents", "jsonl", "neuralnine", "csv", "xlsx")},
    "tsv": _questions,
    "rasa-yaml": partial(_exported, "rasa"),
    "rasa-md": _rasa_markdown,
    "rasa-json": _rasa_json,
    "dialogflow-es": _dialogflow,
    "luis": _luis,
    "alexa": _alexa,
    "watson-json": _watson,
    "snips-json": _snips_json,
    "snips-yaml": _snips_yaml,
    "chatito": _chatito,
}
