"""The inbox's page, and the decisions that are made on it."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from intents.models import Change, Domain, Intent, Job, Sorting, Turn, Utterance
from intents.selectors import inbox, versions
from intents.services import chat, sorting

GIFTS = ["do you sell gift cards", "Do you sell gift cards?", "sell gift cards"]


@pytest.fixture
def piles(editor):
    return lambda **query: editor.get(reverse("inbox", args=["travel"]), query).context["piles"]


@pytest.fixture
def decide(editor):
    """Sends what the pile's form would."""

    def decide(shown, do, intent="", ticked=slice(None)):
        wordings = [",".join(map(str, wording.ids)) for wording in shown.wordings[ticked]]
        values = {"do": do, "intent": intent, "wording": wordings, "rest": ",".join(map(str, shown.rest))}
        return editor.post(reverse("decide", args=["travel"]), values)

    return decide


def texts(piles):
    return [[wording.utterance.text for wording in shown.wordings] for shown in piles]


def taught(**wanted):
    return sorted(Utterance.objects.filter(**wanted).values_list("text", flat=True))


def test_missed_messages_are_grouped_largest_first_and_understood_ones_are_left_out(hear, miss, piles):
    hear("hello", "track my order", "A17")
    miss("zebra crossing", *GIFTS)

    assert texts(piles()) == [["do you sell gift cards", "sell gift cards"], ["zebra crossing"]]
    assert [shown.pile.size for shown in piles()] == [3, 1]


def test_teaches_most_lists_one_wording_at_a_time(miss, piles):
    miss("zebra crossing", *GIFTS)

    assert sorted(texts(piles(order="teaches"))) == [[GIFTS[0]], [GIFTS[2]], ["zebra crossing"]]


def test_a_thumb_down_on_a_follow_up_brings_in_its_request_with_the_reply(hear, miss, piles):
    _, follow_up, _ = hear("track my order", "A17", "hello")
    miss("zebra crossing")

    chat.rate(follow_up, -1)
    (shown,) = piles(reason="disliked")
    assert (texts([shown]), shown.reply) == ([["track my order"]], "Which order?")
    assert shown.reasons == [("disliked", "Thumbed down")]

    chat.rate(follow_up, 1)
    assert texts(piles()) == [["zebra crossing"]]


def test_a_thumb_down_after_the_sorting_withdraws_the_suggestion(hear, piles):
    (turn,) = hear("track order A17")
    Turn.objects.update(outcome="uncertain", flagged=True)
    assert piles()[0].suggestion == "track_order"

    chat.rate(turn, -1)
    assert piles()[0].suggestion is None


def test_accepting_adds_the_utterance_with_the_suggested_spans(cast, miss, piles, decide):
    miss("  track order B77 ")
    (shown,) = piles()
    before = versions.changes_since(cast.domain, None)

    decide(shown, "accept", shown.suggestion)

    added = Utterance.objects.get(text="track order B77")
    assert (added.intent.name, added.spans) == ("track_order", [[12, 15, "order_id"]])
    assert (piles(), versions.changes_since(cast.domain, None)) == ([], before + 1)


def test_correcting_moves_the_same_words_from_the_wrong_intent(hear, piles, decide):
    chat.rate(hear("hey")[0], -1)

    decide(piles()[0], "accept", "person")

    assert [one.intent.name for one in Utterance.objects.filter(text="hey")] == ["person"]


@pytest.mark.parametrize(
    ("do", "name", "intents"),
    [
        ("accept", "greet", ["greet"] * 2),
        ("new", "gifts", ["gifts"] * 2),
        ("out-of-scope", "", [None] * 2),
        ("ignore", "", []),
    ],
)
def test_each_decision_settles_the_whole_group_and_one_undo_brings_it_back(
    editor, miss, piles, decide, do, name, intents
):
    miss(*GIFTS)
    gifts = Utterance.objects.filter(text__contains="gift")

    undo = decide(piles()[0], do, name).json()["undo"]
    assert (list(gifts.values_list("intent__name", flat=True)), piles()) == (intents, [])

    assert editor.post(undo).status_code == 200
    assert (gifts.count(), Intent.objects.filter(name="gifts").count()) == (0, 0)
    assert piles()[0].pile.size == 3


def test_ignoring_needs_no_training_and_leaves_no_words_in_the_history(miss, piles, decide):
    miss(*GIFTS)

    decide(piles()[0], "ignore")

    change = Change.objects.latest("pk")
    assert (change.summary, change.needs_training) == ("Ignored 3 messages in the inbox", False)


