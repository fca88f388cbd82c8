"""One studio for each stack serves every test here, so each test leaves it working."""

import shutil
from contextlib import ExitStack

import pytest

from tests import servers
from tests.composed import Composed
from tests.faults.disks import small_disk
from tests.faults.rig import Rig
from tests.processes import Studio

SETTINGS = {"STUDIO_SILENCE_SECONDS": "6", "STUDIO_DISK_RESERVE_MB": "16"}


@pytest.fixture(scope="module", params=["embedded", "composed"])
def rig(request, need, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    (data := folder / "data").mkdir()
    with ExitStack() as stack:
        redis = postgresql = None
        if request.param == "embedded":
            studio = Studio(data, **SETTINGS)
        else:
            need(shutil.which("redis-server"), "Redis is not installed")
            redis, postgresql = stack.enter_context(servers.Redis()), request.getfixturevalue("postgresql")
            studio = Composed(data, DATABASE_URL=postgresql.new_database(), BROKER_URL=redis.url, **SETTINGS)
        studio.log = folder / "output.log"
        studio.prefix, studio.data = stack.enter_context(small_disk(data))
        token = studio.skip_the_demo()
        yield Rig(stack.enter_context(studio), token, redis, postgresql)


@pytest.fixture(autouse=True)
def _show_the_log(rig):
    yield
    print(rig.studio.output[-6000:])
