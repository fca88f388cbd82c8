from engine import Bot


def last_turn(bundle, *texts):
    bot, state = Bot(bundle), None
    for text in texts:
        turn = bot.respond(state, text, payloads=True)
        state = turn.state
    return turn


def test_values_are_resolved_by_their_types_and_one_that_is_none_is_asked_for(shop):
    turn = last_turn(shop, '/order_pizza{"size": "gravel", "pizza": "four cheese"}')

    assert (turn.kind, turn.intent, turn.slots) == ("ask", "order_pizza", {"pizza": "quattro formaggi"})


def test_a_payload_cannot_get_around_only_after(shop):
    order, drink = '/order_pizza{"size": "big", "pizza": "diavola"}', '/add_drink{"drink": "lemonade"}'

    assert last_turn(shop, drink).intent != "add_drink"
    assert last_turn(shop, order, drink).reply == "A lemonade, then."
