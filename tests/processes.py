"""Real studios for tests, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]

_NO_DEMO = """
from django.contrib.auth.models import User
from django.core.management import call_command
from intents.services import tokens
call_command("migrate", verbosity=0)
print(tokens.create(User.objects.create_superuser("admin")))
"""

_UNTIL_IDLE = """
import time
from intents.models import Job
deadline = time.monotonic() + 180
while Job.objects.filter(state__in=["queued", "running"]).exists():
    assert time.monotonic() < deadline, "Jobs are still active"
    time.sleep(0.1)
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} seconds"
        time.sleep(0.05)
    return found


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def kill_family(process):
    """`kill -9` of a process and all its descendants."""
    family = []
    with suppress(psutil.NoSuchProcess):
        family = [process, *process.children(recursive=True)]
    for member in family:
        with suppress(psutil.NoSuchProcess):
            member.kill()
    wait_for(lambda: not any(map(is_alive, family)))


class Studio:
    """`manage.py up` on the data folder `data`, for the length of a `with` block."""

    program = MANAGE
    prefix = ()  # goes before every command

    def __init__(self, data, **environment):
        self.data = data
        self.log = data / "output.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("STUDIO_", "AWS_", "EMAIL_"))
        }
        self.environment = {
            **inherited,
            "DJANGO_SETTINGS_MODULE": "studio.settings",
            "STUDIO_DATA": str(data),
            "DATABASE_URL": "",
            "BROKER_URL": "",
            **environment,
        }

    def __enter__(self):
        self.log.write_text("")
        self.process = self._start([*self.program, "up", "--port", str(self.port), "--no-browser"])
        try:
            self.sign_in_link = wait_for(self._printed_link)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.process.terminate()
        self.process.wait(30)

    @property
    def output(self):
        return self.log.read_text()

    def run(self, *arguments):
        command = [*self.prefix, *self.program, *arguments]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True)

    def manage(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def python(self, code):
        """Runs code on the studio's database, and gives what it prints."""
        return self.manage("shell", "--no-imports", "--command", code).strip()

    def skip_the_demo(self):
        """Before the first start. Gives an API token of the admin."""
        return self.python(_NO_DEMO)

    def wait_until_idle(self):
        self.python(_UNTIL_IDLE)

    def new_sign_in_link(self):
        return self.manage("link", "admin", "--url", self.url).strip()

    def web(self):
        return psutil.Process(self.process.pid)

    def workers(self, queue):
        found = []
        for child in self.web().children():
            with suppress(psutil.NoSuchProcess):
                found += [child] if queue in child.cmdline() else []
        return found

    def training_worker(self):
        return wait_for(lambda: self.workers("training"))[0]

    def trainer(self):
        """The child that trains, or that waits for the next training."""

        def found():
            with suppress(psutil.NoSuchProcess):
                # Not one that is still being spawned: its parent waits for that.
                children = self.training_worker().children()
                return [one for one in children if "serve(" in " ".join(one.cmdline())]

        return wait_for(found)[0]

    @contextmanager
    def held_trainer(self):
        """The next training gets no further than its start until the block ends."""
        trainer = self.trainer()
        trainer.suspend()
        try:
            yield trainer
        finally:
            with suppress(psutil.NoSuchProcess):
                trainer.resume()

    def _start(self, command, **environment):
        with self.log.open("a") as log:
            return subprocess.Popen(
                [*self.prefix, *command], env=self.environment | environment, stdout=log, stderr=log
            )

    def _printed_link(self):
        assert self.process.poll() is None, self.output
        match = re.search(r"^Sign in: (\S+)\n", self.output, re.MULTILINE)
        return match and match[1]
