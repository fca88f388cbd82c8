import pytest
from django.test import Client

from intents.services import tokens


class Api(Client):
    def __init__(self, user):
        super().__init__(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {tokens.create(user)}"})

    def send(self, path, **body):
        return self.post(f"/api/v1{path}", body, content_type="application/json")


@pytest.fixture
def api_of():
    return Api


@pytest.fixture
def api(cast):
    return Api(cast.editor)
