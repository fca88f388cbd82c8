import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.documents import faq, figures, revising

READ = "# Refunds\n\nRefnds take 14 days. Write to us.\n\nShare this page\n\nWe open at 9.\n"
CORRECTED = "# Refunds\n\nRefunds take 14 days. Write to us.\n\nWe open at 9.\n"


def test_a_difference_marks_the_words_that_changed():
    ((before, after),) = revising.differences("Hello. A bag is $9.50 now.", "Hello. A bag is $12 now.")

    assert before == [("A bag is $", False), ("9.50", True), (" now.", False)]
    assert after == [("A bag is $", False), ("12", True), (" now.", False)]


def test_corrections_carry_over_to_a_new_version():
    fresh = READ.replace("Write to", "Call").replace("at 9", "at 8")

    assert revising.carry_over(READ, CORRECTED, fresh) == (
        "# Refunds\n\nRefunds take 14 days. Call us.\n\nWe open at 8.\n",
        [],
    )


def test_a_correction_never_holds_an_old_figure_in_place():
    text, set_aside = revising.carry_over(READ, CORRECTED, READ.replace("14", "5"))

    assert text == "# Refunds\n\nRefnds take 5 days. Write to us.\n\nWe open at 9.\n"
    assert set_aside == ["Refunds take 14 days."]


_TEXTS = st.lists(st.sampled_from(["One.", "Two!", "三。", "- 4", " ", "\n", "\n\n"]), max_size=12).map(
    "".join
)


@settings(derandomize=True, deadline=None)
@given(_TEXTS, _TEXTS)
def test_a_change_on_one_side_or_the_same_on_both_is_kept_whole(old, new):
    for corrected, fresh in ((new, old), (old, new), (new, new)):
        text, set_aside = revising.carry_over(old, corrected, fresh)
        assert ("".join(text.split()), set_aside) == ("".join(new.split()), [])


@pytest.mark.parametrize(
    ("reply", "figure"),
    [
        ("You will have your money in 14 days.", "14"),
        ("We have a 14-day refund time.", "14"),
        ("That is $1000.00.", "1,000"),
        ("Refunds take 5 days.", None),
        ("Refunds take 140 days.", None),
        ("Go to gate 14.", None),
        ("You can return goods within 14 days.", None),
        ("Step 2 is the deposit.", None),
    ],
)
def test_a_reply_is_outdated_by_the_figure_and_its_subject(reply, figure):
    old = "1. Return goods within 14 days.\n2. Refunds take 14 days.\n\nThe deposit is **$1,000**."
    new = "1. Return goods within 14 days.\n2. Ask us.\n3. Refunds take 5 days.\n\nThe deposit is **$800**."

    found = figures.quoting([reply], figures.retired(old, new), text=new, language="en")

    assert [entry.figure for _, entry in found] == ([figure] if figure else [])


def test_an_faq_is_read_from_headings_bold_lines_and_plain_lines():
    markdown = (
        "# Help\n\nWelcome.\n\n## 1. Can I pay?\n\nYes, by:\n\n- card\n- cash\n\n## Travel\n\nIntro.\n\n"
        "**Do dogs fly?**\n\nSmall ones. In a box.\n\nAsk first.\n\nQ: Is it late?\nA: No.\n\n"
        "## Unanswered?\n"
    )

    assert faq.questions(markdown, "en") == {
        "Can I pay?": "Yes, by:\n- card\n- cash",
        "Do dogs fly?": "Small ones. In a box.\n\nAsk first.",
        "Is it late?": "No.",
    }
