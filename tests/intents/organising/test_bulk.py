import pytest
from django.urls import reverse

from intents.errors import Refused
from intents.selectors import search
from intents.services import bulk, intents, regrouping, replies, slots, utterances

BULK = reverse("bulk", args=["travel"])


def matching(desk, **wanted):
    wanted = search.Filter(**wanted)
    return bulk.Selection(desk.domain, wanted, len(search.utterances(desk.domain, wanted)))


def test_moved_utterances_bring_their_slots_as_optional_ones(desk):
    flight = desk.write("book_flight", "train to [Goa](destination)", "fly from [Pune](origin)")
    slots.update(flight.slots.get(name="destination"), prompt="Where to?", by=desk.by)

    bulk.move(matching(desk, words="train"), to="book_train", by=desk.by)

    assert desk.said("book_train") == ["train to [Goa](destination)"]
    assert desk.said("book_flight") == ["fly from [Pune](origin)"]
    moved = desk.intent("book_train").slots.values_list("name", "prompt", "required")
    assert list(moved) == [("destination", "Where to?", False)]


def test_a_move_doubles_nothing_and_out_of_scope_has_no_tags(desk):
    desk.write("book_flight", "hello", "to [Goa](destination)")
    desk.write("greet", "hello")

    bulk.move(matching(desk, words="hello"), to="greet", by=desk.by)
    bulk.move(matching(desk, words="goa"), to=None, by=desk.by)

    assert (desk.said("greet"), desk.said(None), desk.said("book_flight")) == (["hello"], ["to Goa"], [])


def test_tagging_takes_whole_words_and_never_cuts_into_a_tag(desk):
    desk.write(
        "book_flight", "🎉 to YORK", "Yorkshire", "to [New York](destination)", "[York](origin) please"
    )
    desk.write("weather", "rain in York?")

    bulk.tag(matching(desk), words="york", slot="to city", by=desk.by)

    assert desk.said("book_flight") == [
        "🎉 to [YORK](to_city)",
        "Yorkshire",
        "to [New York](destination)",
        "[York](to_city) please",
    ]
    assert desk.intent("weather").slots.get().name == "to_city"


def test_all_that_match_reaches_past_the_page_and_no_further(desk, editor):
    flight = desk.write("book_flight", *(f"fly {n}" for n in range(60)), "walk")
    desk.write("other", "fly away")

    answer = editor.post(BULK, {"do": "test-only", "all": "on", "total": 60, "q": "FLY", "intent": flight.pk})

    assert answer.json()["message"] == "Marked 60 utterances as test-only."
    assert list(desk.domain.utterances.filter(test_only=False).values_list("text", flat=True)) == [
        "walk",
        "fly away",
    ]


def test_nothing_is_deleted_if_more_match_than_the_author_saw(desk, editor):
    desk.write("book_flight", "fly 1", "fly 2")

    answer = editor.post(BULK, {"do": "delete", "all": "on", "total": 1, "q": "fly"})

    assert (answer.status_code, desk.domain.utterances.count()) == (409, 2)


@pytest.mark.parametrize("values", [{}, {"ids": "x"}, {"ids": "9" * 30}, {"all": "on"}, {"ids": "999"}])
def test_a_selection_that_makes_no_sense_is_refused(desk, editor, values):
    desk.write("book_flight", "fly")

    assert editor.post(BULK, {"do": "delete", **values}).status_code in (400, 409)
    assert desk.said("book_flight") == ["fly"]


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"words": "éTÉ"}, ["Été à Paris"]),
        ({"words": "%"}, ["50% off"]),
        ({"words": "é.*"}, []),
        ({"only": "tagged"}, ["Été à Paris", "to Goa"]),
        ({"slot": "città"}, ["Été à Paris"]),
        ({"slot": "nation"}, []),
        ({"intent": "out"}, []),
        ({"intent": "1 or 1"}, []),
    ],
)
def test_filters_take_their_words_as_plain_text(desk, wanted, expected):
    desk.write("book_flight", "Été à [Paris](città)", "50% off", "to [Goa](destination)")

    for find in (search.utterances, search.stored_utterances):
        found = search.Matches(find(desk.domain, search.Filter(**wanted)))
        assert [row.text for row in found[:]] == expected


