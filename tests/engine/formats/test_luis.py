from tests.engine.formats.reading import sample


def test_offsets_include_their_end_count_utf16_and_keep_the_inner_entity():
    found = sample("luis.json")

    assert found.said("order")[0] == "🙂 [2](count) [café](drink)"
    assert "'whole' overlaps" in found.receipt.altered[0].why


def test_entities_become_slot_types_and_none_is_out_of_scope():
    found = sample("luis.json")

    assert (found.values("drink"), found.types["drink"].closed) == ({"café": ("noir",)}, True)
    assert (found.types["table"].pattern, found.slots("order")["count"].type) == ("T[0-9]+", "number")
    assert (found.corpus.language, found.outside) == ("fr", ["il pleut"])


def test_patterns_are_written_out():
    assert {"un [café](drink) svp", "le [noir](drink)"} <= set(sample("luis.json").said("order"))
