import dataclasses

import pytest

from intents.models import ModelVersion
from intents.services import files
from tests import helpdesk


@pytest.fixture(scope="module")
def forgetful_bundle(tmp_path_factory):
    """It lacks the intent `person`."""
    from engine import training

    intents = tuple(intent for intent in helpdesk.CORPUS.intents if intent.name != "person")
    folder = tmp_path_factory.mktemp("forgetful") / "bundle"
    training.train(dataclasses.replace(helpdesk.CORPUS, intents=intents), folder)
    return folder


@pytest.fixture(autouse=True)
def _second_version(cast, helpdesk_version, forgetful_bundle):
    ModelVersion.objects.update(published_at=helpdesk_version.created_at)
    bundle = files.store_folder(cast.domain, "bundles", forgetful_bundle)
    ModelVersion.objects.create(domain=cast.domain, number=2, bundle=bundle)


@pytest.fixture
def _a_test(cast):
    cast.domain.utterances.filter(text__in=["talk to a person", "hello"]).update(test_only=True)


def live(api):
    return [version["version"] for version in api.read("/domains/travel/versions") if version["live"]]


def test_a_published_version_answers_until_it_is_rolled_back(api, fault):
    def known():
        return len(api.send("/domains/travel/parse", text="hello").json()["ranking"])

    assert api.send("/domains/travel/publish", version=2).json() == {"version": 2, "tests": None}
    assert (live(api), known()) == ([2], 2)

    assert api.send("/domains/travel/rollback").json() == api.read("/domains/travel/versions/1")
    assert (live(api), known()) == ([1], 3)
    assert fault(api.send("/domains/travel/rollback"))[0] == 409


@pytest.mark.usefixtures("_a_test")
def test_publishing_tells_what_the_version_broke_and_can_refuse_to(api, fault, run_jobs):
    def publish(**options):
        return api.send("/domains/travel/publish", version=2, **options)

    assert fault(publish(unless_broken=True)) == (409, "not-tested", None)
    run_jobs()
    assert (fault(publish(unless_broken=True)), live(api)) == ((409, "broke-tests", None), [1])

    tests = publish().json()["tests"]

    (broken,) = tests.pop("broken")
    assert (tests, live(api)) == ({"against": 1, "fixed": 0, "broke": 1, "same": 1}, [2])
    assert (broken["text"], broken["expected"]) == ("talk to a person", "person")
