from intents.models.actions import Endpoint, Webhook
from intents.models.changes import Change, Step
from intents.models.conversations import Conversation, Decision, KeyedRequest, Sorting, Turn
from intents.models.corpus import Intent, Reply, Slot, SlotType, Utterance
from intents.models.domains import Domain, Membership, Role
from intents.models.evaluations import AnswerSheet, Doubt, Evaluation, IntentScore
from intents.models.findings import Dismissal, Report, Reported
from intents.models.jobs import Job, Worker
from intents.models.links import Invitation, PasswordReset
from intents.models.retrieval import Correction, StoredEncoder
from intents.models.row import Row
from intents.models.sharing import Sharing
from intents.models.sources import Source, SourceIndex
from intents.models.tests import Failure, SavedConversation, SavedTurn, Trial
from intents.models.todos import Todo
from intents.models.tokens import Token
from intents.models.versions import ModelVersion

__all__ = [
    "AnswerSheet",
    "Change",
    "Conversation",
    "Correction",
    "Decision",
    "Dismissal",
    "Domain",
    "Doubt",
    "Endpoint",
    "Evaluation",
    "Failure",
    "Intent",
    "IntentScore",
    "Invitation",
    "Job",
    "KeyedRequest",
    "Membership",
    "ModelVersion",
    "PasswordReset",
    "Reply",
    "Report",
    "Reported",
    "Role",
    "Row",
    "SavedConversation",
    "SavedTurn",
    "Sharing",
    "Slot",
    "SlotType",
    "Sorting",
    "Source",
    "SourceIndex",
    "Step",
    "StoredEncoder",
    "Todo",
    "Token",
    "Trial",
    "Turn",
    "Utterance",
    "Webhook",
    "Worker",
]
