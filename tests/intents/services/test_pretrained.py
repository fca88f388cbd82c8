import shutil

import pytest
from django.core.files.base import ContentFile

from engine import encoder
from engine.bot import Bot
from engine.errors import EngineError
from intents.errors import Refused
from intents.selectors import versions
from intents.services import domains, encoders, files, imports, indexes, training
from tests import travel
from tests.engine.tiny_encoder import write_encoder


def test_the_encoder_is_fetched_once_and_then_serves_trainings_indexes_and_bundles(
    cast, policy, run_jobs, talk, settings, tmp_path
):
    settings.ENCODER = str(write_encoder(tmp_path / "encoder"))
    assert talk("what about my suitcase").answer["kind"] == "fallback"

    domains.tune(cast.domain, by=cast.editor, pretrained=True, epochs=2, seed=7)
    run_jobs()
    shutil.rmtree(settings.ENCODER)
    assert "baggage" in talk("what about my suitcase").answer["reply"]
    imports.start(cast.domain, file=ContentFile(travel.FILE, name="travel.json"), by=cast.editor)
    training.start(cast.domain, by=cast.editor)
    run_jobs()

    version = versions.newest(cast.domain)
    assert (version.manifest["seed"], version.options) == (7, {"pretrained": True, "epochs": 2, "seed": 7})
    assert version.manifest["parts"]["parser"]["encoder"] in version.manifest["parts"]
    with files.unpacked(version.bundle.name) as folder:
        indexes.copy_into(cast.domain, folder)
        assert Bot.load(folder).ask("what about my suitcase").answered

    domains.tune(cast.domain, by=cast.editor, pretrained=False)
    run_jobs()
    assert indexes.load(cast.domain).encoder is None


def test_without_the_network_training_says_so_and_documents_still_answer(
    cast, policy, run_jobs, talk, monkeypatch
):
    downloads = []

    def offline(name):
        downloads.append(name)
        raise EngineError("Check the network.", "download-failed")

    monkeypatch.setattr(encoder, "_download", offline)
    imports.start(cast.domain, file=ContentFile(travel.FILE, name="travel.json"), by=cast.editor)
    domains.update(cast.domain, by=cast.editor, language="en-GB")
    run_jobs()
    assert downloads == []

    domains.tune(cast.domain, by=cast.editor, pretrained=True)
    job = training.start(cast.domain, by=cast.editor)
    run_jobs()

    job.refresh_from_db()
    assert (job.error, encoders.stored().error) == ("Check the network.",) * 2
    assert talk("may cats travel in the cabin").answer["kind"] == "document"


def test_without_the_extra_the_switch_says_what_to_install(cast, monkeypatch):
    monkeypatch.setattr(encoders, "find_spec", lambda name: None)

    with pytest.raises(Refused, match=r"intent-studio\[pretrained\]"):
        domains.tune(cast.domain, by=cast.editor, pretrained=True)
