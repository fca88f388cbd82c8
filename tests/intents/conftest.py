import pytest
from django.core.files.base import ContentFile

from engine.formats import nlg_intents
from intents.models import ModelVersion
from intents.selectors import memories
from intents.services import chat, files, imports, sources, throttling
from tests import helpdesk
from tests.receiver import receiving


@pytest.fixture(autouse=True)
def _forget_what_is_kept_by_id():
    """Ids repeat from test to test."""
    memories.forget()
    throttling.reset()


@pytest.fixture(scope="session")
def helpdesk_bundle(tmp_path_factory):
    from engine import training

    training.train(helpdesk.CORPUS, folder := tmp_path_factory.mktemp("helpdesk") / "bundle")
    return folder


@pytest.fixture
def helpdesk_version(cast, run_jobs, helpdesk_bundle):
    """The cast's domain with the helpdesk's intents, trained and live."""
    imports.start(
        cast.domain, file=ContentFile(nlg_intents.write(helpdesk.CORPUS), name="a.json"), by=cast.editor
    )
    run_jobs()
    bundle = files.store_folder(cast.domain, "bundles", helpdesk_bundle)
    return ModelVersion.objects.create(domain=cast.domain, number=1, live=True, bundle=bundle)


@pytest.fixture
def talk(cast):
    """Says each text in one conversation, and gives the last turn."""
    conversation = chat.start(cast.domain, by=cast.editor)

    def talk(*texts):
        cast.domain.refresh_from_db()
        return [chat.say(conversation, text=text, version=cast.domain.versions.first()) for text in texts][-1]

    return talk


@pytest.fixture
def policy(cast, run_jobs):
    job = sources.add_text(cast.domain, title="Baggage", text=helpdesk.POLICY, by=cast.editor)
    run_jobs()
    return cast.domain.sources.get(pk=job.source_id)


@pytest.fixture
def receiver(settings):
    with receiving() as server:
        settings.FETCH_ALLOWED_HOSTS = [f"127.0.0.1:{server.server_port}"]
        yield server


@pytest.fixture
def editor(client, cast):
    """A client that is signed in as the cast's editor."""
    client.force_login(cast.editor)
    return client
