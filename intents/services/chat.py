"""Conversations with a domain's bot. State is in the database, so any web process can serve any turn."""

from dataclasses import fields
from typing import TYPE_CHECKING, Any
from zoneinfo import ZoneInfo

from django.db import transaction

from engine import limits, results
from engine.results import Json, Parse
from engine.triage import outcomes
from engine.triage.outcomes import Outcome
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Conversation, Domain, ModelVersion, Turn
from intents.models.fields import storable
from intents.selectors.actions import HAND_OVER
from intents.services import bundles, retention, turns

if TYPE_CHECKING:
    from engine.bot import Bot
    from intents.services.speaker import Speaker

_MISSED = (Outcome.DECLINED, Outcome.UNCERTAIN)
_ANSWER_FIELDS = [field.name for field in fields(results.Turn) if field.name != "state"]


def start(
    domain: Domain,
    *,
    by: Visitor | None = None,
    channel: Conversation.Channel = Conversation.Channel.TEST,
    owner_key: str = "",
) -> Conversation:
    """It is saved with its first turn."""
    by_id = by.pk if by else None
    return Conversation(
        domain=domain, by_id=by_id, channel=channel, owner_key=owner_key, logged=domain.keep_logs
    )


def say(
    conversation: Conversation,
    *,
    text: str,
    version: ModelVersion | None,
    key: str = "",
    payloads: bool = False,
) -> Turn:
    """Without a version, only the documents answer. A request with an earlier one's `key` gets its turn."""
    from intents.services.speaker import Speaker

    text = clean(text)
    claim = turns.Claim(conversation, text, key)
    if earlier := claim.earlier_turn():
        return earlier
    speaker = Speaker(
        conversation.domain,
        bundles.load(version) if version else None,
        workspaces=retention.workspace(conversation.pk),
        before_acting=claim.take,
    )
    try:
        with claim.released_on_failure():
            said = speaker.respond(conversation.state, text, payloads=payloads)
            turn = Turn(conversation=conversation, domain_id=conversation.domain_id, text=text)
            turn.version_number = version.number if version else None
            claim.finish(turn, **_fill_in(turn, said, speaker))
    except turns.Repeated:
        return say(conversation, text=text, version=version, key=key, payloads=payloads)
    return turn


def rate(turn: Turn, thumb: int) -> None:
    """1 is up, -1 down and 0 neither. A thumb down on a follow-up sends its request to the inbox."""
    if thumb not in (1, -1, 0):
        raise Refused("A thumb is 1 for up, -1 for down, or 0 to take it back.", field="thumb")
    turn.thumb = thumb
    all_turns = Turn.objects.filter(conversation=turn.conversation_id)
    requests = all_turns.exclude(outcome=Outcome.FOLLOW_UP)
    with transaction.atomic():
        logged = (
            Conversation.objects.select_for_update().filter(pk=turn.conversation_id, logged=True).exists()
        )
        all_turns.filter(pk=turn.pk).update(thumb=thumb)
        if logged and (request := requests.filter(pk__lte=turn.pk).only("outcome").last()):
            exchange = all_turns.filter(pk__gte=request.pk)
            if following := requests.filter(pk__gt=request.pk).only("pk").first():
                exchange = exchange.filter(pk__lt=following.pk)
            disliked = exchange.filter(thumb=-1).exists()
            flagged = disliked or request.outcome in _MISSED
            all_turns.filter(pk=request.pk).update(disliked=disliked, flagged=flagged)


def set_wants_person(conversation: Conversation, wanted: bool) -> None:
    """Whether it is listed first, as a hand-over that nobody has seen to."""
    Conversation.objects.filter(pk=conversation.pk).update(wants_person=wanted)


def erase(conversation: Conversation) -> None:
    """For good: its turns, the bot's memory of it and its files. Utterances made from it stay."""
    retention.erase(Conversation.objects.filter(pk=conversation.pk))
    transaction.on_commit(retention.empty_journal, robust=True)


def parse(version: ModelVersion, *, text: str) -> Parse:
    return bot(version.domain, version).parse(clean(text))


def clean(text: str) -> str:
    if not text.strip():
        raise Refused("The text is empty. Send a word or more.", field="text")
    if len(text) > limits.MESSAGE_CHARACTERS:
        message = f"The text has {len(text):,} characters, over the limit of {limits.MESSAGE_CHARACTERS:,}."
        raise Refused(f"{message} Shorten it.", "too-long", field="text")
    return storable(text)


def bot(domain: Domain, version: ModelVersion | None, **options: Any) -> "Bot":
    """For work outside a conversation. Its file actions write to a temporary folder."""
    from engine.bot import Bot

    return Bot(bundles.load(version) if version else None, behaviour=domain.behaviour, **options)


def _fill_in(turn: Turn, said: results.Turn, speaker: "Speaker") -> Json:
    """Completes the turn, and returns what it changes in its conversation."""
    conversation = turn.conversation
    domain = conversation.domain
    changed: Json = {"state": said.state, "last_at": turn.at}
    if speaker.handed_over and not conversation.handed_over_at:
        changed["handed_over_at"] = turn.at
    if speaker.handed_over or _tried_to_hand_over(said, speaker):
        changed["wants_person"] = True
    turn.answer = {name: getattr(said, name) for name in _ANSWER_FIELDS} | {
        "passages": [passage.to_json() for passage in said.passages],
        "parse": said.parse and said.parse.to_json(),
        "handed_over": bool(conversation.handed_over_at or speaker.handed_over),
    }
    turn.outcome = outcomes.of(said, conversation.state, speaker).value
    turn.intent = said.intent or ""
    if conversation.logged and domain.keep_logs:
        turn.flagged = turn.outcome in _MISSED
        if conversation.channel != Conversation.Channel.TEST:
            turn.counted_on = turn.at.astimezone(ZoneInfo(domain.time_zone)).date()
    elif conversation.logged:
        changed["logged"] = False
    return changed


def _tried_to_hand_over(said: results.Turn, speaker: "Speaker") -> bool:
    return said.kind == "action" and any(
        speaker.knowledge.intents[name].action == HAND_OVER for name in said.intents
    )
