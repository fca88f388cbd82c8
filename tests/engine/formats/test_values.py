import pytest

from engine.formats.values import find
from engine.text import markup


@pytest.mark.parametrize(
    ("marked", "values"),
    [
        ("Your [2](seats) seats are held for 24 hours.", {"seats": "2"}),
        ("2.5 kg, 1,2 and 10:2 for [2](seats).", {"seats": "2"}),
        ("[2](seats) seats for 2 hours", {"seats": "2"}),
        ("[2](adults) adults and [2](children) children", {"adults": "2", "children": "2"}),
        ("To [New York](destination) from [York](origin)", {"origin": "York", "destination": "New York"}),
        ("[Goa](city) it is. Enjoy [Goa](city)!", {"city": "Goa"}),
        ("Goal: [Goa](city)'s beaches", {"city": "Goa"}),
        ("fly to [GOA](city)", {"city": "Goa"}),
        ("Nice! [nice](mood) to hear", {"mood": "nice"}),
        ("İyi: [İSTANBUL](city)", {"city": "İstanbul"}),
        ("to [New\u00a0York](city)", {"city": "New York "}),
        ("to [Orle\u0301ans](city) or [O’Hare](airport)", {"city": "Orléans", "airport": "O'Hare"}),
        ("订一张去[成都](city)的票", {"city": "成都"}),
        ("订[2](seats)张", {"seats": "2"}),
        ("[서울](city)에서 출발", {"city": "서울"}),
        ("रामायण और [राम](name)", {"name": "राम"}),
        ("nothing here", {"blank": " ", "empty": "", "absent": "Goa"}),
    ],
)
def test_values_are_found_as_whole_words(marked, values):
    expected = markup.read(marked)

    assert find(expected.text, values.items()) == expected.spans
