import io
import json

import pytest
import xlsxwriter

from engine import formats
from engine.corpus import Corpus, Intent, Utterance
from engine.formats import nlg_intents
from tests.engine.formats.reading import Read, read, zipped

TRAIN = "text,intent\nhello,greet\nbye,leave\n"
TEST = "text,intent\nhi there,greet\n"


def lines(*records):
    return "\n".join(json.dumps(dict(zip(("text", "intent", "split"), one, strict=False))) for one in records)


def held(found):
    every = [
        *(one for intent in found.corpus.intents for one in intent.utterances),
        *found.corpus.out_of_scope,
    ]
    return [one.text for one in every if one.test_only]


@pytest.mark.parametrize(
    ("train", "test"),
    [
        ("train.csv", "test.csv"),
        ("intents.csv", "TestSet.csv"),
        ("bot/data/a.csv", "bot/tests/a.csv"),
        ("atis.train.csv", "atis.dev.csv"),
        ("train-00000.csv", "validation-00000.csv"),
        ("a.csv", "held-out.csv"),
        ("test/train.csv", "test/test.csv"),
        ("train_test_split/training_data.csv", "train_test_split/test_data.csv"),
    ],
)
@pytest.mark.parametrize("pack", [dict, lambda files: {"bot.zip": zipped(files)}])
def test_a_test_file_beside_training_files_is_test_only_and_the_receipt_says_so(train, test, pack):
    found = read(pack({test: TEST, train: TRAIN}))

    assert (held(found), found.said("greet")) == (["hi there"], ["hello", "hi there"])
    assert (found.receipt.utterances, found.receipt.test_only) == (3, 1)
    assert [(one.where, "are test-only" in one.why) for one in found.receipt.altered] == [(test, True)]


@pytest.mark.parametrize(
    "files",
    [
        {"test.csv": TEST},
        {"test/a.csv": TRAIN, "test/b.csv": TEST},
        {"a.csv": TRAIN, "latest.csv": TEST},
        {"a.csv": TRAIN, "dev.csv": TEST},
        {"a.csv": TRAIN, "covid_test.csv": "text,intent\nbook a swab,swab\n"},
    ],
)
def test_other_files_are_trained_on(files):
    found = read(files)

    assert (held(found), found.receipt.altered) == ([], ())


def test_a_test_file_of_other_intents_is_trained_on_and_the_receipt_says_why():
    found = read({"a.csv": TRAIN, "test.csv": "text,intent\nbook a swab,swab\n"})

    assert (held(found), "but is trained on" in found.receipt.altered[0].why) == ([], True)


def test_an_utterance_in_both_is_trained_on_once_whatever_the_formats():
    test = lines(("hello", "greet"), ("hi there", "greet"), ("who won", None))

    found = read({"test.jsonl": test, "train.csv": TRAIN})

    assert (held(found), sorted(found.said("greet"))) == (["hi there", "who won"], ["hello", "hi there"])
    assert (list(found.skipped), found.receipt.utterances) == (["test.jsonl, line 1"], 4)


def test_a_sample_of_a_training_file_is_not_trained_on_twice():
    hello, hi = ("hello", "greet"), ("hi", "greet")

    found = read({"train-small.jsonl": lines(hello), "train.jsonl": lines(hello, hi, hi)})

    assert found.said("greet") == ["hello", "hi", "hi"]


def test_rasas_test_data_gets_the_slots_of_the_projects_domain():
    nlu = "nlu:\n- intent: fly\n  examples: |\n    - to [{}](city)\n"
    domain = "slots:\n  goal:\n    mappings:\n    - type: from_entity\n      entity: city\n"

    found = read(
        {"tests/nlu.yml": nlu.format("Goa"), "data/nlu.yml": nlu.format("Agra"), "domain.yml": domain}
    )

    assert (found.said("fly"), held(found)) == (["to [Agra](goal)", "to [Goa](goal)"], ["to Goa"])


def test_the_native_format_can_be_split_too():
    def file(text):
        return nlg_intents.write(Corpus("d", intents=(Intent("greet", utterances=(Utterance(text),)),)))

    found = read({"test.json": file("hi there"), "train.json": file("hello")})

    assert (found.said("greet"), held(found), found.skipped) == (["hello", "hi there"], ["hi there"], {})


def test_a_workbooks_test_sheet_is_test_only():
    with xlsxwriter.Workbook(data := io.BytesIO()) as book:
        for name, table in (("Test", TEST), ("Intents", TRAIN)):
            sheet = book.add_worksheet(name)
            for number, row in enumerate(table.splitlines()):
                sheet.write_row(number, 0, row.split(","))

    assert held(read({"bot.xlsx": data.getvalue()})) == ["hi there"]


@pytest.mark.parametrize(
    "files",
    [
        {"all.csv": "text,intent,Split\nhi there,greet,test\nhello,greet,train\n"},
        {"all.jsonl": lines(("hi there", "greet", "dev"), ("hello", "greet", "train"))},
    ],
)
def test_a_split_column_holds_its_test_records_back(files):
    assert held(read(files)) == ["hi there"]


@pytest.mark.parametrize(
    ("name", "trained", "expected"),
    [
        ("test.csv", [("greet", "hello")], ["hi there"]),
        ("test.csv", [], []),
        ("test.csv", [("greet", "hi there")], []),
        ("test-bot.csv", [("greet", "hello")], []),
    ],
)
def test_a_test_file_by_itself_is_test_only_where_its_intents_are_taught(name, trained, expected):
    assert held(Read(formats.read_files([(name, TEST.encode())], trained=lambda: trained))) == expected
