import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from intents.api import auth
from intents.models import Membership, Role, Token
from intents.services import throttling, tokens


def status(api, path="/domains"):
    return api.get(f"/api/v1{path}").status_code


def chat_status(api):
    return api.send("/domains/travel/chat", text="hello").status_code


def test_a_token_is_shown_once_and_stored_only_as_a_hash(cast, client):
    client.force_login(cast.viewer)

    secret = client.post(reverse("add-token"), {"name": "Help centre", "domain": "travel"}).json()["secret"]

    assert (tokens.find(secret).user, tokens.find(secret).domain) == (cast.viewer, cast.domain)
    page = client.get(reverse("account")).text
    assert (secret[:-4] in page + str(Token.objects.values().get()), secret[-4:] in page) == (False, True)


def test_a_request_without_a_token_is_told_how_to_send_one(db, client, fault):
    response = client.get("/api/v1/domains")

    assert (fault(response), response["WWW-Authenticate"]) == ((401, "unauthorized", None), "Bearer")


def test_a_revoked_token_stops_at_once_and_a_slip_can_be_taken_back(cast, api, client, helpdesk_version):
    client.force_login(cast.editor)

    undo = client.post(reverse("revoke-token", args=[Token.objects.get().pk])).json()["undo"]
    assert (status(api), chat_status(api)) == (401, 401)

    client.post(undo)
    assert (status(api), chat_status(api)) == (200, 200)


def test_what_an_owner_revoked_its_maker_cannot_restore(cast, api_of, client):
    limited = api_of(cast.editor, cast.domain)
    client.force_login(cast.owner)
    undo = client.post(reverse("revoke-token", args=[Token.objects.get().pk])).json()["undo"]

    client.force_login(cast.editor)

    assert (client.post(undo).status_code, chat_status(limited)) == (409, 401)


def test_an_owner_cannot_revoke_a_members_token_that_reaches_further(cast, api, client):
    client.force_login(cast.owner)

    assert client.post(reverse("revoke-token", args=[Token.objects.get().pk])).status_code == 404


def test_a_token_follows_its_users_role_membership_and_account(cast, api, helpdesk_version):
    member = Membership.objects.filter(user=cast.editor)

    member.update(role=Role.VIEWER)
    assert (api.send("/domains/travel/intents", name="x").status_code, chat_status(api)) == (403, 200)
    member.delete()
    assert (status(api, "/domains/travel"), chat_status(api)) == (404, 404)
    cast.editor.is_active = False
    cast.editor.save()
    assert (status(api), chat_status(api)) == (401, 401)


def test_the_day_of_its_last_use_costs_one_write_a_day(api, django_assert_num_queries):
    status(api)

    assert Token.objects.get().used_on is not None
    with django_assert_num_queries(2):
        status(api)


def test_the_command_prints_a_token_and_nothing_else(cast, capsys):
    call_command("token", "viewer", "--chat", "travel")

    assert tokens.find(capsys.readouterr().out.removesuffix("\n")).domain == cast.domain
    with pytest.raises(CommandError, match="no member"):
        call_command("token", "stranger", "--chat", "travel")


def test_a_runaway_token_waits_for_the_next_minute_and_others_do_not(cast, api, api_of, fault, monkeypatch):
    monkeypatch.setattr(auth, "OTHER_CALLS_A_MINUTE", 2)
    monkeypatch.setattr(throttling, "time", lambda: 6_045)
    assert [status(api), status(api)] == [200, 200]

    refused = api.get("/api/v1/domains")

    assert (fault(refused), refused["Retry-After"]) == ((429, "too-many-requests", None), "15")
    assert (status(api_of(cast.editor)), chat_status(api)) == (200, 409)
    monkeypatch.setattr(throttling, "time", lambda: 6_060)
    assert status(api) == 200


def test_a_thousand_turns_a_second_are_not_throttled(api, helpdesk_version, monkeypatch):
    monkeypatch.setattr(throttling, "time", lambda: 0)
    key = f"chat:{Token.objects.get().pk}"
    for _ in range(60_000):
        throttling.check(key, per_minute=auth.CHAT_CALLS_A_MINUTE)

    assert chat_status(api) == 200
    monkeypatch.setattr(auth, "CHAT_CALLS_A_MINUTE", 60_001)
    assert chat_status(api) == 429
