"""Edits that commit in chunks. Here every two rows are a chunk."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from intents import transactions
from intents.errors import Conflict
from intents.models import Change, Conversation, Domain, Step, Turn, Utterance
from intents.selectors import findings, search, versions
from intents.services import (
    bulk,
    changes,
    deleted_domains,
    exports,
    intents,
    recovery,
    regrouping,
    replacing,
    retention,
    slots,
    utterances,
)
from tests.intents.organising import edits
from tests.intents.organising.test_undo import contents, undo_all_after

SAID = [f"fly {n} to [Goa](destination)" for n in range(7)]


class Killed(BaseException):
    """Nothing handles it, as with the end of a process."""


class Gaps:
    """Stands for whatever else happens between two chunks."""

    def __init__(self):
        self.count, self._planned, self._is_inside = 0, {}, False

    def at(self, number, happen):
        self._planned[self.count + number] = happen

    def open(self):
        if not self._is_inside:
            self.count += 1
            self._is_inside = True
            try:
                self._planned.get(self.count, lambda: None)()
            finally:
                self._is_inside = False


@pytest.fixture
def gaps(monkeypatch):
    gaps, begin = Gaps(), transactions.Chunks._begin

    def after_a_gap(chunks):
        if chunks._began:
            gaps.open()
        begin(chunks)

    monkeypatch.setattr(transactions, "BATCH_ROWS", 2)
    monkeypatch.setattr(transactions, "CHUNK_SECONDS", 0)
    monkeypatch.setattr(transactions.Chunks, "_begin", after_a_gap)
    return gaps


@pytest.fixture
def flight(desk):
    return desk.write("book_flight", *SAID)


def everything(desk):
    return bulk.Selection(desk.domain, search.Filter(), desk.domain.utterances.count())


def mark(desk):
    return bulk.mark(everything(desk), test_only=True, by=desk.by)


def marked(desk):
    return desk.domain.utterances.filter(test_only=True).count()


def raising(error):
    def happen():
        raise error

    return happen


def reword(desk, number, text):
    return utterances.reword(desk.domain.utterances.get(text=f"fly {number} to Goa"), text=text, by=desk.by)


def sweep_later(settings):
    Change.objects.exclude(busy_at=None).update(busy_at=timezone.now() - 2 * settings.SILENCE)
    recovery.take_back_abandoned()


LARGE = {
    "mark": mark,
    "move": lambda desk: bulk.move(everything(desk), to="other", by=desk.by),
    "tag": lambda desk: bulk.tag(everything(desk), words="fly", slot="how", by=desk.by),
    "delete": lambda desk: bulk.delete(everything(desk), by=desk.by),
    "replace": lambda desk: replacing.apply(
        desk.domain, replacing.Replacement(search.Filter("fly"), "travel"), previewed=7, by=desk.by
    ),
    "merge": lambda desk: regrouping.merge(desk.intent("book_flight"), into="other", by=desk.by),
    "duplicate": lambda desk: regrouping.duplicate(desk.intent("book_flight"), by=desk.by),
    "paste": lambda desk: desk.write("other", *SAID),
    "delete the intent": lambda desk: intents.delete(desk.intent("book_flight"), by=desk.by),
    "rename the slot": lambda desk: slots.update(
        desk.intent("book_flight").slots.last(), name="to", by=desk.by
    ),
    "delete the slot": lambda desk: slots.delete(desk.intent("book_flight").slots.last(), by=desk.by),
}


@pytest.mark.parametrize("kind", LARGE)
def test_a_large_edit_and_its_undo_are_one_change_each_but_many_chunks(desk, flight, gaps, kind):
    desk.write("other")
    start, before = desk.last_change, contents(desk)

    LARGE[kind](desk)
    made, edit_gaps = desk.last_change, gaps.count
    undone = changes.undo(made, by=desk.by)

    assert min(edit_gaps, gaps.count - edit_gaps) >= 2
    assert list(desk.domain.changes.filter(pk__gt=start.pk, busy_at=None)) == [undone, made]
    assert contents(desk) == before


@pytest.mark.parametrize("kind", LARGE)
def test_a_large_edit_that_fails_half_way_has_no_effect(desk, flight, gaps, kind):
    desk.write("other")
    before, untrained = contents(desk), versions.changes_since(desk.domain, None)
    gaps.at(2, raising(OSError("No space left on device")))

    with pytest.raises(OSError, match="No space"):
        LARGE[kind](desk)

    assert (contents(desk), versions.changes_since(desk.domain, None)) == (before, untrained)
    assert desk.last_change.summary.startswith("Stopped, with no effect: ")


@pytest.mark.parametrize("kind", edits.KINDS)
def test_every_kind_of_edit_gives_in_chunks_what_undo_puts_back(desk, gaps, kind):
    edits.furnish(desk)
    start, before = desk.last_change, contents(desk)

    edits.KINDS[kind](edits.Choice(desk, 0, "été"))
    undo_all_after(desk, start)

    assert contents(desk) == before


def test_nothing_is_locked_between_two_chunks(transactional_db, desk, flight, gaps):
    seen = []
    gaps.at(1, lambda: seen.append((connection.in_atomic_block, marked(desk))))

    mark(desk)

    assert seen == [(False, 2)]


def test_an_edit_between_two_chunks_is_kept(desk, flight, gaps):
    gaps.at(1, lambda: reword(desk, 6, "walk to Goa"))

    LARGE["replace"](desk)

    assert desk.said("book_flight")[5:] == ["travel 5 to [Goa](destination)", "walk to [Goa](destination)"]


def test_a_merge_takes_along_what_is_added_meanwhile(desk, flight, gaps):
    desk.write("other")
    gaps.at(2, lambda: desk.write("book_flight", "late", answers=["Late."]))

    LARGE["merge"](desk)

    assert (desk.said("other"), str(desk.intent("other").replies.get())) == ([*SAID, "late"], "Late.")


def test_a_move_keeps_an_utterance_whose_twin_goes_meanwhile(desk, flight, gaps):
    twin = desk.write("other", SAID[6]).utterances.get()
    gaps.at(1, lambda: utterances.delete(twin, by=desk.by))

    bulk.move(bulk.Selection(desk.domain, search.Filter(intent=str(flight.pk)), 7), to="other", by=desk.by)

    assert desk.said("other") == SAID


def test_deleting_an_intent_spares_what_is_moved_out_and_records_what_is_added(desk, flight, gaps):
    def meanwhile():
        bulk.move(bulk.Selection(desk.domain, [flight.utterances.last().pk], 1), to="other", by=desk.by)
        desk.write("book_flight", answers=["Late."])

    gaps.at(3, meanwhile)

    changes.undo(intents.delete(desk.intent("book_flight"), by=desk.by), by=desk.by)

    assert (desk.said("book_flight"), desk.said("other")) == (SAID[:6], SAID[6:])
    assert flight.replies.get().text == "Late."


def test_half_a_change_is_neither_exported_nor_undone_and_keeps_its_names(desk, flight, gaps, monkeypatch):
    monkeypatch.setattr(exports, "WAIT_SECONDS", 0)
    gaps.at(1, raising(Killed()))
    with pytest.raises(Killed):
        mark(desk)

    assert exports.snapshot(desk.domain) is None
    for refused in (
        lambda: exports.export(desk.domain),
        lambda: changes.undo(desk.last_change, by=desk.by),
        lambda: slots.update(flight.slots.last(), name="to", by=desk.by),
        lambda: intents.update(desk.intent("book_flight"), name="fly", by=desk.by),
        lambda: intents.delete(desk.intent("book_flight"), by=desk.by),
    ):
        with pytest.raises(Conflict, match="once it is done"):
            refused()
    assert desk.said("book_flight") == SAID


def test_the_checks_go_stale_with_each_chunk_even_behind_a_newer_change(desk, flight, gaps):
    revisions = []
    gaps.at(1, lambda: desk.write("other"))
    for number in (2, 3):
        gaps.at(number, lambda: revisions.append(findings.revision(desk.domain)))

    mark(desk)

    assert len({*revisions, findings.revision(desk.domain)}) == 3


@pytest.mark.parametrize("deaths", [1, 2])
def test_the_sweep_takes_back_an_edit_whose_process_died(desk, flight, gaps, settings, deaths):
    before = contents(desk)
    gaps.at(3, raising(Killed()))
    with pytest.raises(Killed):
        mark(desk)
    recovery.take_back_abandoned()
    assert marked(desk) == 6  # it may only be slow

    if deaths == 2:
        gaps.at(1, raising(Killed()))
        with pytest.raises(Killed):
            sweep_later(settings)
    sweep_later(settings)

    assert contents(desk) == before


def test_an_edit_that_the_sweep_took_back_goes_no_further(desk, flight, gaps, settings):
    gaps.at(2, lambda: sweep_later(settings))

    with pytest.raises(Conflict, match="was taken back"):
        mark(desk)

    assert marked(desk) == 0


def test_a_refused_undo_has_no_effect_and_can_be_tried_again(desk, flight, gaps):
    made = mark(desk)
    reworded = reword(desk, 0, "walk")

    with pytest.raises(Conflict, match="“walk” was changed since"):
        changes.undo(made, by=desk.by)
    assert marked(desk) == 7

    changes.undo(reworded, by=desk.by)
    changes.undo(made, by=desk.by)
    assert marked(desk) == 0


def test_a_failure_that_cannot_be_taken_back_says_so_and_loses_nothing(desk, flight, gaps):
    def edit_and_fail():
        reword(desk, 0, "walk")
        raise OSError

    gaps.at(2, edit_and_fail)

    with pytest.raises(Conflict, match="stopped part-way"):
        mark(desk)

    reworded, stopped = desk.domain.changes.all()[:2]
    assert (stopped.summary, marked(desk)) == ("Stopped part-way: Marked 7 utterances as test-only", 2)
    changes.undo(reworded, by=desk.by)
    changes.undo(stopped, by=desk.by)
    assert (desk.said("book_flight"), marked(desk)) == (SAID, 0)


def test_rows_that_a_stopped_undo_brought_back_are_not_brought_back_twice(desk, flight, gaps):
    def edit_and_fail():
        reword(desk, 6, "walk")
        raise OSError

    deleted = LARGE["delete"](desk)
    gaps.at(1, edit_and_fail)
    with pytest.raises(Conflict, match="stopped part-way"):
        changes.undo(deleted, by=desk.by)

    with pytest.raises(Conflict, match="“walk” was brought back since"):
        changes.undo(deleted, by=desk.by)


def test_a_purge_goes_in_chunks_and_one_that_is_cut_short_is_taken_up_again(desk, flight, gaps):
    Domain.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    gaps.at(2, raising(Killed()))
    with pytest.raises(Killed):
        deleted_domains.purge()
    assert Domain.objects.exists()

    deleted_domains.purge()

    assert [model.objects.count() for model in (Domain, Utterance, Step)] == [0, 0, 0]


def test_a_long_conversation_is_erased_in_chunks(desk, gaps):
    conversation, left = desk.domain.conversations.create(), []
    for _ in range(5):
        Turn.objects.create(conversation=conversation, domain=conversation.domain, answer={})
    gaps.at(1, lambda: left.append(Turn.objects.count()))

    retention.erase(Conversation.objects.all())

    assert (left, Conversation.objects.count()) == ([3], 0)
