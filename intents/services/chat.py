"""Conversations with a domain's bot. State is in the database, so any web process can serve any turn."""

from dataclasses import asdict, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from django.conf import settings
from django.utils import timezone

from engine import limits
from engine.results import Parse
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Conversation, Domain, ModelVersion, Turn
from intents.models.fields import storable
from intents.services import files, indexes, turns
from intents.services.acting import Actions

if TYPE_CHECKING:
    from engine.bot import Bot
    from engine.bundle import Bundle

CACHED_BUNDLES = 8


def start(
    domain: Domain, *, by: Visitor, channel: Conversation.Channel = Conversation.Channel.TEST
) -> Conversation:
    """It is saved with its first turn."""
    return Conversation(domain=domain, by_id=by.pk, channel=channel)


def say(conversation: Conversation, *, text: str, version: ModelVersion | None, key: str = "") -> Turn:
    """Without a version, only the documents answer. A request with an earlier one's `key` gets its turn."""
    text, domain = clean(text), conversation.domain
    claim = turns.Claim(conversation, text, key)
    if earlier := claim.earlier_turn():
        return earlier
    index, actions = indexes.load(domain), Actions(domain)
    if version is None and index is None:
        raise Conflict("The bot cannot answer yet. Train it, or add a document.", "not-trained")
    speaker = bot(domain, version, index=index, actions=actions.by_name)
    try:
        with claim.held():
            said = speaker.respond(conversation.state, text)
            answer = asdict(replace(said, state={}, parse=None))
            del answer["state"]
            handed_over_at = conversation.handed_over_at or (timezone.now() if actions.handed_over else None)
            answer |= {"parse": said.parse and said.parse.to_json(), "handed_over": bool(handed_over_at)}
            number = version.number if version else None
            turn = Turn(conversation=conversation, text=text, version_number=number, answer=answer)
            claim.finish(turn, state=said.state, handed_over_at=handed_over_at)
    except turns.Repeated:
        return say(conversation, text=text, version=version, key=key)
    return turn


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
    from engine.bot import Bot

    bundle = _bundle(version.bundle.name) if version else None
    return Bot(bundle, behaviour=domain.behaviour, workspaces=settings.DATA / "workspaces", **options)


@lru_cache(CACHED_BUNDLES)
def _bundle(archive: str) -> "Bundle":
    from engine.bundle import Bundle

    return files.opened(archive, Bundle.load)
