import pytest

from engine.corpus import Document
from engine.retrieval import Correction, Index
from tests.helpdesk import POLICY

FEE = "Each extra kilogram costs 12 euros."
ALLOWANCE = "Economy allows 20 kilograms of checked baggage."
QUESTION = "can I take 25 kilos in economy"
PIN = Correction("pin", "policy", FEE, ("Baggage", "Economy"), QUESTION)
EXCLUSION = Correction("out", "policy", ALLOWANCE, ("Baggage", "Economy"))


def index_of(markdown, *corrections):
    documents = [Document("first", "First", "One. Two."), Document("policy", "Baggage", markdown)]
    return Index.build(documents, corrections=corrections)


@pytest.mark.parametrize(
    "question", [QUESTION, "Can I take 25kg in Economy?", "am I allowed 25 kilos in economy"]
)
def test_a_pin_answers_its_question_and_close_rewordings_after_a_reload(question, tmp_path):
    index_of(POLICY, PIN).save(tmp_path)

    answer = Index.load(tmp_path).answer(question, threshold=0.99)

    assert (answer.answered, answer.passage.text, answer.passage.line) == (True, FEE, 5)


@pytest.mark.parametrize(
    "question", ["can I take 25 kilos in business", "can I take a cat in economy", "economy"]
)
def test_a_pin_leaves_other_questions_alone(question):
    assert index_of(POLICY, PIN).pinned(question) is None


@pytest.mark.parametrize(
    "edited",
    [
        POLICY.replace("20 kilograms", "23 kilograms"),
        POLICY.replace("## Economy", "A new opening.\n\n## Economy class"),
        POLICY.replace("extra kilogram", "extra\nkilogram"),
    ],
)
def test_a_pin_survives_edits_around_it(edited):
    assert index_of(edited, PIN).pinned(QUESTION).text == FEE


def test_a_pin_never_says_what_its_section_no_longer_does():
    index = index_of(
        POLICY.replace("12 euros", "15 euros").replace("## Animals", f"{FEE}\n\n## Animals"), PIN
    )

    assert (index.pinned(QUESTION), index.lapsed) == (None, {"pin"})


def test_a_pinned_list_keeps_its_items():
    markdown = "Bring these:\n\n- a passport\n- a ticket\n"
    passage = index_of(markdown).search("what do I bring")[0].text

    index = index_of(markdown, Correction("1", "policy", passage, (), "which papers"))

    assert index.answer("which papers").passage.text == "Bring these:\na passport\na ticket"


def test_an_excluded_passage_is_in_no_result_and_pins_after_it_still_hold():
    index = index_of(POLICY.replace("Cats", "Birds"), EXCLUSION, PIN)

    assert not any("20 kilograms" in passage.text for passage in index.search(ALLOWANCE, top_k=9))
    assert (index.pinned(QUESTION).text, index.lapsed) == (FEE, set())


def test_the_rest_of_a_partly_reworded_passage_stays_excluded():
    both = Correction("out", "policy", f"{ALLOWANCE} {FEE}", ("Baggage", "Economy"))

    found = index_of(POLICY.replace("12 euros", "15 euros"), both).search("economy", top_k=9)

    assert [passage.text for passage in found] == ["Each extra kilogram costs 15 euros."]
