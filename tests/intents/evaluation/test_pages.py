import random

import pytest
from django.urls import reverse

from intents.models import Doubt, Intent, Utterance
from intents.selectors import confusions
from intents.services import intents, utterances
from tests import cafe
from tests.intents.evaluation.reading import address, mistake, parts, words

EVALUATION, INSIGHTS = address("evaluation"), address("insights")


def home():
    return Utterance.objects.get(text=cafe.MISLABELLED).intent.name


def press(editor, route, text=cafe.MISLABELLED, kind=Doubt.Kind.SUSPECT):
    return editor.post(reverse(route, args=[Doubt.objects.get(text=text, kind=kind).pk]))


def test_the_weakest_intents_lead_and_thin_ones_get_no_number(editor, evaluated, cafe_report):
    evaluated()

    rows = [
        " ".join(row.text_content().split())
        for row in parts(editor, EVALUATION, "//*[@id='weakest']//tbody/tr")
    ]

    scored = {name: own["f1"] for name, own in cafe_report["per_intent"].items() if own["f1"]}
    assert [row.split()[0] for row in rows[:3]] == sorted(scored, key=scored.get)
    assert rows[3:] == ["wifi Too little data 2", "draft Too little data 0"]
    assert words(editor, f"{EVALUATION}?q=REF", "//*[@id='weakest']//tbody/tr/th") == "refund"
    assert "drink" in words(editor, EVALUATION, "//*[@id='slot-scores']")
    assert cafe_report["replies"]["samples"][0]["text"] in words(
        editor, EVALUATION, "//*[@id='reply-scores']"
    )


def test_a_cell_of_the_matrix_opens_its_utterances(editor, evaluated):
    evaluated(mistakes=[mistake("<b>one</b>", "hours", "refund"), mistake("two", "order", "refund")])

    (cell,) = parts(editor, EVALUATION, "//a[@title='1 of hours taken for refund']/@href")

    assert words(editor, cell, "//p[@class='doubted']") == "<b>one</b>"


def test_at_150_intents_the_matrix_shows_those_that_are_mixed_up_together(cast, editor, evaluated):
    names = [f"topic_{n}" for n in range(150)]
    Intent.objects.bulk_create(Intent(domain=cast.domain, name=name) for name in names)
    measures = {"precision": 50.0, "recall": 50.0, "f1": 50.0, "tested": 9}
    shuffled = random.Random(0).sample(names, 150)
    twins = list(zip(shuffled[::2], shuffled[1::2], strict=True))
    evaluated(per_intent=dict.fromkeys(names, measures), mistakes=[mistake("x", *pair) for pair in twins])

    sheets = [f"{EVALUATION}?matrix={number}" for number in range(1, 11)]

    assert len(parts(editor, sheets[0], "//table[@class='matrix']/tbody/tr")) == confusions.SIDE
    assert sum(len(parts(editor, sheet, "//td[starts-with(@class, 'shade')]")) for sheet in sheets) == 75


def test_the_histogram_counts_every_utterance_once(editor, evaluated):
    evaluated()

    assert sum(map(int, parts(editor, EVALUATION, "//*[@id='confidence']//tbody//td/text()"))) == 42


def test_the_threshold_is_set_undone_and_given_back(cast, editor):
    def needed():
        cast.domain.refresh_from_db()
        return cast.domain.intent_threshold

    editor.post(address("set-threshold"), {"percent": 62})
    assert editor.post(address("set-threshold"), {"percent": 101}).status_code == 400
    assert needed() == 0.62
    undo = editor.post(address("set-threshold")).json()["undo"]
    assert needed() is None
    editor.post(undo)
    assert needed() == 0.62


