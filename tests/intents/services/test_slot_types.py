import pytest

from intents.errors import Refused
from intents.services import changes, slot_types


@pytest.fixture
def city(cast):
    cast.intent.slots.update(type="city")
    return slot_types.add(cast.domain, name="city", by=cast.editor)


def test_pasted_lines_add_values_and_merge_synonyms(cast, city):
    lines = 'Mumbai, Bombay\n\n"Washington, D.C.", DC\nParis, France\tLutetia\nmumbai, BOM, bombay'

    slot_types.add_values(city, lines=lines, by=cast.editor)

    assert city.values == [
        ["Mumbai", ["Bombay", "BOM"]],
        ["Washington, D.C.", ["DC"]],
        ["Paris, France", ["Lutetia"]],
    ]


def test_a_word_cannot_mean_two_values(cast, city):
    with pytest.raises(Refused, match="“Big” would mean both “Delhi” and “Pune”"):
        slot_types.add_values(city, lines="Delhi, big\nPune, Big", by=cast.editor)


def test_slots_follow_a_rename_and_a_deletion_and_its_undo(cast, city):
    def types():
        return set(cast.intent.slots.values_list("type", flat=True))

    slot_types.update(city, by=cast.editor, name="town")
    assert types() == {"town"}
    change = slot_types.delete(city, by=cast.editor)
    assert types() == {"string"}
    changes.undo(change, by=cast.editor)
    assert types() == {"town"}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"pattern": "ORD(\\d"}, "not a regular expression"),
        ({"pattern": "\\d{9876543210}"}, "more than 100,000"),
        ({"pattern": "(a|aa)+b?(?<=c)"}, "too long"),
        ({"name": "Date"}, "built-in"),
    ],
)
def test_a_pattern_or_name_that_cannot_work_is_refused(cast, city, fields, cause):
    with pytest.raises(Refused, match=cause):
        slot_types.update(city, by=cast.editor, **fields)
