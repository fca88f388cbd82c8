import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import demo
from engine.corpus import Document
from engine.errors import BundleError
from engine.results import Answer
from engine.retrieval import Index, matching_collections

BAGGAGE = "how many kilograms of baggage can I bring on an economy flight"


@pytest.fixture(scope="module")
def policies():
    return Index.build(demo.documents())


def said(markdown, question, language="en"):
    answer = Index.build([Document("policy", "", markdown)], language=language).answer(question)
    return answer.passage.text if answer.answered else None


@pytest.mark.parametrize("question", [BAGGAGE, f"Hi, I would like to know {BAGGAGE.upper()}, please?"])
def test_the_answer_is_the_one_sentence_with_its_source(policies, question):
    answer = policies.answer(question)

    assert answer.to_json() == {
        "text": "On an economy flight you can bring 20 kilograms of checked baggage.",
        "source": "flights",
        "answered": True,
    }
    assert answer.passage.headings == ("Flights and baggage", "Baggage policy: allowance and luggage limits")


def test_light_words_pick_among_passages_but_carry_no_answer(policies):
    assert policies.answer("how long do refunds take").passage.text.startswith(
        "Refunds take 5 to 7 working days"
    )
    assert not policies.answer("how old are you").answered
    assert not policies.answer("what time is it").answered


@pytest.mark.parametrize(
    "message",
    [
        "how deep is the ocean",
        "vrkx plomt zzuq",
        "yes",
        "hello",
        "Delhi",
        "",
        "???",
        "😀",
        "order a pizza",
        "5",
    ],
)
def test_what_the_documents_do_not_cover_is_declined(policies, message):
    assert not policies.answer(message).answered


def test_a_place_that_a_document_only_mentions_is_declined():
    text = "Our main office is in Delhi.\n\nParking is free.\n\n## Refunds\n\nThey take 14 days."

    assert said(text, "Delhi") is None
    assert said(text, "refunds") == "They take 14 days."
    assert said(text, "is there parking") == "Parking is free."


def test_a_declined_answer_keeps_its_passage_and_the_threshold_can_be_changed(policies):
    declined = policies.answer("order a pizza")

    assert 0 < declined.passage.score < policies.threshold
    assert policies.answer("order a pizza", threshold=0) == Answer(declined.passage, answered=True)
    assert not policies.answer(BAGGAGE, threshold=0.99).answered


def test_a_collection_of_one_sentence_follows_its_changes():
    assert said("Refunds take 14 days.", "how long do refunds take") == "Refunds take 14 days."
    assert said("Refunds take 5 days.", "how long do refunds take") == "Refunds take 5 days."
    assert Index.build([]).answer("how long do refunds take") == Answer(None, answered=False)


def test_misspelt_words_and_abbreviations_are_found():
    text = "The baggage allowance is 20kg.\n\nMeals are free."

    assert (
        said(text, "bagage allowence") == said(text, "kilos of baggage") == "The baggage allowance is 20kg."
    )


@pytest.mark.parametrize("bullet", ["- ", ""])
def test_a_long_list_without_full_stops_gives_one_item(bullet):
    items = [f"{bullet}locker {number} holds coats" for number in range(200)]
    items[120] = f"{bullet}umbrellas are kept at reception"

    assert said("\n".join(items), "where are umbrellas kept") == "umbrellas are kept at reception"


def test_a_table_gives_one_row_with_its_column_names():
    table = (
        "| Class | Baggage | Meal |\n|-|-|-|\n| Economy | 20 kg | |\n| Business | 30 kg. Two bags. | Hot |"
    )

    assert said(table, "business class baggage") == "Class: Business; Baggage: 30 kg. Two bags.; Meal: Hot"


@pytest.mark.parametrize(
    "layout",
    ["## {}\n\n{}\n\n", "**{}**\n\n{}\n\n", "{}\n\n{}\n\n", "Q: {}\nA: {}\n", "- {} {}\n", "| {} | {} |\n"],
)
def test_an_faq_gives_the_answer_under_the_matching_question(layout):
    pairs = [("Can I pay cash?", "Only in shops."), ("Do you deliver abroad?", "Yes. It takes a week.")]
    faq = "| Question | Answer |\n|-|-|\n" * layout.startswith("|") + "".join(
        layout.format(*p) for p in pairs
    )

    assert said(faq, "do you deliver abroad") == "Yes. It takes a week."
    assert said(faq, "paying with cash") == "Only in shops."


def test_one_question_is_no_answer_to_another():
    text = "Can I change my address? What if I move abroad?\n\nWrite to us with the new one."

    assert said(text, "change my address") == "Write to us with the new one."


def test_a_sentence_that_announces_a_list_brings_it_along():
    text = (
        "Shops open at nine.\n\nTo return an item, bring:\n\n- Your receipt\n- Photo ID\n\nParking is free."
    )

    assert (
        said(text, "what do I bring to return an item") == "To return an item, bring:\nYour receipt\nPhoto ID"
    )


def test_a_gap_between_quoted_sentences_is_marked():
    text = "The gold card costs $90. Shops open at nine. It gives lounge access."

    assert said(text, "gold card lounge access") == "The gold card costs $90. … It gives lounge access."