def test_an_out_of_scope_example_is_listed_only_if_the_threshold_lets_it_through(editor, evaluated):
    evaluated(mistakes=[mistake("sure", None, "hours", 0.8), mistake("unsure", None, "hours", 0.1)])
    listed = "//*[@id='strays']//p[@class='doubted']"

    assert words(editor, EVALUATION, listed) == "sure"
    editor.post(address("set-threshold"), {"percent": 90})
    assert words(editor, EVALUATION, listed) == ""


def test_a_suspect_moves_in_one_click_and_undo_brings_it_back(editor, evaluated):
    evaluated()

    undo = press(editor, "move-doubt").json()["undo"]

    assert (home(), cafe.MISLABELLED in words(editor, INSIGHTS)) == ("refund", False)
    assert "before your last change" in words(editor, INSIGHTS)
    assert press(editor, "move-doubt").status_code == 409
    editor.post(undo)
    assert (home(), cafe.MISLABELLED in words(editor, INSIGHTS)) == ("hours", True)


@pytest.mark.parametrize("route", ["move-doubt", "delete-doubt"])
def test_a_fix_takes_the_repeats_of_an_utterance_along(cast, editor, ids, evaluated, route):
    Utterance.objects.create(domain=cast.domain, intent_id=ids["hours"], text=cafe.MISLABELLED)
    evaluated()
    left = Utterance.objects.filter(intent=ids["hours"], text=cafe.MISLABELLED)

    undo = press(editor, route).json()["undo"]

    assert left.count() == 0
    editor.post(undo)
    assert left.count() == 2


def test_a_kept_suspect_is_not_asked_about_again(editor, evaluated):
    evaluated()

    press(editor, "keep-doubt")
    evaluated()

    assert (home(), cafe.MISLABELLED in words(editor, INSIGHTS)) == ("hours", False)


def test_a_suspect_that_was_reworded_is_not_moved(cast, editor, evaluated):
    evaluated()
    utterances.reword(Utterance.objects.get(text=cafe.MISLABELLED), text="open late?", by=cast.editor)

    assert press(editor, "move-doubt").status_code == 409


def test_a_deleted_intent_leaves_every_page(cast, editor, ids, evaluated):
    evaluated()

    intents.delete(Intent.objects.get(name="refund"), by=cast.editor)

    assert "refund" not in words(editor, EVALUATION, "//*[@id='weakest' or @id='mix-ups' or @id='matrix']")
    assert "an intent that is gone" in words(editor, address("intent-scores", ids["hours"]))
    assert press(editor, "move-doubt").status_code == 409


def test_odd_utterances_and_telling_words(editor, ids, evaluated):
    evaluated()

    assert cafe.ODD in words(editor, f"{INSIGHTS}?show=odd")
    assert words(editor, f"{INSIGHTS}?show=words", "//main//li[1]").startswith("hours It leans on “please”")
    assert "cup of" in words(editor, address("intent-scores", ids["order"]))


@pytest.mark.parametrize("url", [EVALUATION, INSIGHTS, address("compare-models")])
def test_a_viewer_reads_but_gets_no_buttons(cast, client, evaluated, url):
    evaluated()
    client.force_login(cast.viewer)

    assert parts(client, url, "//main//h1")
    assert parts(client, url, "//main//*[@data-post]") == []


@pytest.mark.parametrize(
    ("tested", "times", "advice"),
    [
        (13, 1, ["More utterances.", "The pretrained switch"]),
        (150, 9, ["Telling it from refund.", "The pretrained switch", "Many more utterances"]),
    ],
)
def test_the_advice_fits_the_size_and_the_mix_ups_of_an_intent(editor, ids, evaluated, tested, times, advice):
    measures = {"precision": 80.0, "recall": 80.0, "f1": 80.0, "tested": tested}
    mistakes = [mistake(f"text {number}", "hours", "refund") for number in range(times)]
    evaluated(per_intent={"hours": measures, "refund": measures}, mistakes=mistakes)

    leads = parts(editor, address("intent-scores", ids["hours"]), "//*[@id='advice']//b")

    assert [lead.text_content() for lead in leads] == advice
