from intents.models.changes import Change, Step
from intents.models.conversations import Conversation, Turn
from intents.models.corpus import Intent, Reply, Slot, SlotType, Utterance
from intents.models.domains import Domain, Membership, Role
from intents.models.jobs import Job
from intents.models.row import Row
from intents.models.sources import Source, SourceIndex
from intents.models.tokens import Token
from intents.models.versions import ModelVersion

__all__ = [
    "Change",
    "Conversation",
    "Domain",
    "Intent",
    "Job",
    "Membership",
    "ModelVersion",
    "Reply",
    "Role",
    "Row",
    "Slot",
    "SlotType",
    "Source",
    "SourceIndex",
    "Step",
    "Token",
    "Turn",
    "Utterance",
]
