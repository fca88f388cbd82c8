"""Real servers for tests, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from pathlib import Path

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} seconds"
        time.sleep(0.05)
    return found


class Studio:
    """`manage.py up` on the data folder `data`, for the length of a `with` block."""

    def __init__(self, data, **environment):
        self.data = data
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("STUDIO_")}
        self.environment = {
            **inherited,
            "DJANGO_SETTINGS_MODULE": "studio.settings",
            "STUDIO_DATA": str(data),
            "DATABASE_URL": "",
            "BROKER_URL": "",
            **environment,
        }

    def __enter__(self):
        with (self.data / "output.log").open("w") as log:
            self.process = subprocess.Popen(
                [*MANAGE, "up", "--port", str(self.port), "--no-browser"],
                env=self.environment,
                stdout=log,
                stderr=log,
            )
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
        return (self.data / "output.log").read_text()

    def manage(self, *arguments):
        done = subprocess.run([*MANAGE, *arguments], env=self.environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def new_sign_in_link(self):
        return self.manage("link", "admin", "--url", self.url).strip()

    def _printed_link(self):
        assert self.process.poll() is None, self.output
        match = re.search(r"^Sign in: (\S+)\n", self.output, re.MULTILINE)
        return match and match[1]