def test_an_unticked_wording_stays(miss, piles, decide):
    miss(*GIFTS)

    decide(piles()[0], "out-of-scope", ticked=slice(1))

    assert (taught(intent=None), texts(piles())) == ([GIFTS[0]], [["sell gift cards"]])


def test_only_the_wordings_that_were_shown_are_added(miss, piles, decide):
    miss(*(f"do you sell gift cards for {letter}" for letter in "abcdefghijklmnopqrstuvw"))

    decide(piles()[0], "out-of-scope")

    assert (len(taught(intent=None)), piles()) == (20, [])


def test_a_message_that_came_after_the_page_was_drawn_stays(miss, piles, decide):
    miss(GIFTS[0])
    (shown,) = piles()
    miss(GIFTS[2])

    decide(shown, "ignore")

    assert texts(piles()) == [[GIFTS[2]]]


def test_the_second_of_two_editors_is_told_and_changes_nothing(miss, piles, decide):
    miss(*GIFTS)
    (shown,) = piles()
    decide(shown, "ignore")

    assert decide(shown, "accept", "greet").status_code == 409
    assert taught(text__contains="gift") == []


@pytest.mark.parametrize(
    ("do", "name", "ticked", "cause"),
    [
        ("new", "greet", None, "already has the name"),
        ("new", " ", None, "empty"),
        ("accept", "gone", None, "Choose the intent"),
        ("ignore", "", 0, "No message is ticked"),
    ],
)
def test_a_refused_decision_leaves_the_messages_waiting(cast, miss, piles, decide, do, name, ticked, cause):
    miss(*GIFTS)

    assert cause in decide(piles()[0], do, name, slice(ticked)).json()["error"]
    assert inbox.count(cast.domain) == 3


def test_another_domains_messages_are_out_of_reach(editor, miss):
    mine, theirs, also_theirs = miss(*GIFTS)
    other = Domain.objects.create(slug="other", name="Other")
    Turn.objects.exclude(pk=mine.pk).update(domain=other)
    url = reverse("decide", args=["travel"])

    assert editor.post(url, {"do": "out-of-scope", "wording": theirs.pk}).status_code == 409
    assert editor.post(url, {"do": "ignore", "wording": mine.pk, "rest": also_theirs.pk}).status_code == 200
    assert inbox.count(other) == 2


def test_teaching_from_the_why_panel_also_settles_the_message(cast, editor, miss):
    (turn,) = miss("zebra crossing")

    editor.post(reverse("learn-turn", args=[turn.pk]), {"do": "out-of-scope"})

    assert (taught(intent=None), inbox.count(cast.domain)) == (["zebra crossing"], 0)


def test_a_message_stays_text(editor, miss):
    miss("<script>alert(1)</script>")

    for name in ("inbox", "conversations", "dashboard"):
        page = editor.get(reverse(name, args=["travel"])).text
        assert ("&lt;script&gt;alert" in page, "<script>alert" in page) == (True, False)


def test_many_messages_are_sorted_by_a_worker_which_then_rests(miss, piles, run_jobs, monkeypatch):
    monkeypatch.setattr(sorting, "QUICK_MESSAGES", 1)
    queued = Job.objects.filter(kind=Job.Kind.SORT, state=Job.State.QUEUED)
    miss(*GIFTS)
    assert (piles(), piles(), queued.count()) == ([], [], 1)

    run_jobs()
    miss("zebra crossing")
    assert (len(piles()), queued.count()) == (1, 0)

    Sorting.objects.update(at=timezone.now() - timedelta(minutes=2))
    piles()
    run_jobs()
    assert len(piles()) == 2


def test_messages_are_still_grouped_when_the_model_is_damaged(miss, piles, helpdesk_version):
    miss(*GIFTS)
    helpdesk_version.bundle = "gone.zip"
    helpdesk_version.save()

    assert [(shown.pile.size, shown.suggestion) for shown in piles()] == [(3, None)]


@pytest.mark.parametrize("name", ["inbox", "conversations", "dashboard"])
def test_a_page_takes_no_more_queries_for_more_messages(editor, miss, name):
    def queries():
        editor.get(reverse(name, args=["travel"]))
        with CaptureQueriesContext(connection) as made:
            editor.get(reverse(name, args=["travel"]))
        return len(made)

    miss("zebra crossing")
    few = queries()
    for text in (*GIFTS, "opening hours", "student discount"):
        miss(text)

    assert queries() == few
