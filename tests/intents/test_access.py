import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.http import Http404

from intents import access
from intents.models import Conversation, Intent, Role, Slot
from intents.services import changes, domains


def test_a_member_gets_the_domain_with_their_own_role(cast):
    roles = [access.get_domain(user, "travel").role for user in (cast.owner, cast.editor, cast.viewer)]

    assert roles == [Role.OWNER, Role.EDITOR, Role.VIEWER]


def test_strangers_and_visitors_find_nothing(cast):
    for user in (cast.stranger, AnonymousUser()):
        assert list(access.domains(user)) == []
        with pytest.raises(Http404):
            access.get_domain(user, "travel")
        with pytest.raises(Http404):
            access.get(user, Slot, cast.intent.slots.first().pk)


def test_a_viewer_reads_a_row_in_one_query_but_cannot_ask_to_edit_it(cast, django_assert_num_queries):
    slot = cast.intent.slots.first()

    with django_assert_num_queries(1):
        assert access.get(cast.viewer, Slot, slot.pk).domain.can_edit is False
    with pytest.raises(PermissionDenied, match="editor"):
        access.get(cast.viewer, Slot, slot.pk, need=Role.EDITOR)


@pytest.mark.parametrize(("model", "pk"), [(Intent, "x"), (Intent, 10**30), (Conversation, "not-a-uuid")])
def test_an_impossible_id_is_not_found(cast, model, pk):
    with pytest.raises(Http404):
        access.get(cast.owner, model, pk)


def test_a_deleted_domain_is_hidden_until_its_owner_undoes_that(cast):
    change = domains.delete(cast.domain, by=cast.owner)

    with pytest.raises(Http404):
        access.get(cast.owner, Intent, cast.intent.pk)
    with pytest.raises(PermissionDenied):
        access.get_change(cast.editor, change.pk)
    undo = changes.undo(access.get_change(cast.owner, change.pk), by=cast.owner)

    assert [domain.slug for domain in access.domains(cast.viewer)] == ["travel"]
    with pytest.raises(PermissionDenied):
        access.get_change(cast.editor, undo.pk)  # undoing the undo would delete it again
