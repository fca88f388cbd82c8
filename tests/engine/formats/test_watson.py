from engine.corpus import Reply, Slot
from tests.engine.formats.reading import read, sample


def test_intents_entities_and_counterexamples():
    found = sample("watson.json")

    assert (found.said("order"), found.outside) == (["a [café](drink) please"], ["who won the cup"])
    assert (found.values("drink"), found.types["code"].pattern) == ({"tea": ("chai",)}, r"[A-Z]\d")


def test_dialog_nodes_give_slots_replies_and_the_fallback():
    found = sample("watson.json")

    assert found.slots("order")["cups"] == Slot("cups", "number", required=True, prompt="How many?")
    assert found.intents["order"].replies == (
        Reply("{cups} teas.", (("drink", "tea"),)),
        Reply("{cups} cups. Ask a@b.example.\n\nSugar?", buttons=("Sure",)),
    )
    assert (found.intents["yes"].replies, found.fallback) == ((Reply("Sweet.", (), "order"),), "Pardon?")


def test_a_node_with_an_expression_is_a_to_do_that_keeps_its_wording():
    found = sample("watson.json")

    assert "now().before" in found.todos("yes")
    assert "Morning!" in found.skipped["dialog node 't'"]


def test_offsets_that_a_script_rewrote_still_count():
    example = {"text": "a tea", "mentions": [{"entity": "drink", "location": [2.0, "5"]}]}

    assert read({"a.json": {"intents": [{"intent": "i", "examples": [example]}]}}).said("i") == [
        "a [tea](drink)"
    ]


def test_its_two_csv_files():
    found = read(
        {
            "intents.csv": "a tea please,order\nsome java,order\n",
            "entities.csv": "Our entities\n\ndrink,tea,chai\ndrink,café\ncode,short,/[A-Z]\\d/\nno value\n",
        }
    )

    assert found.said("order") == ["a tea please", "some java"]
    assert (found.values("drink"), found.types["code"].pattern) == (
        {"tea": ("chai",), "café": ()},
        r"[A-Z]\d",
    )
    assert list(found.skipped) == ["entities.csv, line 1", "entities.csv, line 6"]
