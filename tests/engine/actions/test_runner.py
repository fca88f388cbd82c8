import threading

import pytest

from engine.actions import Action, Conversation, registered
from engine.actions.runner import Result, run

CONVERSATION = Conversation("id", "track", {"order_id": "ord-1002", "pick-up": 2}, ())


async def later(order_id):
    return order_id


@pytest.mark.parametrize(
    ("function", "values"),
    [
        (lambda: None, {}),
        (lambda absent, other="default": [absent, other], {"result": "None, default"}),
        (lambda **slots: slots, {"order_id": "ord-1002", "pick-up": "2"}),
        (
            lambda conversation: {"id": conversation.id, "late": False, "gap": None},
            {"id": "id", "late": "false"},
        ),
        (later, {"result": "ord-1002"}),
    ],
)
def test_arguments_go_by_name_and_results_become_text(function, values):
    assert run("x", Action(function), CONVERSATION) == Result(True, values)


def test_the_order_example_looks_up_its_samples():
    result = run("x", registered()["look_up_sample_order"], CONVERSATION)

    assert result.values == {"status": "on its way", "carrier": "UPS"}


def test_an_action_that_keeps_hanging_is_no_longer_started():
    release = threading.Event()
    hanging = Action(lambda: release.wait(), timeout_seconds=0)

    results = [run("hanging", hanging, CONVERSATION) for _ in range(20)]
    release.set()

    assert [result.timed_out for result in results] == [True] * 16 + [False] * 4
