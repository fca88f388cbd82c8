"""Conversations with a domain's bot. State is in the database, so any web process can serve any turn."""

import weakref
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import transaction

from engine import limits
from engine.errors import BundleError
from engine.results import Parse
from intents.access import Visitor
from intents.errors import Conflict, Refused
from intents.models import Conversation, Domain, ModelVersion, Turn
from intents.models.fields import storable
from intents.services import files, indexes

if TYPE_CHECKING:
    from engine.bot import Bot
    from engine.bundle import Bundle
    from engine.retrieval import Index

CACHED_BUNDLES = CACHED_INDEXES = 8


def start(
    domain: Domain, *, by: Visitor, channel: Conversation.Channel = Conversation.Channel.TEST
) -> Conversation:
    return Conversation.objects.create(domain=domain, by_id=by.pk, channel=channel)


def say(conversation: Conversation, *, text: str, version: ModelVersion | None) -> Turn:
    """Without a version, only the documents answer. An unsaved conversation is saved with its first turn."""
    text, domain = clean(text), conversation.domain
    index = _index_of(domain)
    if version is None and index is None:
        raise Conflict("The bot cannot answer yet. Train it, or add a document.", "not-trained")
    turn = _bot(domain, version, index).respond(conversation.state, text)
    answer = asdict(replace(turn, state={}, parse=None)) | {"parse": turn.parse and turn.parse.to_json()}
    del answer["state"]

    with transaction.atomic():
        unchanged = Conversation.objects.filter(pk=conversation.pk, length=conversation.length)
        conversation.state, conversation.length = turn.state, conversation.length + 1
        if conversation._state.adding:
            conversation.save(force_insert=True)
        elif not unchanged.update(state=conversation.state, length=conversation.length):
            raise Conflict("Another message of this conversation came first. Send this one again.", "busy")
        number = version.number if version else None
        return Turn.objects.create(conversation=conversation, text=text, version_number=number, answer=answer)


def parse(version: ModelVersion, *, text: str) -> Parse:
    return _bot(version.domain, version, None).parse(clean(text))


def clean(text: str) -> str:
    if not text.strip():
        raise Refused("The text is empty. Send a word or more.", field="text")
    if len(text) > limits.MESSAGE_CHARACTERS:
        message = f"The text has {len(text):,} characters, over the limit of {limits.MESSAGE_CHARACTERS:,}."
        raise Refused(f"{message} Shorten it.", "too-long", field="text")
    return storable(text)


def _bot(domain: Domain, version: ModelVersion | None, index: "Index | None") -> "Bot":
    from engine.bot import Bot

    bundle = _bundle(version.bundle.name) if version else None
    return Bot(bundle, index=index, behaviour=domain.behaviour, workspaces=settings.DATA / "workspaces")


def _index_of(domain: Domain) -> "Index | None":
    archive = indexes.archive_of(domain)
    try:
        return _index(archive) if archive else None
    except BundleError as error:
        if archive != indexes.archive_of(domain):  # a worker replaced it just now
            return _index_of(domain)
        indexes.repair(domain, archive)
        message = "The index of the documents is damaged, and is being rebuilt. Try again in a moment."
        raise BundleError(message, "index-damaged") from error


@lru_cache(CACHED_BUNDLES)
def _bundle(archive: str) -> "Bundle":
    from engine.bundle import Bundle

    with ExitStack() as stack:
        bundle = Bundle.load(stack.enter_context(files.unpacked(archive)))
        weakref.finalize(bundle, stack.pop_all().close)  # it reads each part when that is first used
        return bundle


@lru_cache(CACHED_INDEXES)
def _index(archive: str) -> "Index":
    from engine.retrieval import Index

    with files.unpacked(archive) as folder:
        return Index.load(folder)
