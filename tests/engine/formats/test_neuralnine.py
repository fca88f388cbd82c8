import pytest

from tests.engine.formats.reading import read, sample

ENTRY = {"patterns": ["hi"], "responses": ["Hello!"]}


def test_patterns_responses_contexts_and_the_fallback():
    found = sample("intents.json")

    assert found.said("order") == ["un café à Orléans", "tea, no milk"]
    assert found.replies("order") == ["Sugar?", 'Use {{"x": 1}}']
    assert (found.intents["yes"].only_after, found.replies("yes")) == (("order",), ["Here you are, {name}."])
    assert (found.outside, found.fallback) == (["who won the cup"], "Pardon?")
    assert "Nothing fills {name}" in found.todos("yes")


@pytest.mark.parametrize(
    "document",
    [
        [{"tag": "greet"} | ENTRY],
        {"intents": {"greet": ENTRY}},
        {"Intents": [{"Intent": " greet ", "text": ["hi"], "Responses": "Hello!"}]},
    ],
)
def test_the_spellings_of_other_tutorials(document):
    found = read({"a.json": document})

    assert (found.said("greet"), found.replies("greet")) == (["hi"], ["Hello!"])


def test_a_bad_record_never_loses_the_rest():
    entries = [{"tag": ""} | ENTRY, "oops", {"tag": "greet", "patterns": ["hi", None, "hi", "yo"]}]

    found = read({"a.json": {"intents": entries}})

    assert found.said("greet") == ["hi", "yo"]
    assert list(found.skipped) == [
        "intents #1, tag",
        "intents #2",
        "intents #3, patterns #2",
        "intents #3, patterns #3",
    ]
    assert (found.receipt.kept, found.receipt.seen) == (3, 7)
