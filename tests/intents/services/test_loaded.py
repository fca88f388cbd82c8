import gc
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.conf import settings
from django.core.files.base import ContentFile

from engine.limits import MB
from intents.services import bundles, files, loaded


@pytest.fixture
def archives(cast):
    """More small ones than fit under the cap."""
    count = settings.CACHE_MB * MB // loaded.OVERHEAD + 1
    return [files.store(cast.domain, "bundles", ContentFile(b"x")) for _ in range(count)]


def test_past_the_cap_the_one_unused_for_longest_goes(archives):
    favourite, *others = archives
    loads = []

    for other in others:
        loaded.get(favourite, loads.append)
        loaded.get(other, loads.append)
    loaded.get(others[-1], loads.append)
    loaded.get(others[0], loads.append)

    assert loads == [*archives, others[0]]


def test_threads_that_ask_together_load_once(archives):
    together = threading.Barrier(8)

    def ask(_):
        together.wait()
        return loaded.get(archives[0], lambda archive: object())

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == 1


def test_a_bundle_that_goes_takes_its_folder_along_and_comes_back_when_asked(helpdesk_version, archives):
    folder = bundles.load(helpdesk_version).folder
    assert folder.exists()

    for archive in archives:
        loaded.get(archive, str)
    gc.collect()

    assert not folder.exists()
    assert bundles.load(helpdesk_version).parser.parse("hello").intent == "greet"
