from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client
from django.urls import reverse

from intents.services import accounts

SIGNED_IN, ASKED_AGAIN, LOCKED_OUT = 302, 200, 429


@pytest.fixture
def sign_in(cast):
    def sign_in(name="editor", password=cast.password, **meta):
        return Client().post(reverse("sign-in"), {"username": name, "password": password}, **meta).status_code

    return sign_in


@pytest.fixture
def locked_out(sign_in):
    assert [sign_in(password="wrong") for _ in range(10)] == [ASKED_AGAIN] * 9 + [LOCKED_OUT]


def test_ten_wrong_passwords_shut_out_the_right_one_for_a_quarter_of_an_hour(sign_in, locked_out):
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    wait(14)
    assert sign_in() == LOCKED_OUT
    wait(2)
    assert sign_in() == SIGNED_IN


def test_nobody_can_lock_out_a_colleague_or_someone_elsewhere(sign_in, locked_out):
    assert [sign_in("viewer"), sign_in(REMOTE_ADDR="192.0.2.7")] == [SIGNED_IN, SIGNED_IN]


def test_signing_in_forgives_earlier_slips(sign_in):
    for _ in range(2):
        assert {sign_in(password="wrong") for _ in range(9)} == {ASKED_AGAIN}
        assert sign_in() == SIGNED_IN


def test_a_reset_link_ends_the_wait(cast, sign_in, locked_out):
    accounts.finish_reset(
        accounts.find_reset(accounts.start_reset(cast.editor, by=cast.owner)), password="new"
    )

    assert sign_in(password="new") == SIGNED_IN


def test_a_claimed_address_does_not_get_round_it(sign_in, locked_out):
    assert sign_in(HTTP_X_FORWARDED_FOR="192.0.2.7") == LOCKED_OUT


def test_behind_a_proxy_the_address_that_it_added_counts(sign_in, settings):
    settings.SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    for number in range(10):
        sign_in(password="wrong", HTTP_X_FORWARDED_FOR=f"192.0.2.{number}, 2001:db8::{number}")

    assert sign_in(HTTP_X_FORWARDED_FOR="2001:db8::ffff") == LOCKED_OUT
    assert sign_in(HTTP_X_FORWARDED_FOR="2001:db8:1::1") == SIGNED_IN
