"""Two real bundles: the helpdesk's, and a later one that has learnt `thanks` and forgotten `person`."""

from dataclasses import replace

import pytest
from django.core.files.base import ContentFile

from engine import manifest
from engine.corpus import Intent, Reply, Utterance
from engine.formats import nlg_intents
from intents.selectors import versions
from intents.services import exports, held_back, imports, jobs, training
from tests import helpdesk

_THANKS = Intent(
    "thanks",
    utterances=tuple(map(Utterance, ["thanks", "thank you", "many thanks", "thanks a lot"])),
    replies=(Reply("You are welcome."),),
    exact=True,
)
_LATER = replace(
    helpdesk.CORPUS, intents=(*(i for i in helpdesk.CORPUS.intents if i.name != "person"), _THANKS)
)


@pytest.fixture(scope="session")
def later_bundle(tmp_path_factory):
    from engine import training

    training.train(_LATER, folder := tmp_path_factory.mktemp("later") / "bundle")
    return folder


@pytest.fixture
def trained(cast, run_jobs, helpdesk_bundle):
    """Ends a training as the worker does, with a bundle that is ready, and runs what follows."""

    def trained(bundle=helpdesk_bundle):
        attempt = jobs.claim(training.start(cast.domain, by=cast.editor).pk)
        corpus, last_change = exports.snapshot(cast.domain)
        training.finish(
            attempt, corpus=corpus, last_change=last_change, bundle=bundle, manifest=manifest.read(bundle)
        )
        run_jobs()
        return versions.newest(cast.domain)

    return trained


@pytest.fixture
def load(cast, run_jobs):
    def load(corpus, **options):
        file = ContentFile(nlg_intents.write(corpus), name="corpus.json")
        imports.start(cast.domain, file=file, by=cast.editor, **options)
        run_jobs()

    return load


@pytest.fixture
def first(load, trained):
    load(helpdesk.CORPUS, replace=True)
    return trained()


@pytest.fixture
def second(cast, first, load, trained, later_bundle):
    """Against `first` it fixes one test and breaks one. Both pass a third and fail a fourth."""
    load(_LATER)
    for intent, text in [
        ("thanks", "Thanks a lot!"),
        ("person", "Talk to a person!"),
        ("greet", "Hello!"),
        ("greet", "Track my order!"),
    ]:
        held_back.add(cast.domain, lines=text, intent=intent, by=cast.editor)
    return trained(later_bundle)
