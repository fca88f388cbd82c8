"""Every address of the studio, and the least that a caller must be to use it. One line covers a new one.

`row` is what the address's id names: a model, or a query for one row of the furnished studio.
"""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from django.contrib.auth.models import User

from intents.models import (
    Change,
    Conversation,
    Correction,
    Doubt,
    Intent,
    Invitation,
    Job,
    Membership,
    ModelVersion,
    Reply,
    SavedConversation,
    SavedTurn,
    Slot,
    SlotType,
    Source,
    Todo,
    Token,
    Turn,
    Utterance,
    Webhook,
)

Who = IntEnum("Who", "ANYONE SIGNED_IN VIEWER EDITOR OWNER ADMINISTRATOR")
ANYONE, SIGNED_IN, VIEWER, EDITOR, OWNER, ADMINISTRATOR = Who


@dataclass
class Route:
    least: Who
    row: Any = None
    send: dict = field(default_factory=dict)  # what it needs before it can tell who may
    hidden: bool = False  # a member whose role is too low gets 404 as well
    chats: bool = False  # a token that only chats will do


class Page(Route):
    method = "GET"


class Write(Route):
    method = "POST"


class Call(Route):
    """Of the API, whose description knows the method."""


PREVIEW, IMPORT = (Job.objects.filter(kind=kind) for kind in ("preview", "import"))
MEMBER = Membership.objects.filter(user__username="member")
ACCOUNT = User.objects.filter(username="member")
CHAT_TOKEN = Token.objects.filter(user__username="member")
OWN_CONVERSATION = "the caller's own"
A_PASSAGE = {"source": Source}
A_FILE = {"file": b"text,intent\nhi,greet\n"}

