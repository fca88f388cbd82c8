from tests.engine.formats.reading import read, sample


def test_yaml_marks_are_the_reverse_of_rasas_and_gaps_are_filled():
    found = sample("snips.yaml")

    assert found.said("fly")[:2] == ["from [Málaga](origin) for [two](seats)", "leaving [New York](origin)"]
    assert {name: slot.type for name, slot in found.slots("fly").items()} == {
        "origin": "city",
        "seats": "number",
    }
    assert (found.values("city"), found.types["city"].closed) == (
        {"New York": ("big apple",), "Goa": ()},
        True,
    )


def test_json_chunks_are_joined_and_spans_leave_out_their_spaces():
    found = sample("snips.json")

    assert (found.corpus.language, found.said("fly")) == ("es", ["a [Málaga](to) [hoy](day)"])
    assert found.values("city") == {"Goa": (), "Panaji": ()}


def test_the_layout_of_its_benchmark():
    found = read({"a.json": {"Play": [{"data": [{"text": "play "}, {"text": "jazz", "entity": "genre"}]}]}})

    assert found.said("Play") == ["play [jazz](genre)"]
