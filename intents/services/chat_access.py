"""All that a chat call must know before its turn, in one query, so that nothing is cached or out of date."""

from dataclasses import dataclass
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS

from intents import statements
from intents.models import Conversation, Domain, ModelVersion
from intents.services import keys, tokens

_GRANT = f"""
    SELECT t.id, t.user_id, t.domain_id, t.used_on, m.role, v.id, v.number, v.bundle,
        {statements.columns(Domain, "d")}
    FROM intents_token t
    JOIN auth_user u ON u.id = t.user_id AND u.is_active
    JOIN intents_domain d ON d.slug = %s AND d.deleted_at IS NULL AND d.id = COALESCE(t.domain_id, d.id)
    JOIN intents_membership m ON m.domain_id = d.id AND m.user_id = t.user_id
    LEFT JOIN intents_modelversion v ON v.domain_id = d.id AND v.live
    WHERE t.digest = %s AND t.revoked_at IS NULL
"""
_CONVERSATION = f"""
    SELECT {statements.columns(Conversation, "c")} FROM intents_conversation c
    WHERE id = %s AND domain_id = %s
"""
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
        if not (stored := statements.fetch(_CONVERSATION, id.hex, self.domain.pk)):
            return None
        found = statements.load(Conversation, stored)
        found.domain = self.domain
        return found


def find(secret: str, slug: str) -> Grant | None:
    is_slug = slug.isascii() and slug.isprintable()
    if not (is_slug and (stored := statements.fetch(_GRANT, slug, keys.digest(secret)))):
        return None
    token_id, user_id, limited_to, used_on, role, version_id, number, bundle, *rest = stored
    tokens.note_use(token_id, used_on)
    domain, version = statements.load(Domain, rest), None
    domain.role = role
    if version_id:
        version = ModelVersion.from_db(
            DEFAULT_DB_ALIAS, _VERSION_FIELDS, [version_id, domain.pk, number, bundle]
        )
        version.domain = domain
    return Grant(token_id, user_id, limited_to is not None, domain, version)
