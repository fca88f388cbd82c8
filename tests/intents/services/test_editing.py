import pytest

from engine import limits
from intents.errors import Refused
from intents.models import Intent, Reply, Utterance
from intents.services import changes, exports, intents, replies, slots, utterances


def stored(intent):
    return list(intent.utterances.values_list("text", "spans"))


def test_each_new_line_becomes_an_utterance_and_the_shorthand_adds_its_slot(cast):
    utterances.add(cast.intent, lines="hello", by=cast.editor)

    added = utterances.add(cast.intent, lines=" 🍕 in [Oslo](city) \r\n\nhello\nbye\nbye", by=cast.editor)

    assert (added.new, added.repeated) == (2, 2)
    assert stored(cast.intent) == [("hello", []), ("🍕 in Oslo", [[5, 9, "city"]]), ("bye", [])]
    assert [slot.name for slot in cast.intent.slots.all()] == ["origin", "destination", "city"]


def test_one_line_over_the_limit_adds_nothing(cast):
    with pytest.raises(Refused, match="at most 2,000 characters"):
        utterances.add(cast.intent, lines="fine\n" + "x" * 2001, by=cast.editor)

    assert stored(cast.intent) == []


def test_a_full_domain_takes_no_more(cast, monkeypatch):
    monkeypatch.setattr(limits, "UTTERANCES", 1)
    monkeypatch.setattr(limits, "INTENTS", 1)

    with pytest.raises(Refused, match="at most 1 utterances"):
        utterances.add(cast.intent, lines="one\ntwo", by=cast.editor)
    with pytest.raises(Refused, match="at most 1 intents"):
        intents.create(cast.domain, name="another", by=cast.editor)


def test_a_tag_replaces_the_tags_that_it_overlaps(cast):
    utterances.add(cast.intent, lines="[Goa](origin) to [New](origin) Delhi", by=cast.editor)

    utterances.tag(cast.intent.utterances.get(), start=8, end=16, slot="destination", by=cast.editor)

    assert stored(cast.intent) == [("Goa to New Delhi", [[0, 3, "origin"], [7, 16, "destination"]])]


def test_rewording_keeps_tags_and_reads_the_shorthand(cast):
    utterances.add(cast.intent, lines="to [Goa](destination)", by=cast.editor)

    utterances.reword(cast.intent.utterances.get(), text="[Pune](origin) to Goa", by=cast.editor)

    assert stored(cast.intent) == [("Pune to Goa", [[0, 4, "origin"], [8, 11, "destination"]])]


def test_everything_follows_a_renamed_slot(cast):
    utterances.add(cast.intent, lines="fly to [Goa](destination)", by=cast.editor)
    pair = [["destination", "Goa"]]
    Reply.objects.create(intent=cast.intent, text="{destination} {{destination}}", samples=pair)
    Reply.objects.create(intent=cast.intent, text="Sunny!", conditions=pair)
    cast.intent.slots.filter(name="origin").update(prompt="To {destination} from where?")

    slots.update(cast.intent.slots.get(name="destination"), name="to city", by=cast.editor)

    assert stored(cast.intent) == [("fly to Goa", [[7, 10, "to_city"]])]
    assert list(cast.intent.replies.values_list("text", "samples", "conditions")) == [
        ("{to_city} {{destination}}", [["to_city", "Goa"]], []),
        ("Sunny!", [], [["to_city", "Goa"]]),
    ]
    assert cast.intent.slots.get(name="origin").prompt == "To {to_city} from where?"


@pytest.mark.parametrize(
    ("name", "cause"), [("origin", "already has"), ("{x}", "cannot name"), (" ", "empty")]
)
def test_a_slot_cannot_take_a_bad_name(cast, name, cause):
    with pytest.raises(Refused, match=cause):
        slots.update(cast.intent.slots.get(name="destination"), name=name, by=cast.editor)


def test_everything_follows_a_renamed_intent(cast):
    later = Intent.objects.create(domain=cast.domain, name="add_bag", only_after=["other", "book_flight"])
    Utterance.objects.create(domain=cast.domain, intent=later, text="a bag", previous_intent="book_flight")
    Reply.objects.create(intent=later, text="Added.", previous_intent="book_flight")

    intents.update(cast.intent, name="fly", by=cast.editor)

    later.refresh_from_db()
    assert later.only_after == ["other", "fly"]
    assert (later.utterances.get().previous_intent, later.replies.get().previous_intent) == ("fly", "fly")


def test_an_intent_can_only_come_after_one_that_exists(cast):
    with pytest.raises(Refused, match="no intent named “greting”"):
        intents.update(cast.intent, only_after=["greting"], by=cast.editor)


def test_a_reworded_reply_drops_the_samples_that_it_no_longer_says(cast):
    samples = [["origin", "Goa"], ["destination", "Pune"]]
    reply = Reply.objects.create(intent=cast.intent, text="{origin} to {destination}", samples=samples)

    replies.reword(reply, text="To {destination}.\r\nEnjoy!", by=cast.editor)

    assert cast.intent.replies.values_list("text", "samples").get() == (
        "To {destination}.\nEnjoy!",
        samples[1:],
    )


def test_undoing_every_edit_gives_back_the_first_export(cast):
    by, intent = cast.editor, cast.intent
    first = exports.export(cast.domain)
    utterances.add(intent, lines="[Goa](origin) to [Pune](city)", by=by)
    replies.add(intent, text="To {city}.", by=by)
    slots.update(intent.slots.get(name="city"), name="town", by=by)
    slots.delete(intent.slots.get(name="origin"), by=by)
    assert stored(intent) == [("Goa to Pune", [[7, 11, "town"]])]
    utterances.delete(intent.utterances.get(), by=by)
    replies.delete(intent.replies.get(), by=by)
    intents.delete(intent, by=by)

    for change in list(cast.domain.changes.all()):
        changes.undo(change, by=by)

    assert exports.export(cast.domain) == first
