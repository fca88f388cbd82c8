import threading

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from intents.models import Intent, Reply, Slot, SlotType, Utterance
from intents.selectors import memories
from intents.services import utterances


@pytest.fixture
def hint(editor, cast):
    def hint(text, route="utterance-hints", **more):
        html = editor.post(reverse(route, args=[cast.intent.pk]), {"text": text, **more}).json()["html"]
        return " ".join(strip_tags(html).split())

    return hint


@pytest.fixture
def add(editor, cast):
    def add(text, intent=cast.intent, **more):
        return editor.post(
            reverse("add-utterance", args=[intent.pk]), {"text": text, "suggest": "", **more}
        ).json()

    return add


def newest():
    utterance = Utterance.objects.last()
    return [(utterance.text[start:end], slot) for start, end, slot in utterance.spans]


def test_a_repeat_is_named_whatever_its_case_and_punctuation_until_it_is_undone(editor, cast, hint, add):
    other = Intent.objects.create(domain=cast.domain, name="cancel")
    assert hint("call it off") == ""
    undo = add("Call it off!\n🙂", other)["undo"]

    assert hint("call  it OFF") == "Already in cancel, as Call it off!"
    assert hint("🎉") == ""
    editor.post(undo)
    assert hint("call it off") == ""


def test_an_utterance_that_is_edited_does_not_repeat_itself(hint, add):
    add("fly me")

    assert (hint("Fly me"), hint("Fly me", row=Utterance.objects.get().pk)) == ("Already here, as fly me", "")


def test_words_of_another_intent_warn_but_common_words_do_not(cast, hint, add):
    add("I want to fly\nI want to book a flight\nbook a flight")
    other = Intent.objects.create(domain=cast.domain, name="refund")
    add("I want to get a refund\nI want to have my money back\nrefund my money", other)

    assert hint("refund my money now") == "Close to refund my money in refund"
    assert hint("I want to") == hint("book a flight now") == ""


def test_a_known_value_is_tagged_for_the_slot_that_the_word_before_points_to(add, hint):
    add("from [Pune](origin) to [New Delhi](destination)")

    assert "Will be tagged new delhi PUNE" in hint("from new delhi to PUNE")
    add("from new delhi to PUNE")
    assert newest() == [("new delhi", "origin"), ("PUNE", "destination")]
    add("go from Pune to New Delhi", declined="Pune")
    assert newest() == [("New Delhi", "destination")]


def test_a_value_that_is_mostly_a_plain_word_is_not_tagged(add, cast):
    utterances.add(cast.intent, lines="to [Nice](destination)\nnice one\nhow nice\nnice seat", by=cast.editor)

    add("a nice flight")

    assert newest() == []


def test_listed_values_and_dates_are_tagged_without_an_example(cast, add):
    SlotType.objects.create(domain=cast.domain, name="cabin", values=[["economy", ["coach"]], ["成都", []]])
    Slot.objects.bulk_create(Slot(intent=cast.intent, name=name, type=name) for name in ("cabin", "date"))

    add("a coach seat next Friday")
    assert newest() == [("coach", "cabin"), ("next Friday", "date")]
    add("订一张去成都的票")
    assert newest() == [("成都", "cabin")]


def test_a_pattern_is_previewed_and_adds_a_new_sample_each_time(cast, hint, add):
    SlotType.objects.create(domain=cast.domain, name="city", values=[[f"town {n}", []] for n in range(7)])
    cast.intent.slots.update(type="city")
    pattern = "(book|get) me a [cheap] flight to {destination}"

    assert "ways to say it: 28 · Enter adds 20" in hint(pattern)
    assert [add(pattern)["message"] for _ in range(3)] == [
        "Added 20 utterances to book_flight.",
        "Added 8 utterances to book_flight.",
        "book_flight already has every way to say that.",
    ]
    assert set(Utterance.objects.values_list("pattern", flat=True)) == {pattern}
    assert newest()[0][1] == "destination"


def test_a_faulty_pattern_adds_nothing_unless_it_is_meant_as_typed(add):
    assert "No value is known for {x}" in add("fine\nto {x}")["error"]

    add("to {x}", literal="")

    assert Utterance.objects.get().text == "to {x}"


def test_a_reply_is_previewed_with_its_samples_and_then_with_tagged_values(cast, hint, add):
    add("from [Pune](origin) to [Goa](destination)")
    reply = Reply.objects.create(intent=cast.intent, text="{origin}", samples=[["origin", "Oslo"]])

    said = hint("{origin} to {destination} {when}", "reply-hints", row=reply.pk)

    assert said == "Preview Oslo to Goa … There is no slot named when."


def test_a_large_corpus_is_read_by_a_thread_and_not_by_the_request(cast, hint, add, monkeypatch):
    started = []
    monkeypatch.setattr(memories, "QUICK_ROWS", 1)
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread))
    utterances.add(cast.intent, lines="one\ntwo", by=cast.editor)

    assert hint("one") == hint("two") == ""
    (thread,) = started
    monkeypatch.setattr(connection, "close", lambda: None)
    thread.run()
    assert hint("one") == "Already here, as one"


def test_edits_and_hints_take_as_many_queries_in_a_large_domain(editor, cast, hint, add):
    def queries(name, rows):
        lines = "\n".join(f"{name} way {n} to [Goa](destination)" for n in range(rows))
        utterances.add(cast.intent, lines=lines, by=cast.editor)
        hint("warm")
        with CaptureQueriesContext(connection) as made:
            hint("off to Goa")
            add(f"{name} to Goa")
            pk = Utterance.objects.last().pk
            edit = {"field": "text", "value": f"{name} Goa", "was": f"{name} to Goa"}
            for route, values in [
                ("save-utterance", edit),
                ("tag-utterance", {"start": 0, "end": 1, "slot": "origin", "was": f"{name} Goa"}),
                ("delete-utterance", {}),
            ]:
                assert editor.post(reverse(route, args=[pk]), values).status_code == 200
            for route in ("intents", "out-of-scope", "jump"):
                editor.get(reverse(route, args=["travel"]))
        return len(made)

    assert queries("few", 2) == queries("many", 400)