PAGES = {
    "healthz": Page(ANYONE),
    "api-reference": Page(ANYONE),
    "api:openapi-json": Page(ANYONE),
    "sign-in": Page(ANYONE),
    "sign-in-link": Page(ANYONE),
    "sign-out": Write(ANYONE),
    "join": Page(ANYONE),
    "reset-password": Page(ANYONE),
    "site-chat": Page(ANYONE),
    "site-frame": Page(ANYONE),
    "site-widget": Page(ANYONE),
    "site-say": Write(ANYONE, send={"text": "hello"}),
    "site-rate": Write(ANYONE, send={"thumb": 1}),
    # Accounts
    "domains": Page(SIGNED_IN),
    "new-domain": Page(SIGNED_IN),
    "add-domain": Write(SIGNED_IN),
    "import-new": Write(SIGNED_IN),
    "account": Page(SIGNED_IN),
    "set-password": Write(SIGNED_IN),
    "add-token": Write(SIGNED_IN),
    "revoke-token": Write(OWNER, CHAT_TOKEN, hidden=True),
    "restore-token": Write(OWNER, CHAT_TOKEN, hidden=True),
    "status": Page(ADMINISTRATOR),
    "accounts": Page(ADMINISTRATOR),
    "reset-account": Write(ADMINISTRATOR, ACCOUNT),
    "suspend-account": Write(ADMINISTRATOR, ACCOUNT),
    "reinstate-account": Write(ADMINISTRATOR, ACCOUNT),
    # People and sharing
    "people": Page(VIEWER),
    "leave-domain": Write(VIEWER),
    "invite": Write(OWNER),
    "withdraw-invitation": Write(OWNER, Invitation),
    "save-membership": Write(OWNER, MEMBER),
    "hand-over-domain": Write(OWNER, MEMBER),
    "remove-member": Write(OWNER, MEMBER),
    "reset-member": Write(OWNER, MEMBER),
    "readmit-member": Write(OWNER),
    "delete-domain": Write(OWNER),
    "restore-domain": Write(OWNER, hidden=True),
    "sharing": Page(VIEWER),
    "save-sharing": Write(OWNER),
    "renew-sharing": Write(OWNER),
    # The editor
    "intents": Page(VIEWER),
    "intent": Page(VIEWER, Intent),
    "out-of-scope": Page(VIEWER),
    "jump": Page(VIEWER),
    "add-intent": Write(EDITOR),
    "save-intent": Write(EDITOR, Intent),
    "delete-intent": Write(EDITOR, Intent),
    "add-utterance": Write(EDITOR, Intent),
    "add-out-of-scope": Write(EDITOR),
    "save-utterance": Write(EDITOR, Utterance),
    "tag-utterance": Write(EDITOR, Utterance),
    "delete-utterance": Write(EDITOR, Utterance),
    "add-slot": Write(EDITOR, Intent),
    "save-slot": Write(EDITOR, Slot),
    "delete-slot": Write(EDITOR, Slot),
    "add-reply": Write(EDITOR, Intent),
    "save-reply": Write(EDITOR, Reply),
    "delete-reply": Write(EDITOR, Reply),
    "utterance-hints": Write(EDITOR, Intent),
    "reply-hints": Write(EDITOR, Intent),
    "out-of-scope-hints": Write(EDITOR),
    # Checks, organising and history
    "checks": Page(VIEWER),
    "checks-count": Page(VIEWER),
    "fix-finding": Write(EDITOR),
    "dismiss-finding": Write(EDITOR),
    "restore-finding": Write(EDITOR),
    "search": Page(VIEWER),
    "intent-names": Page(VIEWER),
    "replace": Page(EDITOR),
    "replace-all": Write(EDITOR),
    "bulk": Write(EDITOR),
    "reorganise-intent": Page(EDITOR, Intent),
    "merge-intent": Write(EDITOR, Intent),
    "split-intent": Write(EDITOR, Intent),
    "duplicate-intent": Write(EDITOR, Intent),
    "history": Page(VIEWER),
    "undo": Write(EDITOR, Change.objects.filter(role=2)),
    # Conversing
    "chat": Page(VIEWER),
    "say": Write(VIEWER, send={"text": "hello"}),
    "rate-turn": Write(VIEWER, Turn),
    "why": Page(VIEWER, Turn),
    "learn-turn": Write(EDITOR, Turn),
    "correct-turn": Write(EDITOR, Turn, A_PASSAGE),
    "corrections": Page(VIEWER),
    "delete-correction": Write(EDITOR, Correction),
    "slot-types": Page(VIEWER),
    "slot-type": Page(VIEWER, SlotType),
    "add-slot-type": Write(EDITOR),
    "save-slottype": Write(EDITOR, SlotType),
    "delete-slot-type": Write(EDITOR, SlotType),
    "add-value": Write(EDITOR, SlotType),
    "save-value": Write(EDITOR, SlotType),
    "delete-value": Write(EDITOR, SlotType),
    "settings": Page(VIEWER),
    "phrases": Page(VIEWER),
    "save-domain": Write(EDITOR),
    "retrain": Write(EDITOR),
    "fetch-encoder": Write(EDITOR),
    "actions": Page(VIEWER),
    "add-webhook": Write(EDITOR),
    "save-webhook": Write(EDITOR, Webhook),
    "renew-webhook": Write(EDITOR, Webhook),
    "test-webhook": Write(EDITOR, Webhook),
    "delete-webhook": Write(EDITOR, Webhook),
    # Documents
    "sources": Page(VIEWER),
    "source": Page(VIEWER, Source),
    "source-original": Page(VIEWER, Source),
    "add-source-files": Write(EDITOR),
    "add-source-text": Write(EDITOR),
    "add-source-url": Write(EDITOR),
    "refresh-pages": Write(EDITOR),
    "save-source": Write(EDITOR, Source),
    "refresh-source": Write(EDITOR, Source),
    "uncorrect-source": Write(EDITOR, Source),
    "drop-set-aside": Write(EDITOR, Source),
    "draft-intents": Write(EDITOR, Source),
    "delete-source": Write(EDITOR, Source),
    # Import and export
    "transfer": Page(VIEWER),
    "export": Page(VIEWER),
    "receipt": Page(VIEWER, IMPORT),
    "import": Write(EDITOR),
    "choose-column": Write(EDITOR, PREVIEW),
    "accept-preview": Write(EDITOR, PREVIEW),
    "discard-preview": Write(EDITOR, PREVIEW),
    "todos": Page(VIEWER),
    "save-todo": Write(EDITOR, Todo),
    # Jobs, versions and tests
    "job": Page(VIEWER, IMPORT),
    "cancel-job": Write(EDITOR, Job),
    "train": Write(EDITOR),
    "versions": Page(VIEWER),
    "version": Page(VIEWER),
    "version-diff": Page(VIEWER),
    "version-bundle": Page(VIEWER),
    "publish": Write(EDITOR, ModelVersion),
    "roll-back": Write(EDITOR, ModelVersion),
    "restore-version": Write(EDITOR, ModelVersion),
    "tests": Page(VIEWER),
    "test": Page(VIEWER, SavedConversation),
    "run-tests": Write(EDITOR),
    "add-test": Write(EDITOR),
    "add-test-utterances": Write(EDITOR),
    "expect-intent": Write(EDITOR, Utterance),
    "keep-conversation": Write(EDITOR, Conversation),
    "keep-passage": Write(EDITOR, Turn, A_PASSAGE),
    "save-savedconversation": Write(EDITOR, SavedConversation),
    "delete-test": Write(EDITOR, SavedConversation),
    "add-savedturn": Write(EDITOR, SavedConversation),
    "save-savedturn": Write(EDITOR, SavedTurn),
    "accept-savedturn": Write(EDITOR, SavedTurn),
    "delete-savedturn": Write(EDITOR, SavedTurn),
    # Evaluation
    "evaluation": Page(VIEWER),
    "intent-scores": Page(VIEWER, Intent),
    "confusion": Page(VIEWER, Intent),
    "insights": Page(VIEWER),
    "compare-models": Page(VIEWER),
    "evaluate": Write(EDITOR),
    "set-threshold": Write(EDITOR),
    "move-doubt": Write(EDITOR, Doubt),
    "keep-doubt": Write(EDITOR, Doubt),
    "delete-doubt": Write(EDITOR, Doubt),
    # The inbox
    "inbox": Page(VIEWER),
    "decide": Write(EDITOR),
    "conversations": Page(VIEWER),
    "conversation": Page(VIEWER, Conversation),
    "erase-conversation": Write(EDITOR, Conversation),
    "close-conversation": Write(EDITOR, Conversation),
    "reopen-conversation": Write(EDITOR, Conversation),
    "dashboard": Page(VIEWER),
    "inbox-settings": Page(VIEWER),
    "save-inbox-settings": Write(OWNER),
}

