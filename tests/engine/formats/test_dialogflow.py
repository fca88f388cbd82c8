from engine.corpus import Reply, Slot
from tests.engine.formats.reading import files_of, read, sample, zipped


def intent(*messages, parameters=(), **fields):
    responses = [{"messages": messages, "parameters": parameters}]
    return {
        "i.json": {"name": "i", "responses": responses, "userSays": [{"data": [{"text": "hi"}]}]} | fields
    }


def test_an_agent_is_read_in_its_own_language():
    found = sample("dialogflow")

    assert (found.corpus.language, found.values("ciudad")) == ("es", {"Sevilla": ("Hispalis",)})
    assert found.said("volar") == [
        "vuelo a [Málaga](destino) ya",
        "ir a [Sevilla](destino)",
        "ir a [Hispalis](destino)",
    ]
    assert found.slots("volar") == {
        "destino": Slot("destino", "ciudad", True, "¿Adónde?", remember=True),
        "dia": Slot("dia", "date"),
    }
    assert found.intents["volar"].replies == (Reply("A {destino} por $5.", buttons=("Sí",)),)
    assert list(found.skipped) == ["intents/volar_usersays_en.json", "Replies and prompts"]


def test_the_domains_language_picks_one_of_several():
    found = sample("dialogflow", language="en")

    assert (found.said("volar"), found.replies("volar")) == (["fly"], ["To {destino}."])


def test_a_context_orders_intents_and_carries_a_value():
    found = sample("dialogflow")

    assert (found.intents["sí"].only_after, found.replies("sí")) == (("volar",), ["Listo: {destino}."])
    assert found.slots("sí") == {"destino": Slot("destino", "ciudad", remember=True)}


def test_a_webhook_is_a_to_do_and_never_an_action():
    found = sample("dialogflow")

    assert (found.intents["volar"].action, "webhook" in found.todos("volar")) == ("", True)


def test_a_zip_and_loose_files_read_like_the_folder():
    files = files_of("dialogflow")
    packed = read({"agent.zip": zipped(files | {"__MACOSX/._agent.json": b"\0\5\26"})})
    loose = read({name.rpartition("/")[2]: data for name, data in files.items()})

    assert packed.intents == loose.intents == sample("dialogflow").intents


def test_loose_files_of_an_intent_and_an_entity_may_share_a_name():
    found = read(
        {
            "city.json": {"name": "city", "webhookUsed": False},
            "city_usersays_en.json": [{"data": [{"text": "which city"}]}],
            "city_entries_en.json": [{"value": "Goa"}],
        }
    )

    assert found.said("city") == ["which city"]


def test_messages_in_a_row_are_one_reply():
    found = read(intent({"speech": ["Hi.", "Hello."]}, {"type": 2, "title": "Tea?", "replies": ["Yes"]}))

    assert found.intents["i"].replies == (
        Reply("Hi.\n\nTea?", buttons=("Yes",)),
        Reply("Hello.\n\nTea?", buttons=("Yes",)),
    )


def test_a_voice_assistants_response_stands_in_for_a_missing_text():
    items = [{"textToSpeech": "Spoken", "displayText": "Shown"}, {"ssml": "<speak>A &amp; B</speak>"}]

    found = read(intent({"type": "simple_response", "platform": "google", "items": items}))

    assert found.replies("i") == ["Shown", "A & B"]


def test_cards_lone_buttons_and_events_are_accounted_for():
    found = read(
        intent({"type": 1, "title": "Card"}, {"type": 2, "replies": ["Yes"]}, events=[{"name": "E"}])
    )

    assert ("a card" in found.todos("i"), "It offered Yes" in found.todos("i")) == (True, True)
    assert list(found.skipped) == ["i.json, events"]


def test_a_parameter_taken_from_a_context_is_remembered():
    found = read(intent(parameters=[{"name": "day", "dataType": "@sys.date", "value": "#trip.day"}]))

    assert found.slots("i") == {"day": Slot("day", "date", remember=True)}


def test_the_fallback_intent_gives_the_fallback_and_out_of_scope_examples():
    found = read(intent({"speech": "Pardon?"}, fallbackIntent=True))

    assert (found.intents, found.outside, found.fallback) == ({}, ["hi"], "Pardon?")


def test_replies_in_another_language_are_accounted_for():
    messages = [{"type": 0, "lang": "en", "speech": "Hi"}, {"type": 0, "lang": "fr", "speech": "Salut"}]
    intent = {"name": "greet", "responses": [{"messages": messages}]}

    found = read({"agent.json": {"language": "en"}, "intents/greet.json": intent})

    assert found.replies("greet") == ["Hi"]
    assert "1 in 'fr'" in found.skipped["Replies and prompts"]
