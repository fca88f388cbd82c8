import pytest
from django.utils import timezone

from intents.models import AnswerSheet, Intent, ModelVersion
from intents.services import answer_sheets
from tests.intents.evaluation.reading import address, parts, words

EVALUATION = address("evaluation")


def change(before, after, fixed, broke, verdict, **more):
    return {"before": before, "after": after, "fixed": fixed, "broke": broke, "verdict": verdict, **more}


PROGRESS = {
    "all": change(70.0, 81.5, 12, 2, "better"),
    "edited": change(60.0, 62.0, 3, 2, "unclear", intents=2),
    "per_intent": {
        "hours": change(40.0, 90.0, 9, 0, "better", edited=True),
        "order": change(88.0, 89.0, 1, 0, "unclear", edited=False),
        "refund": change(95.0, 50.0, 0, 11, "worse", edited=False),
    },
}


def test_a_first_evaluation_has_nothing_to_be_compared_with(editor, evaluated):
    evaluated()

    assert parts(editor, EVALUATION, "//*[@id='progress']") == []


def test_a_later_one_says_what_got_better_and_what_could_be_chance(editor, ids, evaluated):
    evaluated()

    evaluated(progress=PROGRESS)

    said = words(editor, EVALUATION, "//*[@id='progress']//tbody")
    assert said.startswith(
        "All intents 70.0% → 81.5% 12 2 Better The 2 that you edited 60.0% → 62.0% 3 2 Could be chance"
    )
    assert "hours 40.0% → 90.0% 9 0 Better" in said
    assert "refund not edited 95.0% → 50.0% 0 11 Worse" in said
    assert "order" not in said
    own = words(editor, address("intent-scores", ids["order"]), "//*[@id='progress']//tbody")
    assert own == "order 88.0% → 89.0% 1 0 Could be chance"


def test_rounds_add_up_until_a_version_is_published(cast, evaluated):
    evaluated()
    first = AnswerSheet.objects.get()
    evaluated(progress=PROGRESS)
    evaluated(progress=PROGRESS)
    assert cast.domain.evaluations.get().since == first.at
    _, third = AnswerSheet.objects.all()

    ModelVersion.objects.create(domain=cast.domain, number=1, live=True, published_at=timezone.now())

    assert answer_sheets.starting_point(cast.domain) == third


@pytest.mark.parametrize(("size", "start"), [(199, 100), (200, 200)])
def test_a_domain_that_has_doubled_starts_afresh(cast, size, start):
    for one in (100, size):
        AnswerSheet.objects.create(domain=cast.domain, size=one)

    assert answer_sheets.starting_point(cast.domain).size == start


def test_answers_follow_a_rename_and_outlive_a_deleted_intent(cast, ids, evaluated):
    evaluated(answers=[("key", "hours", "refund", 3)])

    Intent.objects.filter(name="hours").update(name="opening")
    Intent.objects.filter(name="refund").delete()

    today = dict(cast.domain.intents.values_list("name", "pk"))
    ((key, intent, guess, fold),) = answer_sheets.read(AnswerSheet.objects.get(), today)
    assert (key, intent, guess in today, fold) == ("key", "opening", False, 3)
