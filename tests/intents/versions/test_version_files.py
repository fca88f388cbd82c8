import zipfile

import pytest

from engine import Bot
from intents.models import Slot
from intents.selectors import corpus, renames, snapshots, tests
from intents.services import (
    changes,
    domains,
    held_back,
    intents,
    saved_conversations,
    slots,
    utterances,
    version_files,
)


@pytest.fixture
def restore(cast, run_jobs):
    def restore(version):
        job = version_files.restore(version, by=cast.editor)
        run_jobs()
        job.refresh_from_db()
        assert (job.state, job.error) == ("done", "")
        return job.change

    return restore


def rename(cast, old, new):
    intents.update(cast.domain.intents.get(name=old), name=new, by=cast.editor)


def held(domain):
    return sorted((str(row.intent), row.text, row.spans) for row in tests.utterances(domain))


def test_a_downloaded_bundle_answers_from_todays_documents_and_settings(cast, first, policy, tmp_path):
    domains.update(cast.domain, by=cast.editor, phrases=[["fallback", "No idea."]])
    first.refresh_from_db()

    file, name = version_files.pack(first)

    with file, zipfile.ZipFile(file) as archive:
        archive.extractall(tmp_path)
    bot = Bot.load(tmp_path / "travel-v1")
    assert name == "travel-v1.zip"
    assert bot.respond(None, "hello").reply == "Hello!"
    assert "Cats and small dogs" in bot.respond(None, "may cats travel in the cabin").reply
    assert bot.respond(None, "vrkx plomt zzuq").reply == "No idea."


def test_a_restored_corpus_is_the_versions_and_one_undo_brings_todays_back(cast, first, restore):
    intents.delete(cast.domain.intents.get(name="person"), by=cast.editor)
    utterances.add(intents.create(cast.domain, name="wifi", by=cast.editor), lines="wifi?", by=cast.editor)
    today = corpus.load(cast.domain)

    change = restore(first)

    assert change.summary == "Restored the corpus of v1"
    assert corpus.load(cast.domain) == snapshots.corpus(first)
    changes.undo(change, by=cast.editor)
    assert corpus.load(cast.domain) == today


def test_a_restore_gives_todays_tests_the_old_names(cast, first, restore):
    conversation = saved_conversations.start(cast.domain, text="track order A17", by=cast.editor)
    held_back.add(
        cast.domain, lines="find [Z9](order_id) by [air](way)", intent="track_order", by=cast.editor
    )
    slots.update(Slot.objects.get(name="order_id"), name="number", by=cast.editor)
    rename(cast, "track_order", "parcel")

    change = restore(first)

    assert list(conversation.turns.values_list("intent", "slots")) == [("track_order", [["order_id", "A17"]])]
    assert held(cast.domain) == [("track_order", "find Z9 by air", [[5, 7, "order_id"]])]
    changes.undo(change, by=cast.editor)
    assert list(conversation.turns.values_list("intent", "slots")) == [("parcel", [["number", "A17"]])]


def test_a_restore_neither_trains_on_a_test_nor_doubles_one_that_moved(cast, first, trained, restore):
    held_back.add(cast.domain, lines="anybody there", intent="greet", by=cast.editor)
    second = trained()
    held_back.expect(cast.domain.utterances.get(text="anybody there"), intent="person", by=cast.editor)
    utterances.update(cast.domain.utterances.get(text="hey"), test_only=True, by=cast.editor)

    restore(second)

    assert held(cast.domain) == [("greet", "hey", []), ("person", "anybody there", [])]
    assert cast.domain.utterances.filter(text="hey").count() == 1


def test_a_rename_is_followed_across_a_restore(cast, first, restore):
    intents.create(cast.domain, name="wifi", by=cast.editor)
    restore(first)

    rename(cast, "person", "human")

    assert renames.since(first).intents == [("human", "person")]


def test_a_name_that_was_used_again_stays_with_the_intent_that_had_it_first(cast, first):
    rename(cast, "person", "human")
    intents.create(cast.domain, name="person", by=cast.editor)
    rename(cast, "person", "passenger")

    assert renames.since(first).intents == [("human", "person")]
