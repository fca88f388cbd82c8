import pytest
from django.test import Client

from intents.services import tokens


class Api(Client):
    """With a `domain`, its token only chats."""

    def __init__(self, user, domain=None):
        self.token = tokens.create(user, domain=domain)
        super().__init__(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def send(self, path, **body):
        return self.post(f"/api/v1{path}", body, content_type="application/json")

    def change(self, path, **body):
        return self.patch(f"/api/v1{path}", body, content_type="application/json")

    def read(self, path):
        return self.get(f"/api/v1{path}").json()


@pytest.fixture
def api_of():
    return Api


@pytest.fixture
def api(cast):
    return Api(cast.editor)


@pytest.fixture
def fault():
    """A failure's status, code and field."""

    def fault(response):
        error = response.json()["error"]
        assert error["message"]
        return response.status_code, error["code"], error["field"]

    return fault
