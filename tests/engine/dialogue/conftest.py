"""Two bots, each trained once: the demo, and a small shop that has every kind of slot and setting."""

from datetime import date

import pytest

from engine import Bot, Builder, Slot, training
from engine.bundle import Bundle
from engine.corpus import Reply

TODAY = date(2027, 3, 10)  # a Wednesday


class Chat:
    def __init__(self, bot):
        self.bot, self.state = bot, None

    def say(self, *texts):
        """The turn that answers the last text."""
        for text in texts:
            turn = self.bot.respond(self.state, text)
            self.state = turn.state
        return turn


def shop_builder():
    shop = Builder("shop")
    shop.add_slot_type("size", "small", ["medium", "regular"], ["large", "big"], closed=True)
    shop.add_slot_type(
        "pizza", "margherita", "pepperoni", "hawaiian", ["quattro formaggi", "four cheese"], "diavola"
    )
    shop.add_slot_type("cup", ["tall", "small"], ["venti", "big"], closed=True)
    shop.add_slot_type("voucher", pattern=r"^V-\d{4}$")
    shop.add_intent(
        "order_pizza",
        "Order a pizza",
        slots=[Slot("pizza", "pizza", required=True), Slot("size", "size", required=True), Slot("name")],
        utterances=[
            "I want a pizza",
            "order a pizza please",
            "can I get a pizza",
            "pizza delivery",
            "I want a [large](size) [margherita](pizza)",
            "get me a [small](size) [pepperoni](pizza) pizza",
            "one [hawaiian](pizza) please",
            "I'd like a [margherita](pizza) pizza",
            "order a [medium](size) pizza",
            "a [big](size) [hawaiian](pizza) for me",
            "can I get a [pepperoni](pizza)",
            "I want a [hawaiian](pizza)",
        ],
        replies=[
            "One {size} {pizza}. Would you like a drink?",
            "One {size} {pizza} for {name}. Would you like a drink?",
        ],
    )
    shop.add_intent(
        "order_coffee",
        slots=[Slot("cup", "cup", required=True, prompt="Which cup?", buttons=("Tall", "Venti"))],
        utterances=[
            "a coffee please",
            "I need coffee",
            "a [tall](cup) coffee",
            "make me a [venti](cup) coffee",
        ],
        replies=[
            Reply("Coming up."),
            Reply("That is a lot of coffee.", (("cup", "venti"),), buttons=("Thanks",)),
        ],
    )
    shop.add_intent(
        "book_table",
        "Book a table",
        slots=[
            Slot("seats", "number", required=True),
            Slot("day", "date", required=True),
            Slot("time", "time"),
        ],
        utterances=[
            "book a table",
            "I'd like to reserve a table",
            "table reservation please",
            "table for [2](seats)",
            "book a table for [four](seats) [tomorrow](day)",
            "reserve a table [tonight](day) at [8pm](time)",
            "a table for [6](seats) people on [Friday](day) at [19:30](time)",
            "book [3](seats) seats",
        ],
        replies=["A table for {seats}, {day}.", "A table for {seats}, {day} at {time}."],
    )
    shop.add_intent(
        "send_money",
        "Send money",
        slots=[Slot("amount", "number", required=True), Slot("to")],
        utterances=[
            "send money",
            "make a transfer",
            "send [$20](amount) to [Ana](to)",
            "transfer [300](amount) to [flat A1](to)",
            "send [$5,000](amount) to [flat C7](to)",
            "pay [Omar](to) [12.50](amount)",
            "send [fifty](amount) dollars",
        ],
        replies=[
            Reply("Sent {amount}; {left} is left."),
            Reply("Nothing was sent. {reason}", outcome="failure"),
        ],
        action="pay",
        confirm=True,
    )
    shop.add_intent(
        "redeem",
        slots=[Slot("code", "voucher", required=True)],
        utterances=[
            "redeem a voucher",
            "use my voucher [V-1234](code)",
            "I have a voucher",
            "redeem [V-0042](code)",
        ],
        replies=["Voucher {code} is noted."],
    )
    shop.add_intent(
        "introduce",
        slots=[Slot("name", remember=True)],
        utterances=[
            "hello",
            "hi there",
            "I'm [Ana](name)",
            "my name is [Omar](name)",
            "hi, I'm [Mei](name)",
            "call me [Jo](name)",
        ],
        replies=["Hello!", "Hello, {name}!"],
    )
    shop.add_intent(
        "newsletter", utterances=["any news", "what's new", "latest news"], replies=["Want our newsletter?"]
    )
    agreeing = ["yes", "yes please", "sure"]
    shop.add_slot_type("drink", "cola", "lemonade", closed=True)
    shop.add_intent(
        "add_drink",
        slots=[Slot("drink", "drink")],
        utterances=agreeing,
        replies=["A cola, then.", "A {drink}, then."],
        only_after=["order_pizza"],
    )
    shop.add_intent(
        "subscribe", utterances=agreeing, replies=["You are on the list."], only_after=["newsletter"]
    )
    for what in ("card", "account"):
        shop.add_intent(
            f"close_{what}",
            f"Close your {what}",
            utterances=["close it down", "I want to close it", f"close my {what}", f"shut my {what}"],
            replies=[f"Here is how to close your {what}."],
        )
    shop.add_intent(
        "human", utterances=["talk to a person", "get me a human", "agent please"], action="hand_over"
    )
    shop.add_intent(
        "joke",
        utterances=["tell me a joke", "say something funny"],
        replies=["Joke A.", "Joke B."],
        exact=True,
    )
    return shop


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop") / "bundle"
    training.train(shop_builder().corpus(), folder, only="parser")
    return Bundle.load(folder)


@pytest.fixture(scope="session")
def demo(demo_bundle):
    return Bundle.load(demo_bundle)


@pytest.fixture
def chat_with(tmp_path):
    return lambda bundle, **options: Chat(Bot(bundle, **{"today": TODAY, "workspaces": tmp_path} | options))


@pytest.fixture
def chat(chat_with, demo):
    return chat_with(demo)


@pytest.fixture
def shop_chat(chat_with, shop):
    return chat_with(shop)
