"""How a message went, judged from its turn alone. It runs on every turn, so it only compares fields."""

from enum import StrEnum
from typing import TYPE_CHECKING

from engine.results import Json, Turn

if TYPE_CHECKING:
    from engine.bot import Bot

# A confidence in this lowest share of the way from the threshold to certainty only just passed.
_NARROW = 0.25


class Outcome(StrEnum):
    UNDERSTOOD = "understood"
    UNCERTAIN = "uncertain"  # only just passed, or got "Did you mean …?"
    DECLINED = "declined"
    FOLLOW_UP = "follow-up"  # no request: an answer to the bot's question, a correction or a remark


def of(turn: Turn, before: Json | None, bot: "Bot") -> Outcome:
    """`before` is the state that the message met."""
    parse = turn.parse
    is_parsed = bool(parse and parse.in_scope and parse.intent in turn.intents)
    if turn.state["doubt"]:
        return Outcome.UNCERTAIN
    if turn.kind == "fallback":
        is_remark = turn.reply in map(bot.phrases.say, ("anything_else", "greeted", "thanked"))
        return Outcome.FOLLOW_UP if is_remark else Outcome.DECLINED
    if turn.kind == "cancelled" or (before and _follows(turn, before, is_parsed)):
        return Outcome.FOLLOW_UP
    if turn.kind == "document" and is_narrow(turn.passages[0].score, bot.answer_threshold):
        return Outcome.UNCERTAIN
    if parse and is_parsed and len(turn.intents) == 1 and is_narrow(parse.confidence, turn.threshold):
        return Outcome.UNCERTAIN
    return Outcome.UNDERSTOOD


def is_narrow(confidence: float, threshold: float) -> bool:
    return confidence < threshold + _NARROW * (1 - threshold)


def _follows(turn: Turn, before: Json, is_parsed: bool) -> bool:
    if not turn.intents:
        return False
    if before["doubt"]:
        return set(turn.intents) <= set(before["doubt"][1])
    if before["tasks"]:
        return set(turn.intents) <= {task["intent"] for task in before["tasks"]}
    return not is_parsed and bool(before["finished"]) and turn.intents == (before["finished"]["intent"],)
