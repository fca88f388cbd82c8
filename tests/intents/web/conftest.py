import pytest


@pytest.fixture
def editor(client, cast):
    """A client that is signed in as the cast's editor."""
    client.force_login(cast.editor)
    return client
