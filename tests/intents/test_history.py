import pytest

from intents import history
from intents.errors import Conflict, StaleWrite
from intents.models import Change, Intent, Reply, Utterance
from intents.selectors import corpus, versions


def save(cast, *rows):
    with history.record(cast.domain, by=cast.editor, summary="Saved") as change:
        change.save_all(rows)
    return change.entry


def delete(cast, row):
    with history.record(cast.domain, by=cast.editor, summary="Deleted") as change:
        change.delete(row)
    return change.entry


def utterance(cast, text="hello", **fields):
    return Utterance(domain=cast.domain, intent=cast.intent, text=text, **fields)


def test_a_change_keeps_who_did_it_and_the_rows_before_and_after(cast):
    save(cast, row := utterance(cast))
    row.text = "hello there"

    change = save(cast, row)

    step = change.steps.get()
    assert (change.by, step.before[0]["text"], step.after[0]["text"]) == (cast.editor, "hello", "hello there")


def test_saving_what_is_already_stored_records_nothing(cast):
    assert save(cast, cast.intent) is None
    assert Change.objects.count() == 0


def test_a_stale_write_is_refused_and_shows_what_is_stored(cast):
    save(cast, one_tab := utterance(cast))
    other_tab = Utterance.objects.get()
    one_tab.text, other_tab.text = "hello there", "hello bot"
    save(cast, one_tab)

    with pytest.raises(StaleWrite) as refusal:
        save(cast, other_tab)

    assert refusal.value.stored.text == Utterance.objects.get().text == "hello there"


def test_a_taken_name_is_a_conflict(cast):
    with pytest.raises(Conflict, match="Another intent already has the name “book_flight”"):
        save(cast, Intent(domain=cast.domain, name="book_flight"))


def test_undo_brings_back_a_deleted_intent_with_all_it_owned(cast):
    save(cast, utterance(cast, "to Goa", spans=[[3, 6, "destination"]]))
    save(cast, Reply(intent=cast.intent, text="Off to {destination}.", samples=[["destination", "Goa"]]))
    before = corpus.load(cast.domain)
    change = delete(cast, cast.intent)
    assert corpus.load(cast.domain).intents == ()

    history.undo(change, by=cast.owner)

    assert corpus.load(cast.domain) == before


def test_changes_undo_in_reverse_order_and_an_undo_can_be_undone(cast):
    added = save(cast, row := utterance(cast))
    row.text = "hi"
    edited = save(cast, row)

    history.undo(edited, by=cast.editor)
    removed = history.undo(added, by=cast.editor)
    assert not Utterance.objects.exists()
    history.undo(removed, by=cast.editor)

    assert Utterance.objects.get().text == "hello"


def test_a_bulk_edit_takes_far_fewer_queries_than_rows_and_is_undone_whole(
    cast, django_assert_max_num_queries
):
    save(cast, *(rows := [utterance(cast, f"hello {n}") for n in range(2_500)]))
    for row in rows:
        row.test_only = True

    with django_assert_max_num_queries(40):
        change = save(cast, *rows)
    history.undo(change, by=cast.editor)

    assert Utterance.objects.filter(test_only=False).count() == 2_500


def test_undo_refuses_to_overwrite_a_later_edit(cast):
    added = save(cast, row := utterance(cast))
    row.text = "hi"
    save(cast, row)

    with pytest.raises(Conflict, match="the utterance “hi” was changed since"):
        history.undo(added, by=cast.editor)


def test_undo_refuses_to_take_later_work_with_it(cast):
    added = save(cast, intent := Intent(domain=cast.domain, name="greet"))
    save(cast, Utterance(domain=cast.domain, intent=intent, text="hey"))

    with pytest.raises(Conflict, match="the utterance “hey” was added to it since"):
        history.undo(added, by=cast.editor)

    assert Change.objects.count() == 2


def test_undo_refuses_when_the_owner_of_a_row_is_gone(cast):
    removed = delete(cast, cast.intent.slots.first())
    delete(cast, cast.intent)

    with pytest.raises(Conflict, match="the intent that it belonged to was deleted"):
        history.undo(removed, by=cast.editor)


def test_a_change_is_undone_only_once(cast):
    change = delete(cast, cast.intent)
    history.undo(change, by=cast.editor)

    with pytest.raises(Conflict, match="already undone"):
        history.undo(change, by=cast.editor)


def test_text_that_no_database_takes_keeps_its_length_and_can_be_undone(cast):
    change = save(cast, utterance(cast, "a\0b\ud800 \\u0000 Goa", spans=[[12, 15, "x\0"]]))

    assert Utterance.objects.values_list("text", "spans").get(text__contains="a\0") == (
        "a\ufffdb\ufffd \\u0000 Goa",
        [[12, 15, "x\ufffd"]],
    )
    history.undo(change, by=cast.editor)
    assert not Utterance.objects.exists()


def test_only_corpus_changes_that_stand_count_as_untrained(cast):
    save(cast, utterance(cast, "one"))
    undone = history.undo(save(cast, utterance(cast, "two")), by=cast.editor)
    cast.domain.temperature = 0.1
    save(cast, cast.domain)
    assert versions.changes_since(cast.domain, None) == 1

    history.undo(undone, by=cast.editor)

    assert versions.changes_since(cast.domain, None) == 2
