import os
import shutil
from dataclasses import dataclass

import pytest
from django.contrib.auth.models import User

from intents.models import Domain, Intent, Job, Membership, Role, Slot
from tests import servers
from tests.processes import Studio


def pytest_configure(config):
    config.addinivalue_line("markers", "database: uses Django's test database, so CI runs it on both kinds")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db"} & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")


@dataclass(frozen=True)
class Cast:
    owner: User
    editor: User
    viewer: User
    stranger: User
    domain: Domain
    intent: Intent
    password: str


@pytest.fixture
def cast(db):
    password = "correct horse battery"
    users = [
        User.objects.create_user(name, password=password)
        for name in ("owner", "editor", "viewer", "stranger")
    ]
    domain = Domain.objects.create(slug="travel", name="Travel")
    for user, role in zip(users, (Role.OWNER, Role.EDITOR, Role.VIEWER), strict=False):
        Membership.objects.create(domain=domain, user=user, role=role)
    intent = Intent.objects.create(domain=domain, name="book_flight", description="Book a flight")
    for name in ("origin", "destination"):
        Slot.objects.create(intent=intent, name=name, required=True)
    return Cast(*users, domain, intent, password)


@pytest.fixture(autouse=True)
def _own_files(settings, tmp_path_factory, request):
    """Ids repeat from test to test, so each test with a database gets a data folder of its own."""
    if "db" in request.fixturenames:
        settings.DATA = tmp_path_factory.mktemp("data")
        settings.MEDIA_ROOT = settings.DATA / "files"


@pytest.fixture
def run_jobs(db):
    """Runs every queued job, oldest first, as a worker would."""
    from intents.worker.runner import run

    def run_jobs():
        while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
            run(job.pk)

    return run_jobs


@pytest.fixture(scope="session")
def need():
    """`need(shutil.which("chromium"), "Chromium is not installed")` skips without it, but fails in CI."""

    def need(found, reason):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        return found

    return need


@pytest.fixture(scope="module")
def running_studio(tmp_path_factory):
    """A real `manage.py up`, on a first start. It may fetch sources from servers on 127.0.0.1."""
    with Studio(tmp_path_factory.mktemp("studio"), STUDIO_FETCH_ALLOWED_HOSTS="127.0.0.1") as studio:
        yield studio


@pytest.fixture(scope="session")
def postgresql(need):
    """A real server. `new_database()` gives the URL of an empty database on it."""
    need(servers.initdb(), "PostgreSQL is not installed")
    with servers.PostgreSQL() as server:
        yield server


@pytest.fixture(scope="module")
def redis(need):
    need(shutil.which("redis-server"), "Redis is not installed")
    with servers.Redis() as server:
        yield server
