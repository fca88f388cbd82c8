"""Your own account, and the administrator's page of all."""

import pytest
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from sesame.utils import get_query_string

from intents.models import Role
from intents.services import throttling, tokens

NEW = "a long new password"


@pytest.fixture
def administrator(cast):
    (client := Client()).force_login(User.objects.create_superuser("admin"))
    return client


def set_password(client, old="", new=NEW):
    return client.post(
        reverse("set-password"), {"old_password": old, "new_password1": new, "new_password2": new}
    )


def test_a_new_password_signs_other_browsers_out(editor, cast):
    (other := Client()).force_login(cast.editor)

    set_password(editor, cast.password)

    assert User.objects.get(username="editor").check_password(NEW)
    assert [editor.get("/").status_code, other.get("/").status_code] == [200, 302]


def test_a_change_needs_the_current_password_and_a_sound_new_one(editor, cast):
    assert set_password(editor, "wrong").json()["error"] == "That is not your current password."
    assert "too short" in set_password(editor, cast.password, new="k3#z").json()["error"]
    assert User.objects.get(username="editor").check_password(cast.password)


def test_the_current_password_cannot_be_guessed_at_speed(editor, monkeypatch):
    monkeypatch.setattr(throttling, "time", lambda: 0)

    assert [set_password(editor, "wrong").status_code for _ in range(11)] == [400] * 10 + [429]


def test_the_first_administrator_sets_a_password_without_an_old_one(administrator):
    assert "You have none yet" in administrator.get(reverse("account")).text

    set_password(administrator)

    assert User.objects.get(username="admin").check_password(NEW)


def test_a_suspended_account_has_no_way_in_until_it_is_reinstated(administrator, editor, cast):
    secret, link = tokens.create(cast.editor), reverse("sign-in-link") + get_query_string(cast.editor)

    def ways_in():
        typed = {"username": "editor", "password": cast.password}
        return [
            editor.get("/").status_code == 200,
            tokens.find(secret) is not None,
            Client().get(link).status_code == 302,
            Client().post(reverse("sign-in"), typed).status_code == 302,
        ]

    undo = administrator.post(reverse("suspend-account", args=[cast.editor.pk])).json()["undo"]
    assert ways_in() == [False] * 4

    administrator.post(undo)
    assert ways_in() == [True] * 4


def test_the_administrator_inherits_a_domain_whose_only_owner_is_suspended(administrator, cast):
    answer = administrator.post(reverse("suspend-account", args=[cast.owner.pk])).json()

    assert "You now own Travel" in answer["message"]
    assert cast.domain.memberships.get(user__username="admin").role == Role.OWNER


def test_an_administrator_cannot_be_suspended(administrator):
    response = administrator.post(reverse("suspend-account", args=[User.objects.get(username="admin").pk]))

    assert (response.status_code, administrator.get("/").status_code) == (400, 200)


def test_the_administrator_resets_any_password(administrator, client, cast):
    link = administrator.post(reverse("reset-account", args=[cast.owner.pk])).json()["secret"]

    client.post(link, {"new_password1": NEW, "new_password2": NEW})

    assert User.objects.get(username="owner").check_password(NEW)
