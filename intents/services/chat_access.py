"""All that a chat call must know before its turn, in one query, so that nothing is cached or out of date."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS

from intents.models import Conversation, Domain, ModelVersion
from intents.services import keys, tokens

# Written out, because building this join with the ORM takes longer than the bot's own turn.
_QUERY = """
    SELECT d.*, m.role, t.id AS token_id, t.user_id, t.domain_id AS token_domain_id, t.used_on,
        v.id AS live_id, v.number AS live_number, v.bundle AS live_bundle
    FROM intents_token t
    JOIN auth_user u ON u.id = t.user_id AND u.is_active
    JOIN intents_domain d ON d.slug = %s AND d.deleted_at IS NULL AND d.id = COALESCE(t.domain_id, d.id)
    JOIN intents_membership m ON m.domain_id = d.id AND m.user_id = t.user_id
    LEFT JOIN intents_modelversion v ON v.domain_id = d.id AND v.live
    WHERE t.digest = %s AND t.revoked_at IS NULL
"""
_CONVERSATION = "SELECT * FROM intents_conversation WHERE id = %s AND domain_id = %s"
_VERSION_FIELDS = ["id", "domain_id", "number", "bundle"]  # the others load if they are asked for


@dataclass(frozen=True)
class Grant:
    """A token's leave to chat with a domain."""

    token_id: int
    user_id: int
    chat_only: bool
    domain: Domain
    version: ModelVersion | None  # the live one

    @property
    def owner_key(self) -> str:
        return f"token:{self.token_id}"

    def conversation(self, id: UUID) -> Conversation | None:
        """Of this domain, whoever started it."""
        for found in Conversation.objects.raw(_CONVERSATION, [id.hex, self.domain.pk]):
            found.domain = self.domain
            return found
        return None


def find(secret: str, slug: str) -> Grant | None:
    if not (slug.isascii() and slug.isprintable()):
        return None
    row: Any = next(iter(Domain.objects.raw(_QUERY, [slug, keys.digest(secret)])), None)
    if row is None:
        return None
    tokens.note_use(row.token_id, row.used_on)
    version = None
    if row.live_id:
        values = [row.live_id, row.pk, row.live_number, row.live_bundle]
        version = ModelVersion.from_db(DEFAULT_DB_ALIAS, _VERSION_FIELDS, values)
        version.domain = row
    return Grant(row.token_id, row.user_id, row.token_domain_id is not None, row, version)
