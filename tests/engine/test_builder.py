import pytest

from engine import Builder, EngineError, Slot, formats
from engine.documents.fetch import Fetched


@pytest.fixture
def builder():
    builder = Builder("travel")
    builder.add_intent("greet", "Say hello", slots=[Slot("name", remember=True)])
    builder.add_intent("book", "Book a flight", slots=[Slot("city", required=True)])
    return builder


def test_examples_record_the_intent_before_them_and_remembered_values(builder):
    builder.add_example("greet", "I'm [Ana](name)", "Hello, {name}!")
    builder.add_example("book", "fly to [Goa](city)", "Off to {city}, {name}.")
    builder.new_conversation().add_example("book", "get me to [Pune](city)")

    book = builder.corpus().intents[1]

    assert [utterance.previous_intent for utterance in book.utterances] == ["greet", None]
    assert [(r.previous_intent, r.samples) for r in book.replies] == [
        ("greet", (("city", "Goa"), ("name", "Ana")))
    ]


def test_a_saved_corpus_reads_back_with_its_context(builder, tmp_path):
    builder.add_example("greet", "hello", "Hi!").add_example("book", "fly to [Goa](city)", "Off to {city}.")

    builder.save(tmp_path / "nlg_intents.json")

    assert formats.read_path(tmp_path / "nlg_intents.json")[0] == builder.corpus()


def test_sources_with_one_name_are_all_kept(builder, tmp_path, monkeypatch):
    (tmp_path / "refunds.md").write_text("Refunds take 5 days.")
    page = Fetched(
        data=b"Fees are low.", content_type="text/plain", filename="fees", url="https://example.com/fees"
    )
    monkeypatch.setattr("engine.documents.fetch.fetch", lambda url, allowed_hosts: page)

    builder.add_text("Ask first.", title="refunds").add_path(tmp_path).add_url(page.url, collection="fees")

    assert [(d.id, d.collection) for d in builder.documents()] == [
        ("refunds", "refunds"),
        ("refunds-2", "refunds"),
        (page.url, "fees"),
    ]


def test_mistakes_are_named(builder):
    with pytest.raises(EngineError, match="no intent named 'fly'"):
        builder.add_example("fly", "hello")
    with pytest.raises(EngineError, match="marks 'town', which is no slot of 'book'"):
        builder.add_example("book", "to [Goa](town)")
    with pytest.raises(EngineError, match="already an intent named 'book'"):
        builder.add_intent("book")