@pytest.mark.parametrize(
    ("language", "wanted", "other", "question", "stray"),
    [
        (
            "es",
            "Los reembolsos tardan 14 días.",
            "Abrimos el lunes.",
            "¿cuanto tarda un reembolso?",
            "qué es el mar",
        ),
        (
            "de-AT",
            "Das Handgepäck wiegt 8 kg.",
            "Wir öffnen montags.",
            "was wiegt mein Gepäck",
            "wo ist der Mond",
        ),
        ("hi", "रिफंड में 14 दिन लगते हैं।", "दुकान सोमवार को खुलती है।", "रिफंड में कितने दिन लगेंगे", "समुद्र कितना गहरा है"),
        ("ar", "يستغرق الاسترداد 14 يوما.", "نفتح صباح الاثنين.", "كم يستغرق الاسترداد", "ما عمق المحيط"),
        ("zh", "退款需要十四天。", "商店周一营业。", "退款要多少天", "海洋有多深"),
        ("ja", "返金には14日かかります。", "店は月曜に開きます。", "返金は何日かかりますか", "海の深さは"),
        ("th", "การคืนเงินใช้เวลา 14 วัน", "ร้านเปิดวันจันทร์", "คืนเงินใช้เวลากี่วัน", "มหาสมุทรลึกแค่ไหน"),
        (
            "uk",
            "Повернення коштів триває 14 днів.",
            "Працюємо щодня.",
            "скільки триває повернення",
            "де море",
        ),
    ],
)
def test_other_languages_are_answered_and_declined(language, wanted, other, question, stray):
    assert said(f"{other}\n\n{wanted}", question, language) == wanted
    assert said(f"{other}\n\n{wanted}", stray, language) is None


def test_search_filters_first_and_returns_only_real_matches():
    index = Index.build(
        [
            Document("bus", "Bus", "Baggage fees: baggage is free.\n\n" * 5, collection="bus"),
            Document(
                "air", "Air", "Meals are hot.\n\nYou may check baggage.", "flight_policies", "https://a.test"
            ),
        ]
    )

    assert [passage.source for passage in index.search("baggage fees")] == ["bus"] * 3
    (own,) = index.search("baggage fees", collection="flight_policies.txt")
    assert (own.text, own.title, own.line, own.url) == ("You may check baggage.", "Air", 3, "https://a.test")
    assert index.search("baggage fees", collection="trains") == []
    assert index.collections == {"bus", "flight_policies"}


@pytest.mark.parametrize(
    ("reference", "found"),
    [
        ("FAQ", {"FAQ"}),
        ("Faq.md", {"FAQ", "faq"}),
        (r"data\Flight_Policies.txt", {"flight-policies"}),
        ("eu/refunds.pdf", {"eu"}),
        ("v1.2", {"v1.2"}),
        ("flights", set()),
    ],
)
def test_a_collection_can_be_named_as_a_file(reference, found):
    assert matching_collections(reference, ["FAQ", "faq", "flight-policies", "eu", "v1", "v1.2"]) == found


def test_a_saved_index_answers_alike_without_the_libraries_that_built_it(policies, tmp_path):
    policies.save(tmp_path)
    script = f"""
import pathlib, sys
from engine.retrieval import Index
print(ascii(Index.load(pathlib.Path(sys.argv[1])).answer({BAGGAGE!r})))
print(sys.modules.keys() & {{"scipy", "markdown_it", "sentencex", "lxml", "onnxruntime", "engine.documents"}})
"""

    output = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True)

    assert output.splitlines() == [ascii(policies.answer(BAGGAGE)), "set()"]


def test_an_empty_index_can_be_saved(tmp_path):
    Index.build([]).save(tmp_path)

    assert Index.load(tmp_path).search("refunds", collection="any") == []


@pytest.mark.parametrize("name", ["index.json", "index.npz"])
@pytest.mark.parametrize("harm", ["missing", "empty", "cut short", "from another index"])
def test_a_damaged_index_is_refused(policies, tmp_path, name, harm):
    policies.save(tmp_path)
    Index.build([]).save(tmp_path / "other")
    file = tmp_path / name
    damaged = {
        "cut short": file.read_bytes()[:900],
        "from another index": (tmp_path / "other" / name).read_bytes(),
    }
    file.write_bytes(damaged.get(harm, b""))
    if harm == "missing":
        file.unlink()

    with pytest.raises(BundleError, match="missing or damaged"):
        Index.load(tmp_path)


def test_an_index_from_a_newer_release_says_so(tmp_path):
    (tmp_path / "index.json").write_text(json.dumps({"format": 99}))

    with pytest.raises(BundleError, match="newer release"):
        Index.load(tmp_path)


def test_threads_share_an_index(policies):
    questions = [BAGGAGE, "how long do refunds take", "is there a warranty"] * 30

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(Index.build(demo.documents()).answer, questions))

    assert answers == [policies.answer(question) for question in questions]


_SCRAPS = [
    "# ",
    "- ",
    "\n",
    "\n\n",
    "|",
    "|-|-|",
    "?",
    ".",
    ":",
    "**",
    "<b>",
    " fee ",
    " the ",
    "退",
    "😀",
    "\ud83d",
    "İß",
]
_TEXT = st.lists(st.sampled_from(_SCRAPS), max_size=25).map("".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(_TEXT, max_size=3), _TEXT)
def test_any_text_gives_passages_in_order_with_scores_up_to_one(texts, question):
    index = Index.build(Document(str(number), "", text) for number, text in enumerate(texts))

    passages = index.search(question)

    assert all(passage.text and 0 < passage.score <= 1 for passage in passages)
    assert passages == sorted(passages, key=lambda passage: -passage.score)


@pytest.mark.parametrize("question", ["is there wifi", "can I get an e-ticket"])
def test_a_hyphen_that_people_may_leave_out_does_not_matter(question):
    index = Index.build([Document("a", "On board", "Wi-Fi is free.\n\nShow your eticket.\n\nSeats recline.")])

    assert index.answer(question).answered
