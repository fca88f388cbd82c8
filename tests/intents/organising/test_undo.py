from datetime import date

import pytest
from django.apps import apps
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from intents import history
from intents.errors import Conflict
from intents.models import Row, SavedConversation, SavedTurn
from intents.services import (
    changes,
    domains,
    exports,
    intents,
    replies,
    slot_types,
    slots,
    utterances,
    webhooks,
)
from tests.intents.organising import edits


def undo(desk, change):
    return changes.undo(change, by=desk.by)


def rename_origin(desk):
    return slots.update(desk.intent("book_flight").slots.get(name="origin"), name="start", by=desk.by)


@pytest.mark.parametrize("later", [{"says": ["from [Goa](start)"]}, {"answers": ["From {start}."]}])
def test_a_slots_rename_stays_while_later_work_uses_the_new_name(desk, later):
    renamed = rename_origin(desk)
    desk.write("book_flight", *later.get("says", []), answers=later.get("answers", []))

    with pytest.raises(Conflict, match="has come to use the slot “start” since"):
        undo(desk, renamed)
    undo(desk, desk.last_change)
    undo(desk, renamed)

    assert desk.intent("book_flight").slots.first().name == "origin"


def test_an_intents_rename_stays_while_later_work_uses_the_new_name(desk):
    thanks = desk.write("thanks")
    renamed = intents.update(desk.intent("book_flight"), name="fly", by=desk.by)
    intents.update(thanks, only_after=["fly"], by=desk.by)

    with pytest.raises(Conflict, match="the intent “thanks” has come to use the intent “fly” since"):
        undo(desk, renamed)


def test_a_deleted_row_does_not_come_back_with_a_name_that_has_changed(desk):
    flight = desk.write("book_flight", "from [Goa](origin)")
    deleted = utterances.delete(flight.utterances.get(), by=desk.by)
    rename_origin(desk)

    with pytest.raises(Conflict, match="it uses the slot “origin”, which was renamed since"):
        undo(desk, deleted)


def test_a_name_that_pointed_at_nothing_even_then_is_no_obstacle(desk):
    flight = desk.write("book_flight", answers=["On {date}."])
    slots.add(flight, name="date", by=desk.by)
    added = desk.last_change
    replies.reword(flight.replies.get(), text="It is on {date}.", by=desk.by)

    undo(desk, added)

    assert not flight.slots.filter(name="date").exists()


def test_undoing_one_setting_keeps_another_that_was_changed_later(desk):
    renamed = intents.update(desk.intent("book_flight"), name="fly", by=desk.by)
    intents.update(desk.intent("fly"), description="Tickets", by=desk.by)

    undo(desk, renamed)

    assert desk.intent("book_flight").description == "Tickets"


def test_a_webhook_stays_while_the_hand_over_has_come_to_use_it(desk):
    webhooks.add(desk.domain, name="desk", url=edits.NEVER_CALLED, by=desk.by)
    added = desk.last_change
    domains.update(desk.domain, hand_over_webhook="desk", by=desk.by)

    with pytest.raises(Conflict, match="the domain “Travel” has come to use the webhook “desk” since"):
        undo(desk, added)


def test_a_slot_type_stays_while_a_slot_has_come_to_use_it(desk):
    slot_types.add(desk.domain, name="city", by=desk.by)
    added = desk.last_change
    slots.update(desk.intent("book_flight").slots.first(), type="city", by=desk.by)

    with pytest.raises(Conflict, match="the slot “origin” has come to use the slot type “city” since"):
        undo(desk, added)


def test_a_slots_rename_stays_while_its_intent_has_come_to_require_it(desk):
    renamed = rename_origin(desk)
    intents.update(desk.intent("book_flight"), context_requirements=["start"], by=desk.by)

    with pytest.raises(Conflict, match="the intent “book_flight” has come to use the slot “start” since"):
        undo(desk, renamed)


def test_a_name_that_another_row_has_taken_since_is_not_taken_back(desk):
    deleted = intents.delete(desk.intent("book_flight"), by=desk.by)
    desk.write("book_flight", "a new start")

    with pytest.raises(Conflict, match="Another intent already has the name “book_flight”"):
        undo(desk, deleted)

    assert desk.said("book_flight") == ["a new start"]


@pytest.mark.parametrize("rename", ["intent", "slot"])
def test_a_saved_test_follows_a_rename_and_a_later_one_holds_its_undo_up(desk, rename):
    def keep(intent, slot):
        with history.record(desk.domain, by=desk.by, summary="Kept a test") as change:
            change.save(kept := SavedConversation(domain=desk.domain, title="Test"))
            expected = {
                "text": "from Goa",
                "day": date(2031, 1, 1),
                "intent": intent,
                "slots": [[slot, "Goa"]],
            }
            change.save(turn := SavedTurn(domain=desk.domain, conversation=kept, **expected))
        return turn

    earlier = keep("book_flight", "origin")
    if rename == "intent":
        renamed, names = intents.update(desk.intent("book_flight"), name="fly", by=desk.by), ("fly", "origin")
    else:
        renamed, names = rename_origin(desk), ("book_flight", "start")
    earlier.refresh_from_db()
    assert (earlier.intent, earlier.slots[0][0]) == names
    keep(*names)

    with pytest.raises(Conflict, match=f"“from Goa” has come to use the {rename}"):
        undo(desk, renamed)


def contents(desk):
    """The export, and every row that an author can edit, since the export leaves some out."""
    desk.domain.refresh_from_db()
    rows = {}
    for model in apps.get_models():
        if issubclass(model, Row):
            kept = {field.attname for field in model._meta.concrete_fields} - model.DERIVED - {"version"}
            rows[model.__name__] = list(model.objects.order_by("pk").values(*kept))
    return exports.export(desk.domain), rows


def undo_all_after(desk, start):
    for change in list(desk.domain.changes.filter(pk__gt=start.pk)):
        # A change that was undone along the way has been redone by now, under a later entry.
        while hasattr(change, "undone_by"):
            change = change.undone_by
        undo(desk, change)


@pytest.mark.parametrize("kind", edits.KINDS)
def test_every_kind_of_edit_changes_something_that_undo_puts_back(desk, kind):
    edits.furnish(desk)
    start, before = desk.last_change, contents(desk)

    edits.KINDS[kind](edits.Choice(desk, 0, "été"))
    assert contents(desk) != before
    undo_all_after(desk, start)

    assert contents(desk) == before


EDITS = st.tuples(
    st.sampled_from(list(edits.KINDS)),
    st.integers(0, 7),
    st.sampled_from(["origin", "greet", "Goa", "city", "été"]),
)


@settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))
@given(st.lists(EDITS, min_size=6, max_size=16))
def test_any_sequence_of_edits_undone_gives_the_starting_export(desk, sequence):
    with transaction.atomic():
        edits.furnish(desk)
        start, before = desk.last_change, contents(desk)

        for kind, number, word in sequence:
            edits.attempt(kind, edits.Choice(desk, number, word))
        undo_all_after(desk, start)

        assert contents(desk) == before
        transaction.set_rollback(True)
