"""Invitation and reset links."""

from io import StringIO

import pytest
from django.contrib import auth
from django.contrib.auth.models import User
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from intents.models import Domain, Invitation, PasswordReset, Role
from intents.services import domains, invitations, tokens

NEW = "a long new password"
NEW_ACCOUNT = {"username": "newcomer", "password1": NEW, "password2": NEW}
NEW_PASSWORD = {"new_password1": NEW, "new_password2": NEW}


def browser_of(user):
    (client := Client()).force_login(user)
    return client


def invitation(cast, role=Role.EDITOR):
    return (
        browser_of(cast.owner).post(reverse("invite", args=["travel"]), {"role": role.value}).json()["secret"]
    )


def ask_for_reset(cast, user):
    url = reverse("reset-member", args=[user.memberships.get(domain=cast.domain).pk])
    return browser_of(cast.owner).post(url)


def test_an_invitation_makes_one_account_without_mail(client, cast):
    link = invitation(cast)
    assert [client.get(link).status_code, client.head(link).status_code] == [200, 200]

    assert client.post(link, NEW_ACCOUNT).url == "/domains/travel/"

    newcomer = auth.get_user(client)
    assert (newcomer.check_password(NEW), newcomer.is_superuser) == (True, False)
    assert (newcomer.memberships.get().role, mail.outbox) == (Role.EDITOR, [])
    assert Client().post(link, NEW_ACCOUNT | {"username": "second"}).status_code == 404


def test_no_links_key_is_stored(cast):
    links = [invitation(cast), ask_for_reset(cast, cast.viewer).json()["secret"]]
    stored = str([Invitation.objects.values().get(), PasswordReset.objects.values().get()])

    assert [link.split("?key=")[1] in stored for link in links] == [False, False]


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"username": "Editor"}, "Someone has that name"),
        ({"username": "two words"}, "no spaces"),
        ({"password2": "another one"}, "didn’t match"),
        ({"password1": "password1", "password2": "password1"}, "too common"),
    ],
)
def test_a_slip_is_named_and_leaves_the_invitation_unspent(client, cast, typed, problem):
    link = invitation(cast)

    assert problem in client.post(link, NEW_ACCOUNT | typed).text
    assert client.post(link, NEW_ACCOUNT).status_code == 302


def test_someone_with_an_account_joins_with_it(cast):
    browser_of(cast.stranger).post(invitation(cast, Role.VIEWER))

    assert (cast.stranger.memberships.get().role, User.objects.count()) == (Role.VIEWER, 4)


def test_an_invitation_raises_a_members_role_but_never_lowers_it(cast):
    link = invitation(cast)

    assert "still unused" in browser_of(cast.owner).post(link).text
    browser_of(cast.viewer).post(link)

    assert [user.memberships.get().role for user in (cast.owner, cast.viewer)] == [Role.OWNER, Role.EDITOR]


@pytest.mark.parametrize(
    "lapse",
    [
        lambda cast: Invitation.objects.update(expires_at=timezone.now()),
        lambda cast: invitations.withdraw(Invitation.objects.get()),
        lambda cast: cast.owner.memberships.update(role=Role.EDITOR),
        lambda cast: User.objects.filter(pk=cast.owner.pk).update(is_active=False),
        lambda cast: Domain.objects.update(deleted_at=timezone.now()),
    ],
    ids=["expired", "withdrawn", "maker no owner", "maker suspended", "domain deleted"],
)
def test_a_lapsed_invitation_says_so(client, cast, lapse):
    link = invitation(cast)
    lapse(cast)

    response = client.post(link, NEW_ACCOUNT)

    assert (response.status_code, "no longer works" in response.text, User.objects.count()) == (404, True, 4)


def test_a_reset_link_sets_a_password_once_and_ends_what_an_intruder_kept(client, cast):
    intruder = browser_of(cast.editor)
    secrets = [tokens.create(cast.editor), tokens.create(cast.editor, domain=cast.domain)]
    link = ask_for_reset(cast, cast.editor).json()["secret"]
    assert "revokes your API tokens" in client.get(link).text

    client.post(link, NEW_PASSWORD)

    assert (auth.get_user(client), auth.get_user(client).check_password(NEW)) == (cast.editor, True)
    assert (intruder.get("/").status_code, Client().get(link).status_code) == (302, 404)
    assert [tokens.find(secret) is not None for secret in secrets] == [False, True]


def test_only_the_newest_reset_link_works_and_not_for_ever(client, cast):
    older, newer = (ask_for_reset(cast, cast.editor).json()["secret"] for _ in range(2))
    assert [client.get(older).status_code, client.get(newer).status_code] == [404, 200]

    PasswordReset.objects.update(expires_at=timezone.now())

    assert client.get(newer).status_code == 404


def test_an_owner_cannot_reset_an_account_that_reaches_further(client, cast):
    made_before = ask_for_reset(cast, cast.editor).json()["secret"]
    domains.create(name="Payroll", by=cast.editor)
    User.objects.filter(pk=cast.viewer.pk).update(is_superuser=True)

    assert [ask_for_reset(cast, user).status_code for user in (cast.editor, cast.viewer)] == [403, 403]
    assert client.post(made_before, NEW_PASSWORD).status_code == 404


def test_the_command_line_resets_anybody(client, cast):
    call_command("link", "owner", "--reset", "--url", "http://testserver", stdout=(printed := StringIO()))

    client.post(printed.getvalue().strip(), NEW_PASSWORD)

    assert auth.get_user(client) == cast.owner
