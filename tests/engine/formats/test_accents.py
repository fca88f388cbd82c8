import json
from unicodedata import normalize

import pytest

from engine.corpus import Corpus, Intent, Slot
from engine.formats import nlg_intents
from engine.text import markup
from tests.engine.formats.reading import read

MARKED = [("un thé glacé à ", "Orléans", " ce soir"), ("déjà à ", "Nîmes", ""), ("내일 ", "서울", " 가자")]


def luis(examples):
    utterances = [
        {"text": text, "intent": "go", "entities": [{"entity": "city", "startPos": start, "endPos": end - 1}]}
        for text, start, end in examples
    ]
    return {"luis_schema_version": "7.0.0", "utterances": utterances}


def watson(examples):
    listed = [{"text": text, "mentions": [{"entity": "city", "location": at}]} for text, *at in examples]
    return {"intents": [{"intent": "go", "examples": listed}]}


def rasa(examples, value=lambda said: said):
    listed = [
        {
            "text": text,
            "intent": "go",
            "entities": [{"entity": "city", "start": s, "end": e, "value": value(text[s:e])}],
        }
        for text, s, e in examples
    ]
    return {"rasa_nlu_data": {"common_examples": listed}}


def rasa_with_synonyms(examples):
    return rasa(examples, lambda said: "CITY")


def saved(tool, *, counted, then):
    parts = [[normalize(counted, part) for part in one] for one in MARKED]
    examples = [("".join(one), len(one[0]), len(one[0] + one[1])) for one in parts]
    return read({"a.json": normalize(then, json.dumps(tool(examples), ensure_ascii=False))})


def cities(found):
    return [normalize("NFC", value) for one in found.intents["go"].utterances for _, value in one.values]


@pytest.mark.parametrize(
    ("tool", "counted", "then"),
    [(tool, "NFC", "NFD") for tool in (luis, watson, rasa, rasa_with_synonyms)]
    + [(tool, "NFD", "NFC") for tool in (luis, watson)],
)
def test_slots_stay_on_their_words_when_accents_change_form_after_export(tool, counted, then):
    found = saved(tool, counted=counted, then=then)

    assert (cities(found), len(found.receipt.altered)) == (["Orléans", "Nîmes", "서울"], 3)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("tool", [luis, watson, rasa, rasa_with_synonyms])
def test_a_file_that_is_as_exported_is_left_alone(tool, form):
    found = saved(tool, counted=form, then=form)

    assert (cities(found), found.receipt.altered) == (["Orléans", "Nîmes", "서울"], ())


def test_an_exports_stated_spans_outlast_decomposing():
    go = Intent("go", slots=(Slot("city"),), utterances=(markup.read("Nîmes, déjà à [Nîmes](city)"),))
    exported = nlg_intents.write(Corpus("d", intents=(go,))).decode()

    found = read({"a.json": normalize("NFD", exported)})

    assert normalize("NFC", found.said("go")[0]) == "Nîmes, déjà à [Nîmes](city)"