CALLS = {
    "say": Call(VIEWER, send={"text": "hello"}, chats=True),
    "parse": Call(VIEWER, send={"text": "hello"}, chats=True),
    "rate": Call(VIEWER, OWN_CONVERSATION, {"thumb": 1}, chats=True),
    "erase": Call(VIEWER, OWN_CONVERSATION, chats=True),
    "rasa_say": Call(VIEWER, send={"message": "hello"}, chats=True),
    "rasa_parse": Call(VIEWER, send={"text": "hello"}, chats=True),
    "list_domains": Call(SIGNED_IN),
    "create_domain": Call(SIGNED_IN, send={"name": "New"}),
    "get_domain": Call(VIEWER),
    "delete_domain": Call(OWNER),
    "list_intents": Call(VIEWER),
    "get_intent": Call(VIEWER, Intent),
    "add_intent": Call(EDITOR, send={"name": "new"}),
    "change_intent": Call(EDITOR, Intent),
    "delete_intent": Call(EDITOR, Intent),
    "add_slot": Call(EDITOR, Intent, {"name": "new"}),
    "change_slot": Call(EDITOR, Slot),
    "delete_slot": Call(EDITOR, Slot),
    "list_utterances": Call(VIEWER, Intent),
    "list_examples": Call(VIEWER),
    "get_utterance": Call(VIEWER, Utterance),
    "add_utterance": Call(EDITOR, Intent, {"text": "new"}),
    "add_example": Call(EDITOR, send={"text": "new"}),
    "change_utterance": Call(EDITOR, Utterance),
    "delete_utterance": Call(EDITOR, Utterance),
    "list_replies": Call(VIEWER, Intent),
    "get_reply": Call(VIEWER, Reply),
    "add_reply": Call(EDITOR, Intent, {"text": "New."}),
    "change_reply": Call(EDITOR, Reply),
    "delete_reply": Call(EDITOR, Reply),
    "list_sources": Call(VIEWER),
    "add_source": Call(EDITOR, send=A_FILE),
    "delete_source": Call(EDITOR, Source),
    "export_corpus": Call(VIEWER),
    "import_corpus": Call(EDITOR, send=A_FILE),
    "list_versions": Call(VIEWER),
    "get_version": Call(VIEWER),
    "train": Call(EDITOR),
    "publish": Call(EDITOR, send={"version": 1}),
    "roll_back": Call(EDITOR),
    "get_job": Call(VIEWER, Job),
    "cancel_job": Call(EDITOR, Job),
}