def test_search_finds_every_kind_of_thing(desk, editor):
    desk.write("refund", "refund [A1](refund_id)", answers=["Your refund is on its way."])
    desk.domain.slot_types.create(name="reason", values=[["refund", []]])
    desk.domain.slot_types.create(name="city", values=[["Goa", []]])

    page = editor.get(reverse("search", args=["travel"]), {"q": "Refund"}).context

    assert {kind: list(map(str, rows)) for kind, rows in page["found"].items()} == {
        "intents": ["refund"],
        "replies": ["Your refund is on its way."],
        "slots": ["refund_id"],
        "slot_types": ["reason"],
    }
    assert list(map(str, page["utterances"])) == ["refund A1"]


def test_a_merge_brings_everything_along_and_references_follow(desk):
    trip = desk.write("trip", "go on [Monday](date)", answers=["On {date}.", "Done."])
    desk.write("book_flight", "fly", answers=["Done."])
    thanks = desk.write("thanks", "thanks", answers=["Enjoy."])
    intents.update(thanks, only_after=["trip", "book_flight"], by=desk.by)
    utterances.update(thanks.utterances.get(), previous_intent="trip", by=desk.by)
    replies.update(thanks.replies.get(), previous_intent="trip", by=desk.by)

    flight, _ = regrouping.merge(trip, into="book_flight", by=desk.by)

    assert desk.said("book_flight") == ["go on [Monday](date)", "fly"]
    assert [reply.text for reply in flight.replies.all()] == ["On {date}.", "Done."]
    assert [slot.name for slot in flight.slots.all()] == ["origin", "destination", "date"]
    assert desk.intent("thanks").only_after == ["book_flight"]
    assert thanks.utterances.get().previous_intent == thanks.replies.get().previous_intent == "book_flight"
    assert not desk.domain.intents.filter(name="trip").exists()


@pytest.mark.parametrize("into", ["book_flight", "nowhere", ""])
def test_a_merge_needs_another_intent(desk, into):
    with pytest.raises(Refused):
        regrouping.merge(desk.intent("book_flight"), into=into, by=desk.by)


def test_a_split_answers_as_the_original_and_is_followed_like_it(desk):
    flight = desk.write("book_flight", "fly", "train to [Goa](destination)", answers=["To {destination}."])
    intents.update(desk.write("thanks"), only_after=["book_flight"], by=desk.by)

    train, _ = regrouping.split(flight, matching(desk, words="train"), name="book_train", by=desk.by)

    assert (desk.said("book_flight"), desk.said("book_train")) == (["fly"], ["train to [Goa](destination)"])
    assert train.replies.get().text == flight.replies.get().text
    assert [slot.required for slot in train.slots.all()] == [True, True]
    assert desk.intent("thanks").only_after == ["book_flight", "book_train"]


def test_each_duplicate_gets_a_name_of_its_own(desk):
    flight = desk.write("book_flight", "to [Goa](destination)")

    names = [regrouping.duplicate(flight, by=desk.by)[0].name for _ in range(2)]

    assert names == ["book_flight_copy", "book_flight_copy_2"]
    assert desk.said("book_flight_copy_2") == desk.said("book_flight") == ["to [Goa](destination)"]


def test_search_ignores_accents_and_follows_every_edit(desk):
    flight = desk.write("book_flight", "un café à [Orléans](destination)", "İzmir")

    def found(**wanted):
        ids = search.utterances(desk.domain, search.Filter(**wanted))
        assert ids == search.stored_utterances(desk.domain, search.Filter(**wanted))
        return [row.text for row in search.Matches(ids)[:]]

    assert (found(words="CAFE"), found(words="izmir")) == (["un café à Orléans"], ["İzmir"])
    utterances.reword(flight.utterances.first(), text="un thé", by=desk.by)
    assert (found(words="cafe"), found(words="the"), found(slot="destination")) == ([], ["un thé"], [])
    bulk.move(matching(desk, words="izmir"), to=None, by=desk.by)
    assert (found(intent=search.OUT_OF_SCOPE), found(intent=str(flight.pk))) == (["İzmir"], ["un thé"])
