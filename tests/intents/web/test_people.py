import pytest
from django.test import Client
from django.urls import reverse

from intents.errors import Conflict
from intents.models import Membership, Role
from intents.services import people


@pytest.fixture
def owner(client, cast):
    client.force_login(cast.owner)
    return client


def roles():
    return {member.user.username: Role(member.role).name.lower() for member in Membership.objects.all()}


def about(user, name):
    return reverse(name, args=[user.memberships.get().pk])


def test_a_new_role_holds_from_the_next_request(owner, cast):
    (viewer := Client()).force_login(cast.viewer)
    adding = reverse("add-intent", args=["travel"])
    assert viewer.post(adding, {"name": "greet"}).status_code == 403

    answer = owner.post(about(cast.viewer, "save-membership"), {"value": Role.EDITOR.value}).json()

    assert answer["message"] == "viewer is now an editor."
    assert viewer.post(adding, {"name": "greet"}).status_code == 200


@pytest.mark.parametrize("value", ["", "9", "owner"])
def test_an_unknown_role_is_refused(owner, cast, value):
    response = owner.post(about(cast.viewer, "save-membership"), {"value": value})

    assert (response.status_code, roles()["viewer"]) == (400, "viewer")


def test_handing_over_makes_them_the_owner_and_you_an_editor(owner, cast):
    owner.post(about(cast.viewer, "hand-over-domain"))

    assert roles() == {"owner": "editor", "editor": "editor", "viewer": "owner"}
    assert owner.post(reverse("invite", args=["travel"]), {"role": Role.OWNER.value}).status_code == 403


def test_a_domain_always_keeps_an_owner_who_can_sign_in(owner, cast):
    cast.viewer.is_active = False
    cast.viewer.save()

    refusals = [
        owner.post(reverse("leave-domain", args=["travel"])),
        owner.post(about(cast.owner, "remove-member")),
        owner.post(about(cast.owner, "save-membership"), {"value": Role.EDITOR.value}),
        owner.post(about(cast.viewer, "hand-over-domain")),
    ]

    assert [(one.status_code, "without an owner" in one.json()["error"]) for one in refusals] == [
        (409, True)
    ] * 4
    assert roles() == {"owner": "owner", "editor": "editor", "viewer": "viewer"}


def test_of_two_owners_who_remove_each_other_at_once_one_stays(cast):
    cast.editor.memberships.update(role=Role.OWNER)
    first, second = cast.owner.memberships.get(), cast.editor.memberships.get()

    people.remove(second, by=cast.owner)
    with pytest.raises(Conflict, match="no longer an owner"):
        people.remove(first, by=cast.editor)

    assert roles() == {"owner": "owner", "viewer": "viewer"}


def test_a_removed_member_is_shut_out_until_that_is_undone(owner, cast):
    (editor := Client()).force_login(cast.editor)

    undo = owner.post(about(cast.editor, "remove-member")).json()["undo"]
    assert editor.get("/domains/travel/").status_code == 404

    assert owner.post(undo + "x").status_code == 409
    owner.post(undo)
    assert (editor.get("/domains/travel/").status_code, roles()["editor"]) == (200, "editor")


def test_a_member_may_leave(editor):
    answer = editor.post(reverse("leave-domain", args=["travel"])).json()

    assert (answer["location"], roles().keys()) == ("/", {"owner", "viewer"})


def test_only_owners_see_the_open_invitations(owner, cast):
    owner.post(reverse("invite", args=["travel"]), {"role": Role.VIEWER.value, "note": "The new hire"})
    (editor := Client()).force_login(cast.editor)

    pages = [one.get(reverse("people", args=["travel"])).text for one in (owner, editor)]

    assert ["The new hire" in page for page in pages] == [True, False]
