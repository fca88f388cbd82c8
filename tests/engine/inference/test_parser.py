import unicodedata
from dataclasses import replace

import pytest

from engine import demo
from engine.bundle import Bundle
from engine.corpus import ListValue, Slot, SlotType
from engine.text import markup
from tests.engine.authoring import corpus, intent, trained


@pytest.fixture(scope="module")
def parser(demo_bundle):
    return Bundle.load(demo_bundle).parser


def values(parse):
    return {slot.name: slot.value for slot in parse.slots}


def test_unseen_and_misspelt_values_are_found(parser):
    parse = parser.parse("Book a flight from Patna to Rachi on next sunday.")

    assert (parse.intent, parse.in_scope) == ("book_flight", True)
    assert values(parse) == {"origin": "Patna", "destination": "Rachi", "date": "next sunday"}


@pytest.mark.parametrize(
    "text",
    [
        "asdkj qwerty nonsense gibberish",
        "",
        "   ",
        "?!",
        "???",
        "😀",
        "vrkx plomt zzuq",
        "how deep is the ocean",
    ],
)
def test_meaningless_text_is_declined(parser, text):
    assert not parser.parse(text).in_scope


@pytest.mark.parametrize(
    ("text", "destination"),
    [
        ("BOOK A FLIGHT FROM DELHI TO SÃO PAULO", "SÃO PAULO"),
        ("I’d like a flight from Delhi to São Paulo", "São Paulo"),
        tuple(
            unicodedata.normalize("NFD", text)
            for text in ("book a flight from Delhi to São Paulo", "São Paulo")
        ),
    ],
)
def test_other_spellings_read_like_the_plain_form(parser, text, destination):
    parse = parser.parse(text)

    assert parse.intent == "book_flight"
    assert [(slot.name, text[slot.start : slot.end]) for slot in parse.slots][1] == (
        "destination",
        destination,
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("reset the password for jo.doe+x@example.org", {"email": "jo.doe+x@example.org"}),
        ("please read report-2.final.txt", {"filename": "report-2.final.txt"}),
        ("where is my order ORD-90210?", {"order_id": "ORD-90210"}),
    ],
)
def test_identifiers_stay_whole(parser, text, expected):
    assert values(parser.parse(text)) == expected


def test_every_trained_utterance_gets_its_own_intent_and_spans(parser):
    pairs = [(i.name, utterance) for i in demo.corpus().intents for utterance in i.utterances]

    parses = parser.parse_many([utterance.text for _, utterance in pairs])

    assert [(p.intent, p.in_scope, [(s.name, s.value) for s in p.slots]) for p in parses] == [
        (name, True, list(utterance.values)) for name, utterance in pairs
    ]


def test_a_batch_gives_what_single_messages_give(parser):
    texts = ["fly me to Oslo", "", "where is order 7781", "bye now", "fly us to Lima", "thanks a lot"]

    for single, batched in zip(map(parser.parse, texts), parser.parse_many(texts), strict=True):
        assert (batched.intent, batched.slots) == (single.intent, single.slots)
        assert batched.confidence == pytest.approx(single.confidence, abs=1e-3)


def test_an_intent_can_be_barred_or_assumed(parser):
    assert parser.parse("hello", without=["greeting"]).intent != "greeting"
    assert values(parser.parse("to Mumbai", intent="book_flight")) == {"destination": "Mumbai"}


def test_calls_that_share_an_encoding_parse_as_if_alone(parser):
    text, shared = "fly to Mumbai", []
    calls = [{"without": ["book_flight"]}, {"intent": "track_order"}, {}]

    assert [parser.parse(text, encoded=shared, **one) for one in calls] == [
        parser.parse(text, **one) for one in calls
    ]


@pytest.fixture(scope="module")
def multilingual(tmp_path_factory):
    def trips(name, frames, cities):
        return intent(
            name, [frames[n % len(frames)].format(f"[{c}](to)") for n, c in enumerate(cities.split())]
        )

    bot = corpus(
        trips(
            "zh",
            ["订一张去{}的票", "我想飞到{}", "有没有去{}的航班"],
            "成都 北京 上海 广州 深圳 西安 杭州 南京 武汉 重庆",
        ),
        trips("hi", ["मुझे {} जाना है", "{} के लिए टिकट बुक करो"], "दिल्ली मुंबई पुणे गोवा जयपुर आगरा लखनऊ भोपाल"),
        trips(
            "ar",
            ["أريد السفر إلى {}", "احجز رحلة إلى {} من فضلك"],
            "دبي القاهرة عمان بيروت تونس الرباط مسقط جدة",
        ),
        intent("zh_weather", ["今天天气怎么样", "明天会下雨吗", "外面冷不冷"]),
    )
    return trained(tmp_path_factory.mktemp("languages"), bot).parser


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("zh", "订一张去[成都](to)的票"),
        ("zh", "订一张去[厦门](to)的票"),
        ("hi", "मुझे [पटना](to) जाना है"),
        ("ar", "أريد السفر إلى [الدوحة](to)"),
    ],
)
def test_any_script_keeps_its_spans(multilingual, name, marked):
    utterance = markup.read(marked)

    parse = multilingual.parse(utterance.text)

    assert (parse.intent, parse.in_scope) == (name, True)
    assert [(slot.start, slot.end) for slot in parse.slots] == [
        (span.start, span.end) for span in utterance.spans
    ]


def test_one_intent_with_one_utterance_trains(tmp_path):
    parser = trained(tmp_path, corpus(intent("hours", ["when are you open"]))).parser

    assert parser.parse("when are you open today").in_scope
    assert not parser.parse("purple monkey dishwasher").in_scope


def test_a_small_intent_is_learnt_beside_a_large_one(tmp_path):
    verbs = ["show", "check", "find", "track", "trace", "locate", "follow", "see", "view", "list"]
    things = ["order", "parcel", "package", "delivery", "shipment"]
    openings = [
        "",
        "please",
        "can you",
        "i want to",
        "help me",
        "could you",
        "i need to",
        "let me",
        "now",
        "just",
    ]
    large = [
        f"{opening} {verb} my {thing}".strip() for opening in openings for verb in verbs for thing in things
    ]
    small = [
        "cancel my order",
        "stop the delivery",
        "i want to cancel",
        "call it off",
        "please cancel the parcel",
    ]

    parser = trained(tmp_path, corpus(intent("track", large), intent("cancel", small))).parser

    parses = parser.parse_many(["can you cancel my package", "i need to cancel my shipment"])
    assert [(parse.intent, parse.in_scope) for parse in parses] == [("cancel", True)] * 2


def test_a_lists_values_are_learnt_without_an_utterance_each(tmp_path):
    order = intent(
        "order", ["a [latte](drink) please", "i want a [mocha](drink) to go", "one [tea](drink) now"]
    )
    drinks = SlotType("drinks", (ListValue("latte"), ListValue("flat white", ("iced long black",))))
    bot = corpus(
        replace(order, slots=(Slot("drink", "drinks"),)), intent("bye", ["bye"]), slot_types=(drinks,)
    )

    assert values(trained(tmp_path, bot).parser.parse("i want a iced long black to go")) == {
        "drink": "iced long black"
    }
