from datetime import date

import pytest

from engine.corpus import ListValue, SlotType
from engine.values.custom import Custom

TODAY = date(2027, 3, 10)
CITIES = (
    ListValue("York"),
    ListValue("New York", ("NYC", "the Big Apple")),
    ListValue("São Paulo"),
    ListValue("成都"),
)


def test_the_longest_listed_value_is_found_whatever_its_spelling():
    found = Custom(SlotType("city", CITIES)).find("NEW YORK, Yorkshire, sao paulo, 去成都的票", TODAY)

    assert found == [(0, 8, "New York"), (21, 30, "São Paulo"), (33, 35, "成都")]


@pytest.mark.parametrize(
    ("text", "closed", "value"),
    [
        ("nyc", True, "New York"),
        ("new yrok", True, "New York"),
        ("Oslo", True, None),
        ("Oslo", False, "Oslo"),
        ("Cork", False, "Cork"),
    ],
)
def test_a_list_resolves_synonyms_and_typos(text, closed, value):
    assert Custom(SlotType("city", CITIES, closed)).resolve(text, TODAY) == value


def test_a_long_value_with_one_slip_is_found_amid_other_words():
    toppings = Custom(SlotType("topping", (ListValue("pepperoni"), ListValue("olive")), closed=True))

    assert toppings.find("a peperoni pizza for Oliver", TODAY) == [(2, 10, "pepperoni")]


def test_a_typo_between_two_values_or_in_a_number_is_no_value():
    listed = Custom(
        SlotType("x", tuple(map(ListValue, ["Iran", "Iraq", "iPhone 15", "C++", "C#"])), closed=True)
    )

    assert [listed.resolve(text, TODAY) for text in ("Irak", "iPhone 16", "c#")] == [None, None, "C#"]


def test_a_pattern_matches_whole_words():
    found = Custom(SlotType("code", pattern=r"^[A-Z]{2}\d{3}$")).find(
        "ab123, XAB123, AB1234, 号码CD456", TODAY
    )

    assert [value for _, _, value in found] == ["ab123", "CD456"]


@pytest.mark.parametrize("pattern", [r"(a|aa)+b\1", "(unclosed", "a{200}|(?:b{999}){999}"])
def test_a_runaway_broken_or_huge_pattern_finds_nothing(pattern):
    assert Custom(SlotType("code", pattern=pattern)).find("a" * 200 + "!b", TODAY) == []
