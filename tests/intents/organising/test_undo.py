import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from engine.errors import EngineError
from intents.errors import Conflict
from intents.models import Reply, Slot
from intents.selectors import corpus, search
from intents.services import (
    bulk,
    changes,
    domains,
    imports,
    intents,
    regrouping,
    replacing,
    replies,
    slots,
    utterances,
)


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


def edit(desk, kind, number, word):
    """One thing that an author might do, to the `number`th row that it can be done to."""
    domain, by = desk.domain, desk.by

    def one(rows):
        return (rows := list(rows))[number % len(rows)]

    def some():
        rows = search.utterances(domain, search.Filter(words=word[0]))
        return bulk.Selection(domain, rows, rows.count())

    def intent():
        return one(domain.intents.all())

    def utterance():
        return one(domain.utterances.all())

    def slot():
        return one(Slot.objects.filter(intent__domain=domain))

    def reply():
        return one(Reply.objects.filter(intent__domain=domain))

    def replace():
        replacement = replacing.Replacement(search.Filter("to"), word)
        count = sum(not one.fault for one in replacing.plan(domain, replacement))
        replacing.apply(domain, replacement, previewed=count, by=by)

    edits = [
        lambda: intents.create(domain, name=word, by=by),
        lambda: intents.update(intent(), name=word, by=by),
        lambda: intents.update(intent(), only_after=[domain.intents.last().name], by=by),
        lambda: intents.delete(intent(), by=by),
        lambda: utterances.add(intent(), lines=f"go to [{word}]({word})\n🎉 {word}", by=by),
        lambda: utterances.reword(utterance(), text=f"{word} to Goa", by=by),
        lambda: utterances.tag(utterance(), start=0, end=2, slot=word, by=by),
        lambda: utterances.update(utterance(), previous_intent=intent().name, by=by),
        lambda: utterances.delete(utterance(), by=by),
        lambda: slots.update(slot(), name=word, by=by),
        lambda: slots.delete(slot(), by=by),
        lambda: replies.add(intent(), text=f"Off to {{{word}}}.", by=by),
        lambda: replies.delete(reply(), by=by),
        lambda: bulk.move(some(), to=word if number else None, by=by),
        lambda: bulk.mark(some(), test_only=bool(number % 2), by=by),
        lambda: bulk.tag(some(), words="Goa", slot=word, by=by),
        lambda: bulk.delete(some(), by=by),
        lambda: regrouping.merge(intent(), into=domain.intents.last().name, by=by),
        lambda: regrouping.split(intent(), some(), name=word, by=by),
        lambda: regrouping.duplicate(intent(), by=by),
        lambda: domains.update(domain, temperature=number / 10, by=by),
        lambda: undo(desk, one(domain.changes.all())),
        replace,
    ]
    domain.refresh_from_db()
    try:
        edits[kind % len(edits)]()
    except (EngineError, ZeroDivisionError):  # refused, or there is no such row
        return


EDITS = st.tuples(
    st.integers(0, 22), st.integers(0, 7), st.sampled_from(["origin", "greet", "Goa", "thanks", "été"])
)


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(st.lists(EDITS, min_size=4, max_size=14))
def test_any_sequence_of_edits_undone_gives_the_starting_export(desk, edits):
    with transaction.atomic():
        desk.domain.refresh_from_db()
        desk.write(
            "book_flight", "[Pune](origin) to [Goa](destination)", "fly to Goa", answers=["From {origin}."]
        )
        desk.write("greet", "good to see you", answers=["Hello!"])
        start, exported, loaded = desk.last_change, imports.export(desk.domain), corpus.load(desk.domain)

        for one in edits:
            edit(desk, *one)
        for change in list(desk.domain.changes.filter(pk__gt=start.pk)):
            # A change that was undone along the way has been redone by now, under a later entry.
            while hasattr(change, "undone_by"):
                change = change.undone_by
            undo(desk, change)

        desk.domain.refresh_from_db()
        assert (imports.export(desk.domain), corpus.load(desk.domain)) == (exported, loaded)
        transaction.set_rollback(True)
